#include "core/plot/figure/axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <tuple>
#include <utility>

#include "core/base/text/maths.hpp"
#include "core/math/statistics.hpp"

namespace descent {
namespace {

constexpr double extreme = 1e300;

std::string with_minus(const std::string& text) {
    return boost::algorithm::replace_all_copy(text, "-", "−");
}

bool drawable(const Axis& axis, double value) {
    return std::abs(value) < extreme && (!axis.log || value > 1 / extreme);
}

/// Whether both ends can be drawn, and differ by more than rounding.
bool has_valid_range(const Axis& axis) {
    return drawable(axis, axis.low) && drawable(axis, axis.high) &&
           axis.high - axis.low > 1e-9 * std::max({std::abs(axis.low), std::abs(axis.high), 1e-280});
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least * (1 - 1e-9)) return factor * decade;
    }
    return 10 * decade;
}

bool inside(double place) {
    return place > -1e-9 && place < 1 + 1e-9;
}

Ticks even_ticks(const Axis& axis, int most) {
    double step = round_step((axis.high - axis.low) / most);
    if (axis.whole) step = std::max(step, 1.0);
    const double largest = std::max(std::abs(axis.low), std::abs(axis.high));
    const int digits = std::clamp(static_cast<int>(std::ceil(std::log10(largest / step))) + 1, 6, 15);
    Ticks out;
    for (int k = 0; k <= most + 1; ++k) {
        const double value = (std::ceil(axis.low / step - 1e-9) + k) * step + 0.0;
        if (inside(axis.place(value)))
            out.major.push_back({axis.place(value), with_minus(fmt::format("{:.{}g}", value, digits))});
    }
    return out;
}

Ticks decade_ticks(const Axis& axis, int most) {
    const int first = static_cast<int>(std::floor(std::log10(axis.low)));
    const int last = static_cast<int>(std::ceil(std::log10(axis.high)));
    const double decades = std::log10(axis.high) - std::log10(axis.low);
    const int stride = std::max(1, static_cast<int>(std::ceil(decades / most - 0.1)));
    const bool holds_one_power = std::floor(std::log10(axis.high) + 1e-9) <= std::ceil(std::log10(axis.low) - 1e-9);
    const bool short_span = decades < 1.9 || holds_one_power;
    Ticks out;
    for (int power = first; power <= last; ++power) {
        for (int digit = 1; digit <= (stride == 1 && decades < 9 ? 9 : 1); ++digit) {
            const double value = digit * std::pow(10, power);
            const double place = axis.place(value);
            if (!inside(place)) continue;
            if (short_span && std::abs(power) < 5 &&
                (digit == 1 || ((digit == 2 || digit == 5) && 3 * decades <= most))) {
                out.major.push_back({place, fmt::format("{:g}", value)});
            } else if (holds_one_power && (digit == 2 || digit == 5) && 3 * decades <= most) {
                out.major.push_back({place, fmt::format("{}×10", digit), with_minus(std::to_string(power))});
            } else if (digit == 1 && power % stride == 0) {
                out.major.push_back({place, "10", with_minus(std::to_string(power))});
            } else if (stride <= 5) {
                out.minor.push_back(place);
            }
        }
    }
    return out;
}

/// Sets the range. If the ends are equal or cannot be drawn, it chooses a valid range near `low`.
void set_range(Axis& axis, double low, double high) {
    axis.low = low;
    axis.high = high;
    if (has_valid_range(axis)) return;
    const double reach = std::abs(low) > 1e-270 ? std::abs(low) / 2 : 1;
    axis.low = axis.log ? low / 2 : low - reach;
    axis.high = axis.log ? low * 2 : low + reach;
    if (!has_valid_range(axis)) std::tie(axis.low, axis.high) = axis.log ? std::pair(1.0, 10.0) : std::pair(0.0, 1.0);
}

