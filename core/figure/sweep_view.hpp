// What every panel of a study's figure needs: the visible curves, their cells, strokes and x values.
#pragma once

#include <span>

#include "core/figure/figure.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/summary.hpp"
#include "core/study/theory.hpp"

namespace descent {

struct CurveView {
    int index;
    std::string label;
    Stroke stroke;
    int first_cell;
    std::span<const Cell> cells;
};

struct SweepView {
    SweepView(const Study& of, const Results& with, const Theory& given);

    const Study& study;
    const Results& results;
    /// Empty if the one given belongs to another plan.
    const Theory& theory;
    std::vector<CurveView> curves;

    /// Without a sweep, the curve's number.
    [[nodiscard]] double x_of(int curve, const Place& place) const;
    [[nodiscard]] double x_of(const Cell& cell) const { return x_of(cell.curve, place(cell)); }
    [[nodiscard]] Place place(const Cell& cell) const { return place_of(study, results.spec(cell), cell.at, cell.n); }
    [[nodiscard]] Axis x_axis() const;
    [[nodiscard]] Summary summary(const Cell& cell, const Quantity& quantity) const {
        return summarise(results, cell, quantity, summary_of(study, cell.curve, quantity), study.view.recovered_above);
    }
    /// The largest, or 0 if none is known.
    [[nodiscard]] double null_risk() const;
    [[nodiscard]] const CurveView* curve(int index) const;
};

/// "p = 100", with enough digits to tell it from the next point.
std::string point_words(const Study& study, const Cell& cell, std::size_t axis);
/// With its summary, if that is not the view's.
std::string shown_name(const Study& study, const Quantity& quantity);

Stroke curve_stroke(const Study& study, int curve);
/// With its label and scale, and its range if that is known beforehand.
Axis quantity_axis(const std::vector<const Quantity*>& shown, const AxisView& view);
Axis setting_axis(const Study& study, const Sweep& sweep, const AxisView& view, const std::vector<double>& values);

}  // namespace descent
