#include "core/models/solver.hpp"

#include <fmt/core.h>

namespace descent {

void check_divergence(double loss, double start_loss, int step) {
    if (std::isfinite(loss) && loss <= 1e6 * start_loss) return;
    throw Diverged(fmt::format("the loss blew up by step {}: try a smaller step_size", step));
}

Points embed(const Points& x, InputLaw law, bool bias) {
    const auto d = static_cast<double>(x.cols());
    const double to_unit = law == InputLaw::gaussian ? 1 / std::sqrt(d) : 1;
    if (!bias) return x * to_unit;
    Points out(x.rows(), x.cols() + 1);
    out << x * (to_unit * std::sqrt(d / (d + 1))), Vector::Constant(x.rows(), 1 / std::sqrt(d + 1));
    return out;
}

void extend_neurons(Points& neurons, Index count, Index d, const RunData& data) {
    const Index stride = std::max<Index>(1, (1 << 17) / d);
    const Index drawn = neurons.rows();
    neurons.conservativeResize(count, d);
    for (Index first = drawn; first < count; first += stride) {
        throw_if_stopped(data.stop());
        const Index rows = std::min(stride, count - first);
        neurons.middleRows(first, rows) = data.stream(Purpose::neurons).normal_rows(first, rows, d);
    }
}

NamedArray neuron_array(const Points& neurons) {
    NamedArray out{{}, neurons};
    for (Index k = 1; k <= neurons.cols(); ++k) out.columns.push_back(fmt::format("v{}", k));
    return out;
}

Fit linear_fit(const Sample& train, const Vector& test_truth, const Extras& extras,
               const std::function<Fit(const Vector& y, Labels which)>& solve) {
    Fit fit = solve(train.labels(), Labels::noisy);
    if (extras.error_parts) {
        const bool noisy = !train.noise.isZero(0);
        fit.metrics[Metric::bias_mse] =
            mean_square((noisy ? solve(train.truth, Labels::clean).test : fit.test) - test_truth);
        fit.metrics[Metric::noise_mse] = noisy ? mean_square(solve(train.noise, Labels::noise).test) : 0;
    }
    return fit;
}

Fit fit_from(const LinearSolution& solution, const Vector& y, Vector test, Predictor predict) {
    Fit fit{.test = std::move(test), .predict = std::move(predict)};
    fit.metrics[Metric::train_mse] = mean_square(solution.fitted - y);
    fit.metrics[Metric::weight_norm] = solution.norm;
    if (solution.rank) fit.metrics[Metric::rank] = static_cast<double>(*solution.rank);
    return fit;
}

void add_conditioning(Fit& fit, LeastSquares& system, const Extras& extras) {
    if (extras.min_eig) fit.metrics[Metric::min_eig] = system.least_eigenvalue();
    if (extras.singular_values) fit.singular_values = system.singular_values();
}

double solve_cost(double rows, double columns) {
    const double side = std::min(rows, columns);
    return 1e-4 + 2e-10 * side * side * std::min(std::max(rows, columns), std::max(rows, 4 * side));
}

}  // namespace descent
