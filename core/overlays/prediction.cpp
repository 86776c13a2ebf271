// The whole curve of a least-ℓ2 model, before it is fitted.
#include "core/theory/prediction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/data/data_options.hpp"
#include "core/errors.hpp"
#include "core/models/families.hpp"
#include "core/overlays/overlay.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

/// How many random features stand in for the kernel. Coordinates are modes themselves.
double random_features(const FitSpec& spec) {
    return spec.learner().kernel ? spec.learner().independent_parameters(spec.problem()) : INFINITY;
}

bool needs_sample(const FitSpec& spec) {
    return spec.problem().space() == nullptr || (spec.learner().kernel && !spec.problem().on_sphere());
}

std::string prediction_obstacle(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    const auto* regression = learner.as<RidgeRegression>();
    if (regression == nullptr) return "the model is trained, and not solved by least squares";
    if (regression->least_l1) return "it is for the least ℓ2 norm";
    if (learner.own_truth) return "a pseudo truth has no fixed spectrum";
    if (!learner.kernel && learner.as<CoordinateRegression>() == nullptr)
        return "it is for random features, kernels and coordinates";
    if (const DataRequest* request = spec.problem().source->request()) {
        if (request->label_noise > 0) return "it does not know of wrong labels";
        if (!spec.problem().source->absence().empty()) return "it needs the data";
    }
    const InputSpace* space = spec.problem().space();
    if (learner.kernel && space != nullptr && space->law->levels > 0 &&
        10.0 * spec.problem().n > std::pow(space->law->levels, space->d))
        return "it takes all samples to differ, and from a tenth of the possible inputs on, many repeat";
    if (std::isinf(random_features(spec)) || spec.problem().d() > 2) return {};
    return fmt::format("it is an approximation for large d, and useless for a finite width {}",
                       spec.problem().on_circle() ? "on the circle" : "below d = 3");
}

double prediction_at(const OverlayPoint& point) {
    const FitSpec& spec = point.spec;
    if (!prediction_obstacle(spec).empty()) return NAN;
    const Learner& learner = spec.learner();
    const Problem& problem = spec.problem();
    const auto modes = learner.kernel
                           ? kernel_modes(problem, *learner.kernel, point.most_samples, point.stop)
                           : coordinate_modes(problem, learner.as<CoordinateRegression>()->coordinates, point.stop);
    const double risk =
        predicted_risk(*modes, {static_cast<double>(problem.n), random_features(spec),
                                problem.outputs() * problem.noise_variance(), learner.as<RidgeRegression>()->ridges});
    if (!std::isnan(risk) || modes->sample_size == 0) return risk;
    throw SolveError(fmt::format(
        "The predicted error is estimated from {} points, and ends where a fit learns nearly as many modes.",
        modes->sample_size));
}

bool prediction_is_estimate(const OverlayPoint& point) {
    return needs_sample(point.spec) || spectrum_of(*point.spec.problem().source->truth(), point.stop)->estimated;
}

/// Along most settings the spectrum stays, and a height takes microseconds.
int prediction_spare_points(const FitSpec& first, const FitSpec& last) {
    const TruthOptions* truth = first.problem().source->truth();
    // On data, each number of coordinates or components has a spectrum of its own.
    const bool same_truth = truth != nullptr
                                ? *truth == *last.problem().source->truth()
                                : first.problem().d() == last.problem().d() &&
                                      (first.learner().kernel || first.values()["p"] == last.values()["p"]);
    if (same_truth && first.learner().kernel == last.learner().kernel) return 400;
    return needs_sample(first) ? 0 : 40;
}

std::vector<std::string> prediction_caveats(const FitSpec& spec, const std::string& summary) {
    std::vector<std::string> out;
    if (!prediction_obstacle(spec).empty()) return out;
    const Learner& learner = spec.learner();
    const bool finite = std::isfinite(random_features(spec));
    if (finite && learner.as<TangentRegression>() != nullptr)
        out.emplace_back("counts the NTK's p·d weights as random features: our own observation, and no theorem.");
    if (const auto* tangent = learner.as<TangentRegression>();
        tangent != nullptr && tangent->width < 10 && !learner.kernel.value().activation->kinked())
        out.emplace_back("can be nearly twice too high for an NTK of a few smooth neurons.");
    if (learner.kernel && spec.problem().d() < 10)
        out.emplace_back(
            "is an approximation for large d: below d = 10 it can be off by half, most of all near a peak.");
    if (needs_sample(spec))
        out.emplace_back(
            spec.problem().space() == nullptr
                ? "is an estimate from the data's own spectrum."
                : "is an estimate from the kernel matrix of a sample, since only the sphere has a formula.");
    if (learner.steps) out.emplace_back("is for the exact fit, which descent only approaches.");
    if (summary == "best") out.emplace_back("is the mean error, which lies above that of the best run.");
    return out;
}

}  // namespace

Overlay prediction_overlay() {
    return {.key = "prediction",
            .name = "Predicted mean error",
            .help = "The whole curve from the spectrum alone, with no fit (Simon, Karkada, Ghosh and Belkin 2023).",
            .pen = {false, 0, 0.5},
            .needs = "a least-ℓ2 fit of coordinates, of a kernel or, from d = 3 on, of random features or the NTK",
            .caveats = prediction_caveats,
            .obstacle = prediction_obstacle,
            .height = prediction_at,
            .estimated = prediction_is_estimate,
            .spare_points = prediction_spare_points,
            .seconds = 5e-3,
            .makes_map = true};
}

}  // namespace descent
