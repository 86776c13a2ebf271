// How a study's results are shown. Changing it refits nothing, unless a plot asks for a metric that costs extra work.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/models/metrics.hpp"

namespace descent {

/// One entry of a list that the user picks from.
struct Choice {
    std::string key;
    std::string name;
    std::string help;
};

/// What a plot can show.
const std::vector<Choice>& quantities();
const std::vector<Choice>& summaries();
const std::vector<Choice>& overlays();
/// What the x axis can measure.
const std::vector<Choice>& x_measures();
const std::vector<Choice>& scales();
const std::vector<Choice>& dot_modes();
const std::vector<Choice>& legend_places();
/// Throws InputError, which names `what` was being chosen.
const Choice& choice_named(const std::vector<Choice>& choices, const std::string& key, const std::string& what);

struct AxisView {
    std::string scale = "auto";
    std::string label;
    std::optional<double> from;
    std::optional<double> to;

    bool operator==(const AxisView&) const = default;
};

struct PlotView {
    std::vector<std::string> show;
    AxisView y;

    bool operator==(const PlotView&) const = default;
};

/// The physical size of an exported figure.
struct Page {
    double width_mm = 180;
    double height_mm = 105;
    double dpi = 300;
    double font_pt = 9;

    bool operator==(const Page&) const = default;
};

struct View {
    /// If empty: the test error, and beside it |m| where a curve has one.
    std::vector<PlotView> plots;
    std::string summary = "median";
    std::set<std::string> overlays = {"null_risk", "chance"};
    std::string dots = "auto";
    std::string x_measure = "value";
    double x_power = 1;
    AxisView x;
    /// The range of x over which a log-log slope is fitted.
    std::optional<std::pair<double, double>> slope;
    double recovered_above = 0.99;
    bool show_title = true;
    std::string legend = "below";
    Page page;

    [[nodiscard]] bool shows(const std::string& quantity) const;
    [[nodiscard]] Extras extras() const;
    bool operator==(const View&) const = default;
};

}  // namespace descent
