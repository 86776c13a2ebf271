#include "core/theory/mode_sums.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/base/memo.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/theory/sampled_modes.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

/// Enough degrees that the harmonics far outnumber the samples.
int degrees_for(int d, double n) {
    int degree = spectrum_degree;
    while (degree < 2048 && harmonic_count(degree, d) * degree < 32 * n * (d - 1)) degree *= 2;
    return degree;
}

ListedModes harmonic_modes(const TruthOptions& truth, const Kernel& kernel, int degrees, const std::stop_token& stop) {
    const int d = truth.space.d;
    const auto eigenvalues = kernel.eigenvalues(d, degrees);
    const auto spectrum = spectrum_of(truth, stop);
    const double trace = kernel.by_angle()(0);
    ListedModes out;
    double power_left = spectrum->null_risk;
    std::vector<double> powers = spectrum->degree_power;
    // Only on the circle can a few hundred samples learn degrees above `spectrum_degree`, so more powers are computed
    // there.
    if (truth.space.circle() && std::accumulate(powers.begin(), powers.end(), 0.0) < (1 - 1e-9) * spectrum->null_risk) {
        const int highest = std::min(degrees, 512);
        powers = truth.space.basis(highest).power_by_degree(ground_truth(truth)->coefficients(highest));
    }
    for (int l = 0; l <= degrees; ++l) {
        const double power = l < std::ssize(powers) ? powers[l] : 0;
        out.add((*eigenvalues)[l], harmonic_count(l, d), power);
        power_left -= power;
    }
    const auto beyond_rounding = [](double rest, double whole) { return rest > 1e-11 * whole ? rest : 0; };
    out.add_rest(beyond_rounding(trace - out.trace, trace), beyond_rounding(power_left, spectrum->null_risk));
    if (spectrum->estimated) out.least_known_risk = 0.02 * spectrum->null_risk;
    return out;
}

/// Identifies a task in the caches below.
using TaskKey = std::variant<TruthOptions, std::string>;

TaskKey key_of_task(const Task& task) {
    return task.truth() != nullptr ? TaskKey(*task.truth()) : task.cache_key();
}

}  // namespace

void ListedModes::add(double eigenvalue, double count, double power) {
    if (!(eigenvalue > 0)) return add_rest(0, power);
    if (levels_.empty() || levels_.back().eigenvalue != eigenvalue) levels_.push_back({eigenvalue, 0, 0});
    levels_.back().count += count;
    levels_.back().power += power;
    add_to_totals(count * eigenvalue, power);
}

void ListedModes::add_rest(double weak_trace, double power) {
    weak_trace_ += weak_trace;
    weak_power_ += power;
    add_to_totals(weak_trace, power);
}

void ListedModes::add_to_totals(double more_trace, double power) {
    trace += more_trace;
    truth_power += power;
    least_scale = 1e-100 * trace;
}

ModeSums ListedModes::at(double scale) const {
    ModeSums sums{scale, weak_trace_ / scale, 0, weak_power_, weak_power_};
    for (const auto& [eigenvalue, count, power] : levels_) {
        const double inverse = 1 / (eigenvalue + scale);
        const double learned = eigenvalue * inverse;
        const double missed = scale * inverse;
        sums.learned += count * learned;
        sums.learned_square += count * learned * learned;
        sums.missed += power * missed;
        sums.missed_square += power * missed * missed;
    }
    return sums;
}

std::shared_ptr<const Modes> coordinate_modes(const Problem& problem, int coordinates, const std::stop_token& stop) {
    if (problem.space() == nullptr) {
        static Memo<std::pair<TaskKey, int>, SampledModes> sampled(128);
        return sampled.get({key_of_task(*problem.task), coordinates},
                           [&] { return SampledModes::of_coordinates(problem, coordinates, stop); });
    }
    static Memo<TruthOptions, std::vector<double>> memo(16);
    const auto powers = memo.get(*problem.task->truth(), [&] { return problem.truth()->linear_powers(); });
    auto out = std::make_shared<ListedModes>();
    for (int k = 0; k < coordinates; ++k) out->add(problem.space()->variance(k), 1, (*powers)[k]);
    const double null_risk = problem.truth()->moments().null_risk;
    const double nonlinear = null_risk - std::accumulate(powers->begin(), powers->end(), 0.0);
    out->add_rest(0, std::accumulate(powers->begin() + coordinates, powers->end(),
                                     nonlinear > 1e-11 * null_risk ? nonlinear : 0));
    return out;
}

std::shared_ptr<const Modes> kernel_modes(const Problem& problem, const Kernel& kernel, double most_samples,
                                          const std::stop_token& stop) {
    const TruthOptions* truth = problem.task->truth();
    if (problem.on_sphere()) {
        static Memo<std::tuple<TruthOptions, Kernel, int>, ListedModes> memo(128);
        const int degrees = degrees_for(problem.d(), most_samples);
        return memo.get({*truth, kernel, degrees}, [&] { return harmonic_modes(*truth, kernel, degrees, stop); });
    }
    static Memo<std::tuple<TaskKey, Kernel, int>, SampledModes> memo(128);
    const auto size = static_cast<int>(std::min(problem.task->rows(), most_samples <= 512    ? 1024.0
                                                                      : most_samples <= 1400 ? 2048
                                                                                             : 3072));
    return memo.get({key_of_task(*problem.task), kernel, size},
                    [&] { return SampledModes::of_kernel(problem, kernel, size, stop); });
}

}  // namespace descent
