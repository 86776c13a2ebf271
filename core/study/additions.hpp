// What a user has put on the plots by hand: lines, marks and pinned curves.
#pragma once

#include <array>

#include "core/base/text/choice.hpp"
#include "core/base/text/value.hpp"
#include "core/formula/formula.hpp"

namespace descent {

constexpr std::size_t most_own_lines = 20;
constexpr std::size_t most_line_points = 20000;
constexpr std::size_t most_marks = 100;
constexpr std::size_t most_pins = 4;
constexpr std::size_t most_shown_fits = 12;

/// The plot on which something was put. It is drawn for as long as the figure has such a plot.
struct PlotAnchor {
    /// The key of one of the plot's quantities, or `fit_anchor`; empty for the first plot.
    std::string plot;
    /// What the x axis showed at the time, as Study::x_meaning gives it; empty for any.
    std::string over;
    bool operator==(const PlotAnchor&) const = default;
};
inline const std::string fit_anchor = "fit";

/// A line is given either by a formula or by points.
struct Line {
    std::string formula;
    std::vector<double> x;
    std::vector<std::optional<double>> y;  ///< An empty one is a gap.
    std::string label;
    bool dots = false;
    PlotAnchor anchor;
    bool operator==(const Line&) const = default;
};
/// Reads a formula in any numeric settings. Throws InputError, which gives the position of the mistake.
Formula read_line_formula(const std::string& text);

inline const std::vector<Choice> mark_kinds = {
    {"text", "Text", "Click where the words go."},
    {"arrow", "Arrow", "Drag from its tail, where any words go, to its tip."},
    {"region", "Shaded region", "Drag from one corner to the other."}};
struct UserMark {
    std::string kind = "text";
    std::string text;
    std::array<double, 2> at{};
    std::array<double, 2> to{};  ///< An arrow's tip, or a region's other corner.
    PlotAnchor anchor;
    /// What its panel shows, where the plot has several: a row's "d = 10", or a fit's "p = 5, run 0". Empty for any.
    std::string row;
    int panel = 0;  ///< Its number among the panels that show the same.

    [[nodiscard]] bool is_text() const { return kind == "text"; }
    [[nodiscard]] bool is_region() const { return kind == "region"; }
    bool operator==(const UserMark&) const = default;
};

struct PinnedCurve {
    int curve = 0;  ///< The curve that it is compared with; −1 once that has been removed.
    Line line;
    std::string colour;
    int dash = 0;
    /// All that its values depended on: its settings, and the seed, runs and summary.
    Overrides made_with;
    bool operator==(const PinnedCurve&) const = default;
};
using Pin = std::vector<PinnedCurve>;

/// One run at one point of a curve, whose fit is shown under the plots.
struct ShownFit {
    std::map<std::string, double> at;  ///< The swept values; the nearest computed point is taken.
    int run = 0;
    std::string view;            ///< The key of the inspector's view that draws it; empty for the first.
    std::optional<int> at_step;  ///< If that view replays training: the step to show, in place of the last.
    bool operator==(const ShownFit&) const = default;
};

}  // namespace descent
