// The usual metrics, one fit's values of them, and the set of extra work that a fit is asked for.
#pragma once

#include <set>
#include <utility>

#include "core/base/text/choice.hpp"
#include "core/learning/probes/quantity.hpp"

namespace descent {

namespace work {
constexpr Work least_eigenvalue{"min_eig"};
constexpr Work error_parts{"error_parts"};
/// The errors on the points that a block of runs shares, for bias² and variance. Its key is in saved files, and has
/// nothing to do with the type Probe.
constexpr Work shared_points{"probes"};
constexpr Work losses{"losses"};
constexpr Work margin{"margin"};
constexpr Work sharpness{"sharpness"};
constexpr Work tangent_kernel{"tangent_kernel"};
constexpr Work leave_one_out{"leave_one_out"};
constexpr Work nonzeros{"nonzeros"};
/// Keeps the outputs on the test set in the row. It is never saved.
constexpr Work test_outputs{"test_outputs"};
// For the inspector only.
constexpr Work internals{"internals"};
constexpr Work singular_values{"singular_values"};
}  // namespace work

namespace metric {
using Kind = Quantity::Kind;
using Better = Quantity::Better;
constexpr const char* linear_in_labels = "a least-ℓ2 fit under the squared loss, which is linear in the labels";

// The headings in the window's list, after `usual_group`.
constexpr const char* of_errors = "Other errors and losses";
constexpr const char* of_parts = "Parts of the test error";
constexpr const char* of_direction = "The hidden direction";
constexpr const char* of_weights = "Weights and features";
constexpr const char* of_training = "Training and the tangent kernel";

// For `Quantity::suits`.
bool has_hidden_direction(const Learner& learner, const Problem& problem);
bool has_own_truth(const Learner& learner, const Problem& problem);
/// Whether it is least squares, with or without a ridge, or another loss with a ridge.
bool has_l2_penalty(const Learner& learner, const Problem& problem);
bool is_linear_in_labels(const Learner& learner, const Problem& problem);
bool is_exact_least_squares(const Learner& learner, const Problem& problem);

// clang-format off
inline const Quantity test_mse = {.key = "test_mse", .name = "Test error",
    .help = "Mean squared error against the noise-free truth: the excess risk.",
    .group = usual_group,
    .kind = Kind::risk};
inline const Quantity train_mse = {.key = "train_mse", .name = "Training error",
    .help = "Mean squared error on the noisy training labels.",
    .group = usual_group,
    .kind = Kind::label_error};
inline const Quantity correlation = {.key = "correlation", .name = "Correlation |m|",
    .help = "How well the learned direction agrees with the hidden one; with several directions, the worst agreement.",
    .group = of_direction, .suits = has_hidden_direction,
    .kind = Kind::share, .better = Better::higher,
    .needs = "a formula, and a model that learns a direction"};
inline const Quantity weight_norm = {.key = "weight_norm", .name = "Weight norm",
    .help = "The ℓ2 norm of the fitted weights; for a trained network, of their change since the start.",
    .group = of_weights,
    .needs = "a model that fits weights"};
inline const Quantity rank = {.key = "rank", .name = "Rank",
    .help = "How many singular values of the feature matrix are above the cutoff.",
    .group = of_weights, .suits = is_exact_least_squares,
    .kind = Kind::count, .better = Better::neither,
    .needs = "an exact least-squares fit without ridge"};
inline const Quantity min_eig = {.key = "min_eig", .name = "Least eigenvalue",
    .help = "The least eigenvalue of the features' Gram matrix; for the NTK, of HHᵀ/p.",
    .group = of_weights,
    .better = Better::neither, .work = work::least_eigenvalue,
    .needs = "a model with fixed features or a kernel"};
inline const Quantity bias_mse = {.key = "bias_mse", .name = "Error without noise",
    .help = "The test error of the fit to the clean labels (Ju et al., Eq. 18).",
    .group = of_parts, .suits = is_linear_in_labels,
    .kind = Kind::risk, .work = work::error_parts,
    .needs = linear_in_labels, .of_single_fit = true};
inline const Quantity noise_mse = {.key = "noise_mse", .name = "Error from noise",
    .help = "The mean square of the fit to the noise alone (Ju et al., Eq. 18).",
    .group = of_parts, .suits = is_linear_in_labels,
    .kind = Kind::risk, .work = work::error_parts,
    .needs = linear_in_labels, .of_single_fit = true};
inline const Quantity model_error = {.key = "model_error", .name = "Model error",
    .help = "‖ΔV − ΔV*‖₂: the distance between the fitted weights and those of the pseudo truth.",
    .group = of_errors, .suits = has_own_truth,
    .needs = "a curve with a pseudo_truth"};
inline const Quantity test_mse_before_refit = {.key = "test_mse_before_refit", .name = "Test error before refit",
    .help = "The single-index network's test error after descent alone.",
    .group = of_errors,
    .kind = Kind::risk,
    .needs = "a model that is refitted after its descent", .of_single_fit = true};
// clang-format on

// These two probes are in misclassified.cpp.
extern const Quantity test_error;
extern const Quantity train_error;
// These three are in losses_and_margin.cpp.
extern const Quantity test_loss;
extern const Quantity train_loss;
extern const Quantity margin;
// These three are in curvature.cpp.
extern const Quantity sharpness;
extern const Quantity kernel_change;
extern const Quantity kernel_alignment;
// These two are in classical.cpp.
extern const Quantity loo_mse;
extern const Quantity nonzeros;

/// The test error by which fits are ranked and predicted: the share misclassified or the squared error. A file's
/// classes under the squared loss count as numbers here.
const Quantity& main_error(const Problem& problem);
/// There are this many metrics correlation_1, correlation_2, …. The function counts them from 0.
constexpr int most_hidden_coordinates = 4;
const Quantity& correlation_of(int coordinate);
/// The metric chosen_<setting>: the value that tuning chose.
const Quantity& chosen(const std::string& setting);
}  // namespace metric

class Metrics {
public:
    using Entry = std::pair<const Quantity*, double>;

    /// NaN for a metric that does not apply.
    double operator[](const Quantity& metric) const;
    /// Setting NaN removes the metric.
    void set(const Quantity& metric, double value);
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    std::vector<Entry> entries_;
};

/// The extra work that a fit is asked for.
using Extras = std::set<Work>;

}  // namespace descent
