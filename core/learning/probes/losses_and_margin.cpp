// A fit's own loss on the test and training samples, and its margin.
#include "core/learning/fit.hpp"
#include "core/learning/learner.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/classifier.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

double mean_loss(const Fit& fit, const Vector& outputs, const Vector& labels, Index samples) {
    return fit.loss->value(outputs.reshaped(samples, Eigen::AutoSize), labels.reshaped(samples, Eigen::AutoSize)) /
           static_cast<double>(samples);
}

// The squared errors already allow for weighted test points, and for a model with a truth of its own.
double loss_on_test(const Fit& fit, const RunData& data) {
    if (fit.loss->quadratic) return fit.metrics[metric::test_mse];
    return mean_loss(fit, fit.test, data.test_truth(), data.problem().test_size());
}

double loss_in_training(const Fit& fit, const RunData& data) {
    if (fit.loss->quadratic) return fit.metrics[metric::train_mse];
    return mean_loss(fit, fit.train, data.train().labels(), data.train().x.rows());
}

bool is_linear_in_weights(const Learner& learner, const Problem& /*problem*/) {
    return learner.regression || learner.features == FeatureKind::coordinates;
}

double least_margin(const Fit& fit, const RunData& data) {
    const double norm = fit.metrics[metric::weight_norm];
    if (!fit.linear_in_weights || !(norm > 0)) return NAN;
    const Vector labels = to_outputs(data.values_of(data.train().labels()), data.problem().task->classes());
    return margins(data.class_scores(fit.train), labels.reshaped(data.train().x.rows(), Eigen::AutoSize)).minCoeff() /
           norm;
}

}  // namespace

// clang-format off
const Quantity metric::test_loss = {
    .key = "test_loss", .name = "Test loss", .help = "The mean of the curve's own loss on the test set.",
    .group = of_errors,
    .work = work::losses, .together = "Loss", .source = Probe{loss_on_test}};
const Quantity metric::train_loss = {
    .key = "train_loss", .name = "Training loss",
    .help = "The mean of the curve's own loss on the training labels, without the ridge's term.",
    .group = of_errors,
    .kind = Kind::label_loss, .work = work::losses, .together = "Loss", .source = Probe{loss_in_training}};
const Quantity metric::margin = {
    .key = "margin", .name = "Margin",
    .help = "The least y·f(x)/‖w‖ over the training samples. It is negative while one of them is misclassified.",
    .group = of_weights, .suits = is_linear_in_weights,
    .kind = Kind::signed_number, .better = Better::higher, .work = work::margin,
    .needs = "a task with classes, and a model with fixed features or a kernel",
    .of_single_fit = true,
    .source = Probe{least_margin, [](const Problem& problem) { return problem.task->classes() > 0; }}};
// clang-format on

}  // namespace descent
