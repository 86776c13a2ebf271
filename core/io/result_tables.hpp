// Results as tables: a row for each run, or a row for each summarised point.
#pragma once

#include "core/report/theory.hpp"
#include "core/run/results.hpp"

namespace descent {

/// The columns of the runs' CSV, and one run's fields in them.
class RunColumns {
public:
    RunColumns(const Study& study, const Results& results);
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// For one of the plan's own cells. Empty text where a metric does not apply.
    [[nodiscard]] Value field(const Cell& cell, int run, std::size_t column) const;

private:
    const Results& results_;
    std::vector<std::string> labels_;
    std::size_t sweeps_;
    std::vector<const Quantity*> metrics_;
    std::vector<std::string> names_;
    /// For each cell, the values of the linked settings.
    std::vector<std::vector<Value>> linked_;
};

/// Ordered by curve, swept value and run. Rows that have not arrived are left out.
std::string runs_csv(const Study& study, const Results& results);
/// What the plots show: the centre and the band of each quantity at each point.
std::string summary_csv(const Study& study, const Results& results);
/// The same, aligned for a terminal.
std::string summary_table(const Study& study, const Results& results);

/// The values of the view's overlays, wherever they apply.
std::string theory_csv(const Study& study, const Results& results, const Theory& theory);

}  // namespace descent
