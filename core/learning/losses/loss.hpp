// How a loss describes itself, and the list of losses. A loss knows no model.
#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "core/math/matrix.hpp"
#include "core/tasks/task.hpp"

namespace descent {

/// Outputs and labels have a row for each sample and a column for each output. Classes arrive as the numbers of
/// tasks/classes.hpp, centred if the task standardizes. With `scale_labels`, the network and the two-layer network
/// divide the labels by their size first.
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
    /// Optional: why the loss does not suit that task, as a clause; empty if it does.
    std::string (*why_not_for)(const Task& task) = nullptr;

    /// The largest second derivative of what descent follows.
    [[nodiscard]] double descent_curvature() const { return descent_factor * largest_curvature; }
};

/// The first is the squared loss, which is the default.
const std::vector<Loss>& losses();
/// Throws InputError.
const Loss& loss_named(std::string_view key);

}  // namespace descent
