// Ranges and ticks.
#pragma once

#include "core/plot/figure/figure.hpp"
#include "core/study/view.hpp"

namespace descent {

struct Tick {
    double place;
    std::string text;
    std::string exponent;  ///< Raised after the text: 10 and −6.

    [[nodiscard]] std::string marked() const;
};

struct Ticks {
    std::vector<Tick> major;
    std::vector<double> minor;
};
Ticks ticks_of(const Axis& axis, int most);

/// From the least to the largest drawable value, with a small margin.
void span_axis(Axis& axis, const std::vector<double>& values, double margin = 0.02);

/// The same for values that include 0, which then stands apart at the low end.
void span_log_axis_with_zero(Axis& axis, std::vector<double> values);

/// Chooses the y range from the marks: whole decades on a log axis. A spike is cut off a few decades above the
/// highest curve's typical value, or above `reference` (the null risk) if that is higher.
void fit_y_axis(Panel& panel, double reference = 0);

/// On a log axis, gives the zeros among these values a floor of their own, under the least of the others.
void add_floor(Axis& axis, const std::vector<double>& values);
/// Of the marks' lines and dots.
std::vector<double> heights_of(const std::vector<Mark>& marks);

/// The user's label and range, where given and drawable.
void apply_view(Axis& axis, const AxisView& view);

/// Keeps y ranges from jumping: while results stream they only grow, and at the end they shrink only if they must.
void steady_axes(Figure& next, const Figure& previous, bool finished);

/// Scales the range around a place, within bounds that keep it drawable.
void zoom_axis(Axis& axis, double around, double factor);
void pan_axis(Axis& axis, double places);

/// Three digits, with a proper minus.
std::string short_number(double value);

}  // namespace descent
