#include "core/io/result_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/csv.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/plot/marks/overlay_values.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"

namespace descent {
namespace {

using CellGrid = std::vector<std::vector<Value>>;

Value number_or_blank(double value) {
    return std::isnan(value) ? Value(std::string()) : Value(value);
}

void append_csv(std::string& text, const Value& value, bool last) {
    const auto* words = std::get_if<std::string>(&value);
    text += words != nullptr ? csv_text(*words) : value_text(value);
    text += last ? '\n' : ',';
}

std::vector<Value> linked_values(const Study& study, const std::vector<const Setting*>& linked, const Cell& cell) {
    if (linked.empty()) return {};
    const Resolved values = study.resolved(cell.curve, point_of(study, cell.at));
    std::vector<Value> out;
    for (const Setting* setting : linked) {
        const bool has_number = std::holds_alternative<double>(values[*setting]) &&
                                (values.reads(*setting) || setting->is_link(values.as_given(*setting)));
        out.push_back(has_number ? values[*setting] : std::string());
    }
    return out;
}

std::string table_csv(const CellGrid& table) {
    std::string text;
    for (const std::vector<Value>& row : table) {
        for (const Value& value : row) append_csv(text, value, &value == &row.back());
    }
    return text;
}

CellGrid summary_rows(const Study& study, const Results& results) {
    CellGrid table = {{"curve"}};
    for (const Sweep& sweep : study.sweeps) table[0].emplace_back(sweep.over);
    table[0].insert(table[0].end(), {"quantity", "summary", "centre", "low", "high", "runs", "failures"});
    const std::vector<const Setting*> linked = study.linked();
    for (const Setting* setting : linked) table[0].emplace_back(setting->key);
    std::vector<const Quantity*> plotted;
    for (const Quantity* quantity : study.plotted()) {
        // A plot with an x axis of its own has no value at a point of the sweep.
        if (quantity->has_own_axis())
            quantity = quantity->as<Scatter>() ? quantity->as<Scatter>()->y : &metric::test_mse;
        if (std::ranges::count(plotted, quantity) == 0) plotted.push_back(quantity);
    }
    const std::vector<std::string> labels = study.labels();
    for (const Cell& cell : results.plan->cells) {
        for (const Quantity* quantity : plotted) {
            const std::string& asked = summary_of(study, cell.curve, *quantity);
            const Summary summary = summarise(results, cell, *quantity, asked, study.view.recovered_above);
            if (summary.arrived == 0) continue;
            const Quantity& shown = shown_as(*quantity, asked);
            std::string kind = shown.as<Pooled>() != nullptr ? shown.as<Pooled>()->csv_name
                               : asked == "recovery"         ? "median"
                                                             : asked;
            if (!results.plan->units[cell.unit].why_not_applicable.empty()) kind = "not-applicable";
            std::vector<Value>& row = table.emplace_back(std::vector<Value>{labels[cell.curve]});
            for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) row.emplace_back(cell.at[axis]);
            row.insert(row.end(), {quantity->key, kind, number_or_blank(summary.centre), number_or_blank(summary.low),
                                   number_or_blank(summary.high), static_cast<double>(summary.arrived),
                                   static_cast<double>(summary.failures)});
            std::ranges::move(linked_values(study, linked, cell), std::back_inserter(row));
        }
    }
    return table;
}

std::size_t characters(const std::string& text) {
    return code_points(text).size();
}

/// Whether the study computes that metric for some curve.
bool has_values(const Quantity& metric, const Plan& plan) {
    if (metric.work) return plan.extras.contains(*metric.work);
    return std::any_of(plan.units.begin(), plan.units.begin() + plan.units_of_cells, [&](const PlannedFit& unit) {
        if (const auto* probe = metric.as<Probe>()) return unit.has_task && probe->applies(unit.spec.problem());
        const auto* chosen = metric.as<Chosen>();
        return chosen != nullptr ? unit.spec.chooses(chosen->setting) : unit.spec.model().reports_on(metric);
    });
}

/// Scripts rely on the order of the documented columns, so it is written out here. Any other metric follows them.
std::vector<const Quantity*> metric_columns(const Plan& plan) {
    using namespace metric;
    std::vector out = {&test_mse, &train_mse, &correlation, &weight_norm, &rank,
                       &min_eig,  &bias_mse,  &noise_mse,   &model_error, &test_mse_before_refit};
    const auto add = [&](const Quantity& metric) {
        if (has_values(metric, plan) && std::ranges::count(out, &metric) == 0) out.push_back(&metric);
    };
    for (const char* setting : {"step_size", "ridge", "refit_ridge"}) add(chosen(setting));
    add(test_error);
    add(train_error);
    for (int k = 0; k < most_hidden_coordinates; ++k) add(correlation_of(k));
    add(chosen("weight_decay"));
    std::ranges::for_each(metrics(), add);
    return out;
}

}  // namespace