/// Moves the ends of the axis to these places, where 0 and 1 are the present ends, if that gives a valid range.
void move_ends(Axis& axis, double low_place, double high_place) {
    Axis next = axis;
    next.low = axis.value_at(low_place);
    next.high = axis.value_at(high_place);
    if (has_valid_range(next)) axis = next;
}

/// The length of the range; on a log axis, in decades.
double span_of(const Axis& axis) {
    return axis.log ? std::log10(axis.high) - std::log10(axis.low) : axis.high - axis.low;
}

}  // namespace

std::string Tick::marked() const {
    return exponent.empty() ? text : marked_maths(text + "^{" + exponent + "}");
}

Ticks ticks_of(const Axis& axis, int most) {
    most = std::max(most, 2);
    if (!has_valid_range(axis)) return {};
    if (!axis.names.empty()) {
        Ticks out;
        for (std::size_t k = 0; k < axis.names.size(); ++k) {
            const double place = axis.place(static_cast<double>(k));
            if (inside(place) && !axis.names[k].empty()) out.major.push_back({place, axis.names[k]});
        }
        return out;
    }
    if (axis.zero) {
        Axis plain = axis;
        plain.zero.reset();
        Ticks out = ticks_of(plain, most);
        const double resumes = axis.place(axis.zero->scale_resumes);
        std::erase_if(out.major, [&](const Tick& tick) { return tick.place < resumes; });
        std::erase_if(out.minor, [&](double place) { return place < resumes; });
        if (inside(axis.place(0))) out.major.insert(out.major.begin(), {axis.place(0), "0"});
        return out;
    }
    if (axis.log) {
        Ticks out = decade_ticks(axis, most);
        if (out.major.size() >= 2 || axis.high > 20 * axis.low) return out;
    }
    return even_ticks(axis, most);
}

Axis named_axis(const std::string& label, std::vector<std::string> names) {
    return {label, false, -0.5, static_cast<double>(names.size()) - 0.5, true, true, true, {}, std::move(names)};
}

