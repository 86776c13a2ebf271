// Chooses the ranges and the ticks of axes. A "place" is a position along an axis: 0 at its low end, 1 at its high end.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/study/view.hpp"

namespace descent {

struct Tick {
    double place;
    std::string text;
    std::string exponent;  ///< Drawn as a superscript: 10⁻⁶ has the text "10" and the exponent "−6".

    /// The text with its exponent, marked for typesetting.
    [[nodiscard]] std::string marked() const;
};

struct Ticks {
    std::vector<Tick> major;
    std::vector<double> minor;
};
/// Returns about `most` labelled ticks at round values, or fewer, and the places of unlabelled ones between them.
Ticks ticks_of(const Axis& axis, int most);

/// An axis with one tick for each name, at 0, 1, 2, ….
Axis named_axis(const std::string& label, std::vector<std::string> names);

/// Sets the range to cover the values that the axis can draw. `margin` is the share of that range added at each end.
void span_axis(Axis& axis, const std::vector<double>& values, double margin = 0.02);

/// Like `span_axis`, for a log axis whose values include 0. The 0 is set apart at the low end.
void span_log_axis_with_zero(Axis& axis, std::vector<double> values);

/// Chooses the y range from the marks: whole decades on a log axis. A spike is cut off a few decades above the
/// highest curve's typical value, or above `reference` (the null risk) if that is higher.
void fit_y_axis(Panel& panel, double reference = 0);

/// If the axis is logarithmic and some of the values are 0, adds a separate level for 0 below the least other value.
void add_floor(Axis& axis, const std::vector<double>& values);
/// Returns the y values of all lines and dots among the marks.
std::vector<double> heights_of(const std::vector<Mark>& marks);

/// Applies the label and the range that the user gave. A range that the axis cannot draw is ignored.
void apply_view(Axis& axis, const AxisView& view);

/// Keeps y ranges and colour bars from jumping between redraws. While results arrive, a range only grows. When they are
/// `finished`, it shrinks only if it is much too wide.
void steady_axes(Figure& next, const Figure& previous, bool finished);

/// Multiplies the length of the range by `factor`, and keeps the place `around` fixed. It does nothing if the new range
/// could not be drawn.
void zoom_axis(Axis& axis, double around, double factor);
/// Shifts the range by this share of its length, if the new range can be drawn.
void pan_axis(Axis& axis, double places);

/// A number for display, such as "−0.123" or "4096": three significant digits, or a whole number below a million.
std::string short_number(double value);

}  // namespace descent
