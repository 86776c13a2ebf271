// What is measured on a fit, and how the fit ended.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

namespace descent {

enum class Status { ok, diverged, failed, not_applicable };
constexpr std::array<std::string_view, 4> status_names = {"ok", "diverged", "failed", "not-applicable"};

/// In the order of the CSV's columns. The last three are the values that tuning chose.
enum class Metric {
    test_mse,
    train_mse,
    correlation,
    weight_norm,
    rank,
    min_eig,
    bias_mse,
    noise_mse,
    model_error,
    test_mse_before_refit,
    chosen_step_size,
    chosen_ridge,
    chosen_refit_ridge,
};
constexpr auto metric_names = std::to_array<std::string_view>(
    {"test_mse", "train_mse", "correlation", "weight_norm", "rank", "min_eig", "bias_mse", "noise_mse", "model_error",
     "test_mse_before_refit", "chosen_step_size", "chosen_ridge", "chosen_refit_ridge"});
static_assert(metric_names.size() == static_cast<std::size_t>(Metric::chosen_refit_ridge) + 1, "One name per metric");
constexpr auto first_chosen = static_cast<std::size_t>(Metric::chosen_step_size);

/// NaN marks a metric that does not apply.
struct Metrics {
    Metrics() { values.fill(NAN); }
    double& operator[](Metric metric) { return values[static_cast<std::size_t>(metric)]; }
    double operator[](Metric metric) const { return values[static_cast<std::size_t>(metric)]; }
    std::array<double, metric_names.size()> values{};
};

/// Work that is done only when somebody looks.
struct Extras {
    bool min_eig = false;
    bool error_parts = false;      ///< bias_mse and noise_mse.
    bool probes = false;           ///< Errors on the points that all runs share.
    bool arrays = false;           ///< The network as initialised.
    bool singular_values = false;  ///< Of the feature matrix.

    [[nodiscard]] bool covers(const Extras& wanted) const {
        return (min_eig || !wanted.min_eig) && (error_parts || !wanted.error_parts) && (probes || !wanted.probes);
    }
    bool operator==(const Extras&) const = default;
};

}  // namespace descent
