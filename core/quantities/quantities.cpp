#include "core/quantities/quantities.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/parts.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {

namespace {

QuantityList with_each_coordinate(QuantityList list) {
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) list.emplace_back(metric::correlation_of(k));
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) list.emplace_back(recovery_of_coordinate(k));
    return list;
}

}  // namespace

const QuantityList& quantities() {
    // clang-format off
    static const QuantityList list = with_each_coordinate({
        metric::test_mse,
        metric::train_mse,
        metric::test_error,
        metric::train_error,
        metric::correlation,
        misalignment(),
        DESCENT_PART(const Quantity&, recovery_quantity),
        metric::weight_norm,
        metric::rank,
        metric::min_eig,
        metric::bias_mse,
        metric::noise_mse,
        DESCENT_PART(const Quantity&, bias_squared_quantity),
        DESCENT_PART(const Quantity&, variance_quantity),
        metric::model_error,
        metric::test_mse_before_refit,
        DESCENT_PART(const Quantity&, landscape_quantity),
        DESCENT_PART(const Quantity&, risk_against_misalignment_quantity),
    });
    // clang-format on
    return list;
}

const Quantity& quantity_named(std::string_view key) {
    return part_named<Quantity>(quantities(), key, "what a plot shows");
}

const QuantityList& metrics() {
    static const QuantityList list = [] {
        QuantityList out;
        for (const Quantity& quantity : quantities()) {
            if (quantity.is_metric()) out.emplace_back(quantity);
        }
        for (const Setting& setting : settings()) {
            if (!setting.tuned_by.empty()) out.emplace_back(metric::chosen(setting.key));
        }
        return out;
    }();
    return list;
}

const std::vector<Work>& works() {
    static const std::vector<Work> list = [] {
        std::vector<Work> out;
        for (const Quantity& quantity : quantities()) {
            if (quantity.work && std::ranges::count(out, *quantity.work) == 0) out.push_back(*quantity.work);
        }
        return out;
    }();
    return list;
}

double run_value(const Metrics& metrics, const Quantity& quantity) {
    return quantity.as<Derived>() ? quantity.as<Derived>()->from(metrics) : metrics[quantity];
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): every quantity is static.
const Quantity& shown_as(const Quantity& quantity, const std::string& summary) {
    if (summary != "recovery") return quantity;
    for (const Quantity& share : quantities()) {
        if (share.recovery_of() == &quantity) return share;
    }
    return quantity;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

}  // namespace descent