RunColumns::RunColumns(const Study& study, const Results& results)
    : results_(results), labels_(study.labels()), sweeps_(study.sweeps.size()), names_{"curve", "model"} {
    for (const Sweep& sweep : study.sweeps) names_.push_back(sweep.over);
    names_.insert(names_.end(), {"run", "status"});
    metrics_ = metric_columns(*results.plan);
    for (const Quantity* metric : metrics_) names_.push_back(metric->key);
    const std::vector<const Setting*> linked = study.linked();
    if (linked.empty()) return;
    for (const Setting* setting : linked) names_.push_back(setting->key);
    for (const Cell& cell : results.plan->cells) linked_.push_back(linked_values(study, linked, cell));
}

Value RunColumns::field(const Cell& cell, int run, std::size_t column) const {
    if (column < 2) return column == 0 ? labels_[cell.curve] : results_.spec(cell).model().key;
    if (column < 2 + sweeps_) return cell.at[column - 2];
    const Row& row = *results_.row(cell, run);
    if (column == 2 + sweeps_) return static_cast<double>(run);
    if (column == 3 + sweeps_) return std::string(status_names[static_cast<int>(row.status)]);
    const std::size_t number = column - 4 - sweeps_;
    if (number < metrics_.size()) return number_or_blank(row.metrics[*metrics_[number]]);
    return linked_[&cell - results_.plan->cells.data()][number - metrics_.size()];
}

std::string runs_csv(const Study& study, const Results& results) {
    const RunColumns columns(study, results);
    const std::size_t count = columns.names().size();
    std::string text = joined(columns.names(), ",") + "\n";
    for (const Cell& cell : results.plan->cells) {
        for (int run = 0; run < results.plan->runs; ++run) {
            if (!results.row(cell, run)) continue;
            for (std::size_t column = 0; column < count; ++column)
                append_csv(text, columns.field(cell, run, column), column + 1 == count);
        }
    }
    return text;
}

std::string summary_csv(const Study& study, const Results& results) {
    return table_csv(summary_rows(study, results));
}

std::string theory_csv(const Study& study, const Results& results, const Theory& theory) {
    CellGrid table = {{"curve"}};
    for (const Sweep& sweep : study.sweeps) table[0].emplace_back(sweep.over);
    table[0].insert(table[0].end(), {"overlay", "value"});
    const std::vector<std::string> labels = study.labels();
    for (const OverlayCurve& guide : overlay_values(study, results, theory)) {
        for (const auto& [place, value] : guide.values) {
            if (std::isnan(value)) continue;
            std::vector<Value>& row = table.emplace_back(std::vector<Value>{labels[guide.curve]});
            for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) row.emplace_back(place.at[axis]);
            row.insert(row.end(), {guide.overlay->key, value});
        }
    }
    return table_csv(table);
}

std::string summary_table(const Study& study, const Results& results) {
    const CellGrid table = summary_rows(study, results);
    const auto shown = [](const Value& value) {
        const auto* number = std::get_if<double>(&value);
        std::string text = number != nullptr && (*number != std::floor(*number) || std::abs(*number) > 1e9)
                               ? fmt::format("{:.4g}", *number)
                               : value_text(value);
        std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
        return text.empty() ? "-" : text;
    };
    std::vector<std::size_t> widths(table[0].size());
    for (const auto& row : table) {
        for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], characters(shown(row[k])));
    }
    std::string text;
    for (const auto& row : table) {
        for (std::size_t k = 0; k < row.size(); ++k) {
            const std::string field = shown(row[k]);
            text += field + (k + 1 < row.size() ? std::string(widths[k] + 2 - characters(field), ' ') : "\n");
        }
    }
    return text;
}

}  // namespace descent
