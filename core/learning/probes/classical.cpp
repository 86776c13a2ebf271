// The leave-one-out error, and the number of weights that are not 0.
#include "core/learning/fit.hpp"
#include "core/learning/learner.hpp"

namespace descent {
namespace {

double left_out_error(const Fit& fit, const RunData& /*data*/) {
    return fit.leave_one_out ? fit.leave_one_out() : NAN;
}

bool can_leave_one_out(const Learner& learner, const Problem& problem) {
    return learner.averages_nearby || (metric::is_linear_in_labels(learner, problem) && !learner.steps);
}

bool has_weights(const Learner& learner, const Problem& problem) {
    return !learner.averages_nearby && std::isfinite(learner.parameters(problem));
}

double nonzero_weights(const Fit& fit, const RunData& /*data*/) {
    return fit.parameters ? static_cast<double>((fit.parameters().array() != 0).count()) : NAN;
}

}  // namespace

// clang-format off
const Quantity metric::loo_mse = {
    .key = "loo_mse", .name = "Leave-one-out error",
    .help = "The mean squared error when each noisy training label is predicted by a fit to all the other samples.",
    .group = of_errors, .suits = can_leave_one_out,
    .kind = Kind::label_error, .work = work::leave_one_out,
    .needs = "nearest neighbours, or an exact least-ℓ2 fit under the squared loss and without lasso",
    .of_single_fit = true, .source = Probe{left_out_error}};
const Quantity metric::nonzeros = {
    .key = "nonzeros", .name = "Nonzero weights", .help = "How many of the fitted weights are not exactly 0.",
    .group = of_weights, .suits = has_weights,
    .kind = Kind::count, .better = Better::neither, .work = work::nonzeros, .needs = "a model that fits weights",
    .source = Probe{nonzero_weights}};
// clang-format on

}  // namespace descent
