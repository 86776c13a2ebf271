// What every panel of a study's figure needs: the visible curves, their cells, strokes and x values.
#pragma once

#include <span>

#include "core/plot/figure/figure.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/report/theory.hpp"
#include "core/study/labels.hpp"

namespace descent {

inline const Theory no_theory;

/// A visible curve. `index` is its position in the study, and `first_cell` that of its first cell in the plan.
struct CurveView {
    int index;
    std::string label;
    Stroke stroke;
    int first_cell;
    std::span<const Cell> cells;
};

/// The whole figure, or one row of it.
struct SweepView {
    SweepView(const Study& of, const Results& with, const Theory& given = no_theory);

    const Study& study;
    const Results& results;
    /// Empty if the given theory was computed for another plan.
    const Theory& theory;
    std::vector<CurveView> curves;
    /// The row's title. It names the summary too, if all curves of the row share one that is not the view's.
    std::string title;
    /// Null unless this is one row of a faceted figure.
    std::shared_ptr<const Facet> facet;
    /// The summary that curves have unless their label names another.
    std::string usual_summary;
    /// Whether the curves of all rows have the same label. It is true for a figure without rows.
    bool one_label = true;

    /// A SweepView for each row of the figure, with that row's visible curves and their labels in it. Empty rows are
    /// left out.
    [[nodiscard]] std::vector<SweepView> rows() const;
    /// The x value at which that position is drawn. Without a sweep it is the curve's number, counted from 1.
    [[nodiscard]] double x_of(int curve, const SweepPosition& position) const;
    [[nodiscard]] double x_of(const Cell& cell) const { return x_of(cell.curve, position(cell)); }
    [[nodiscard]] SweepPosition position(const Cell& cell) const {
        return sweep_position(study, results.spec(cell), cell.at, cell.n);
    }
    [[nodiscard]] Axis x_axis() const;
    /// The cell's point on a plot of that quantity, from all runs or from those in `subset`.
    [[nodiscard]] Summary summary(const Cell& cell, const Quantity& quantity,
                                  const std::vector<int>& subset = {}) const {
        return summarise(results, cell, quantity, summary_of(study, cell.curve, quantity), study.view.recovered_above,
                         subset);
    }
    /// The largest null risk of the visible curves, or 0 if none is known.
    [[nodiscard]] double null_risk() const;
    /// If the figure has one curve and some plot has several quantities, each quantity has its own colour in all plots.
    /// Returns the quantity's stroke in that case, and none otherwise.
    [[nodiscard]] std::optional<Stroke> stroke_by_quantity(const CurveView& curve, const Quantity& quantity) const;
    /// The size below which this quantity is only rounding error, and is shown as 0. It is 0 except for errors on the
    /// labels.
    [[nodiscard]] double rounding(const Cell& cell, const Quantity& quantity) const;
    /// Records in the panel that it shows this row of the figure, and that plot of the view.
    void locate(Panel& panel, int plot, const PlotView& shown, int row_number) const;
    /// The visible curve with that index in the study; null if it is hidden, or belongs to another row.
    [[nodiscard]] const CurveView* curve(int index) const;
};

/// The cell's value along one sweep, such as "p = 100", with enough digits to tell it from its neighbours.
std::string point_words(const Study& study, const Cell& cell, std::size_t axis);
/// The quantity's name. It ends in " (mean)" if the quantity is shown as a mean although the view has another summary.
std::string shown_name(const Study& study, const Quantity& quantity);

/// The stroke of each of the study's curves, as it is drawn in its first row. Curves with the same label there have the
/// same stroke.
std::vector<Stroke> curve_strokes(const Study& study);
/// The first stroke of the palette, starting at index `from`, whose colour is not taken. If all are taken, it is the
/// stroke at `from`.
Stroke unused_stroke(int from, const std::set<std::string>& taken);
/// The summary as an addition to a label, such as " (best run)".
std::string summary_note(const std::string& summary);
/// A squared error on the training labels counts as rounding if it is below this share of their mean square.
constexpr double rounding_share = 1e-14;

/// An axis for these quantities, with its label and scale. Its range is set only for shares, which lie from 0 to 1.
Axis quantity_axis(const std::vector<const Quantity*>& shown, const AxisView& view);
/// An axis for a swept setting, with a range that covers the values.
Axis setting_axis(const Study& study, const Sweep& sweep, const AxisView& view, const std::vector<double>& values);

}  // namespace descent
