// The usual metrics, one fit's values of them, and the set of extra work that a fit is asked for.
#pragma once

#include <initializer_list>
#include <utility>

#include "core/learning/probes/quantity.hpp"

namespace descent {

namespace work {
constexpr Work least_eigenvalue{"min_eig"};
constexpr Work error_parts{"error_parts"};
/// The errors on the points that a block of runs shares, for bias² and variance.
constexpr Work shared_points{"probes"};
// For the inspector only.
constexpr Work internals{"anatomy"};
constexpr Work singular_values{"singular_values"};
}  // namespace work

namespace metric {
const Quantity& test_mse();
const Quantity& train_mse();
const Quantity& correlation();
const Quantity& weight_norm();
const Quantity& rank();
const Quantity& min_eig();
const Quantity& bias_mse();
const Quantity& noise_mse();
const Quantity& model_error();
const Quantity& test_mse_before_refit();
const Quantity& test_error();
const Quantity& train_error();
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

class Extras {
public:
    Extras() = default;
    Extras(std::initializer_list<Work> works);

    void add(Work work);
    [[nodiscard]] bool has(Work work) const;
    [[nodiscard]] bool covers(const Extras& wanted) const;
    bool operator==(const Extras&) const = default;

private:
    std::vector<Work> sorted_;
};

}  // namespace descent
