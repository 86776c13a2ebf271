// Chooses the ticks whose labels fit along an axis on the page, and typesets those labels.
#pragma once

#include "core/plot/page/layout.hpp"

namespace descent {

/// How many labelled ticks the axis needs. Two are enough to read a scale. A log axis with a separate place for zero
/// needs one more.
std::size_t least_ticks(const Axis& axis);

/// Lengths are in the page's units, and `em` is the page's font size.
class TickLayout {
public:
    TickLayout(int em, const Measure& measure) : em_(em), measure_(measure) {}

    [[nodiscard]] Ticks of_x_axis(const Axis& axis, double width) const;
    [[nodiscard]] Ticks of_y_axis(const Axis& axis, double height) const;
    [[nodiscard]] Ticks of_colour_bar(const Axis& scale, double height) const;

    [[nodiscard]] Block label(const Tick& tick) const;
    /// The width of the widest label.
    [[nodiscard]] double widest(const Ticks& ticks) const;
    /// Places a label with the baseline of its digits at `baseline`, whether or not it has an exponent. It lies to the
    /// left of x for side = −1, is centred on x for 0, and lies to the right for 1.
    [[nodiscard]] Words label_at(const Tick& tick, double x, double side, double baseline) const;

private:
    /// How many labels have room above each other, from 2 to 10.
    [[nodiscard]] int labels_within(double height) const;
    /// Cuts the ends off the category names until each fits in its own place, so that none has to be left out.
    [[nodiscard]] Axis with_short_names(Axis axis, double length) const;

    int em_;
    const Measure& measure_;
};

}  // namespace descent
