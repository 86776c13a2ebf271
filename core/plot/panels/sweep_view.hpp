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

struct CurveView {
    int index;
    std::string label;
    Stroke stroke;
    int first_cell;
    std::span<const Cell> cells;
};

struct SweepView {
    SweepView(const Study& of, const Results& with, const Theory& given = no_theory);

    const Study& study;
    const Results& results;
    /// Empty if the one given belongs to another plan.
    const Theory& theory;
    std::vector<CurveView> curves;
    /// Of a facet, with the summary if all its curves share one of their own.
    std::string title;
    /// Null unless it is a row.
    std::shared_ptr<const Facet> facet;
    /// The one that no label needs to mention.
    std::string usual_summary;
    /// Whether no other row has a curve that is called differently.
    bool one_label = true;

    /// The same for only the visible curves of each facet, as they are labelled there. Empty rows are left out.
    [[nodiscard]] std::vector<SweepView> rows() const;
    /// Without a sweep, the curve's number.
    [[nodiscard]] double x_of(int curve, const SweepPosition& position) const;
    [[nodiscard]] double x_of(const Cell& cell) const { return x_of(cell.curve, position(cell)); }
    [[nodiscard]] SweepPosition position(const Cell& cell) const {
        return sweep_position(study, results.spec(cell), cell.at, cell.n);
    }
    [[nodiscard]] Axis x_axis() const;
    /// Of all runs, or of that subset.
    [[nodiscard]] Summary summary(const Cell& cell, const Quantity& quantity,
                                  const std::vector<int>& subset = {}) const {
        return summarise(results, cell, quantity, summary_of(study, cell.curve, quantity), study.view.recovered_above,
                         subset);
    }
    /// The largest, or 0 if none is known.
    [[nodiscard]] double null_risk() const;
    /// If the figure has one curve and some plot has several quantities, a colour stands for a quantity throughout.
    [[nodiscard]] std::optional<Stroke> stroke_by_quantity(const CurveView& curve, const Quantity& quantity) const;
    /// Below this, that quantity of the cell is zero to rounding.
    [[nodiscard]] double rounding(const Cell& cell, const Quantity& quantity) const;
    /// Records in the panel that it shows this row of the figure, and that plot of the view.
    void locate(Panel& panel, int plot, const PlotView& shown, int row_number) const;
    /// The visible curve with that index in the study; null if it is hidden, or belongs to another row.
    [[nodiscard]] const CurveView* curve(int index) const;
};

/// "p = 100", with enough digits to tell it from the next point.
std::string point_words(const Study& study, const Cell& cell, std::size_t axis);
/// With its summary, if that is not the view's.
std::string shown_name(const Study& study, const Quantity& quantity);

/// As each is drawn in its first row. Curves that have one label there have one stroke.
std::vector<Stroke> curve_strokes(const Study& study);
/// The first stroke of the palette, from that one on, whose colour is not among these; that one, if all are.
Stroke unused_stroke(int from, const std::set<std::string>& taken);
/// " (best run)".
std::string summary_note(const std::string& summary);
/// A squared error on the training labels is rounding below this share of their mean square.
constexpr double rounding_share = 1e-14;

/// With its label and scale, and its range if that is known beforehand.
Axis quantity_axis(const std::vector<const Quantity*>& shown, const AxisView& view);
Axis setting_axis(const Study& study, const Sweep& sweep, const AxisView& view, const std::vector<double>& values);

}  // namespace descent
