#include "core/quantities/quantities.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/base/parts.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {

namespace {

/// Gives a quantity its permanent address.
const Quantity& kept(Quantity quantity) {
    static std::deque<Quantity> all;
    return all.emplace_back(std::move(quantity));
}

QuantityList with_each_coordinate(QuantityList list) {
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) list.emplace_back(metric::correlation_of(k));
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) {
        const std::string number = std::to_string(k + 1);
        list.emplace_back(kept(
            recovery_in(metric::correlation_of(k), "recovery_" + number, "Share that recover direction " + number)));
    }
    return list;
}

}  // namespace

const QuantityList& quantities() {
    // clang-format off
    static const QuantityList list = with_each_coordinate({
        metric::test_mse,
        metric::train_mse,
        metric::loo_mse,
        metric::test_error,
        metric::train_error,
        metric::test_loss,
        metric::train_loss,
        metric::margin,
        metric::correlation,
        misalignment(),
        kept(recovery_in(metric::correlation, "recovery", "Share of runs that recover")),
        metric::weight_norm,
        metric::nonzeros,
        metric::rank,
        metric::min_eig,
        metric::bias_mse,
        metric::noise_mse,
        kept(DESCENT_PART(Quantity, bias_squared_quantity)),
        kept(DESCENT_PART(Quantity, variance_quantity)),
        metric::sharpness,
        metric::kernel_change,
        metric::kernel_alignment,
        metric::model_error,
        metric::test_mse_before_refit,
        kept(DESCENT_PART(Quantity, landscape_quantity)),
        kept(DESCENT_PART(Quantity, risk_against_misalignment_quantity)),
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