void span_axis(Axis& axis, const std::vector<double>& values, double margin) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const double value : values) {
        if (!drawable(axis, value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    axis.has_data = low <= high;
    axis.has_data ? set_range(axis, low, high) : set_range(axis, axis.log ? 1e-3 : 0, 1);
    zoom_axis(axis, 0.5, 1 + 2 * margin);
}

void span_log_axis_with_zero(Axis& axis, std::vector<double> values) {
    std::erase(values, 0.0);
    span_axis(axis, values, 0);
    const double gap = std::pow(axis.high / axis.low, 0.16);
    axis.zero = {axis.low / gap, axis.low / std::pow(gap, 0.2)};
    span_axis(axis, {axis.low / std::pow(gap, 1.15), axis.high});
}

void fit_y_axis(Panel& panel, double reference) {
    using Kind = Mark::Kind;
    Axis& axis = panel.y;
    std::vector<double> all;
    double typical_high = reference;
    double typical_low = INFINITY;
    double highest_line = 0;
    for (const Mark& mark : panel.marks) {
        if (mark.kind == Kind::vertical || mark.kind == Kind::failures || mark.kind == Kind::rug) continue;
        std::vector<double> values;
        for (const Point& point : mark.points) values.push_back(point.y);
        values.insert(values.end(), mark.upper.begin(), mark.upper.end());
        std::erase_if(values, [&](double value) { return !drawable(axis, value); });
        if (values.empty()) continue;
        std::ranges::sort(values);
        all.insert(all.end(), {values.front(), values.back()});
        if (mark.kind == Kind::band) continue;
        highest_line = std::max(highest_line, values.back());
        typical_high = std::max(typical_high, quantile(values, 0.5));
        typical_low = std::min(typical_low, quantile(values, 0.25));
    }
    if (!axis.log && !all.empty()) all.push_back(0);
    span_axis(axis, all, 0);
    if (!axis.has_data) return;
    if (axis.log) {
        const double high = typical_high > 0 ? std::min(axis.high, 100 * typical_high) : axis.high;
        const double low = std::isfinite(typical_low) ? std::max(axis.low, typical_low / 1e4) : axis.low;
        const double first = std::floor(std::log10(low) - 0.01);
        set_range(axis, std::pow(10, first), std::pow(10, std::max(first + 1, std::ceil(std::log10(high) + 0.01))));
    } else {
        // The top of a wide band is cut off, so that its line is not squeezed to the bottom of the plot.
        if (highest_line > 0 && axis.high > 2 * highest_line) axis.high = 1.3 * highest_line;
        const double high =
            typical_high > 0 && axis.high > 50 * typical_high && axis.low >= 0 ? 5 * typical_high : axis.high;
        const double step = round_step((high - axis.low) / 10);
        set_range(axis, std::floor(axis.low / step) * step, std::ceil(high / step + 0.1) * step);
    }
}

void add_floor(Axis& axis, const std::vector<double>& values) {
    if (!axis.log || std::ranges::count(values, 0.0) == 0) return;
    Axis floored = axis;
    for (const double value : values) {
        if (drawable(axis, value)) floored.low = std::min(floored.low, std::pow(10, std::floor(std::log10(value))));
    }
    const double gap = std::pow(10, 0.13 * span_of(floored));
    floored.zero = {floored.low / gap, floored.low / std::pow(gap, 0.01)};
    floored.low /= std::pow(gap, 1.25);
    if (has_valid_range(floored)) axis = floored;
}

std::vector<double> heights_of(const std::vector<Mark>& marks) {
    std::vector<double> out;
    for (const Mark& mark : marks) {
        if (mark.kind != Mark::Kind::line && mark.kind != Mark::Kind::dots) continue;
        for (const Point& point : mark.points) out.push_back(point.y);
    }
    return out;
}

void apply_view(Axis& axis, const AxisView& view) {
    if (!view.label.empty()) axis.subject = std::exchange(axis.label, view.label);
    if (!view.from && !view.to) return;
    Axis given = axis;
    if (view.from && drawable(axis, *view.from)) given.low = *view.from;
    if (view.to && drawable(axis, *view.to)) given.high = *view.to;
    given.settled = true;
    if (has_valid_range(given)) axis = given;
}

void steady_axes(Figure& next, const Figure& previous, bool finished) {
    for (std::size_t k = 0; k < std::min(next.panels.size(), previous.panels.size()); ++k) {
        Panel& panel = next.panels[k];
        const Panel& before = previous.panels[k];
        if (panel.inset || before.inset) continue;
        if (panel.heat.has_value() != before.heat.has_value() || !panel.x.measures_same_as(before.x)) continue;
        Axis& axis = panel.heat ? panel.heat->scale : panel.y;
        const Axis& old = before.heat ? before.heat->scale : before.y;
        if (axis.settled || old.settled || !old.has_data || !axis.measures_same_as(old) || axis.log != old.log)
            continue;
        if (axis.zero.has_value() != old.zero.has_value() || (axis.zero && axis.zero->at < old.zero->at)) continue;
        Axis both = old;
        both.label = axis.label;
        both.subject = axis.subject;
        if (axis.has_data) both.widen_to(axis);
        const double allowed = axis.log ? span_of(axis) + 1.01 : 1.5 * span_of(axis);
        if (!finished || span_of(both) <= allowed) axis = both;
    }
}

void zoom_axis(Axis& axis, double around, double factor) {
    move_ends(axis, around * (1 - factor), around + (1 - around) * factor);
}

void pan_axis(Axis& axis, double places) {
    move_ends(axis, places, 1 + places);
}

std::string short_number(double value) {
    if (std::isnan(value)) return "–";
    if (std::isinf(value)) return value > 0 ? "∞" : "−∞";
    const bool whole = std::abs(value) < 1e6 && (std::abs(value) >= 100 || value == std::floor(value));
    return with_minus(whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value));
}

}  // namespace descent
