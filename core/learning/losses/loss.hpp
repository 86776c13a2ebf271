// How a loss describes itself, and the list of losses. A loss knows no model.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "core/math/matrix.hpp"

namespace descent {

struct Classifier;
struct ClassProblem;

/// Outputs and labels have a row for each sample and a column for each output. A loss that `needs_classes` gets them as
/// tasks/classes.hpp writes them. For any other loss, the labels may be centred and scaled.
struct Loss {
    using Values = Eigen::Ref<const Matrix>;

    std::string key;
    std::string name;
    std::string help;
    /// The loss, summed over the samples.
    double (*value)(const Values& outputs, const Values& labels);
    /// Replaces each output by the loss's derivative with respect to it.
    void (*differentiate)(Eigen::Ref<Matrix> outputs, const Values& labels);
    /// The largest second derivative with respect to an output. Automatic step sizes are divided by it.
    double largest_curvature;
    /// Descent follows the gradient of the loss times this factor, such as the ½ of the squared loss. The single-index
    /// network keeps its paper's step, and uses neither this nor the curvature.
    double descent_factor = 1;
    /// True only for (output − label)². Closed forms and the models' fused paths are used only then.
    bool quadratic = false;
    bool needs_classes = false;
    /// Whether it compares a sample's outputs with each other. Its largest curvature is then twice that of one output.
    bool couples_outputs = false;
    /// Whether every larger margin lowers it. Without a ridge, the weights then grow without end on separable classes.
    bool never_reaches_zero = false;
    /// For a loss that needs classes: its exact minimiser, from minimisers/exact/classifier.hpp. Without one, a loss
    /// other than the squared one can only be descended on.
    std::function<Classifier(double penalty)> (*exact_path)(const ClassProblem& problem, const Loss& loss) = nullptr;
    /// For `newton_path` and the sharpness: replaces the outputs by the second derivatives, as
    /// minimisers/exact/newton_step.hpp describes.
    void (*curvatures)(Eigen::Ref<Matrix> outputs) = nullptr;

    /// The largest second derivative of what descent follows.
    [[nodiscard]] double descent_curvature(Index outputs) const {
        return descent_factor * largest_curvature * (couples_outputs && outputs > 1 ? 2 : 1);
    }
};

/// The first is the squared loss, which is the default.
const std::vector<Loss>& losses();
/// Throws InputError.
const Loss& loss_named(std::string_view key);

}  // namespace descent
