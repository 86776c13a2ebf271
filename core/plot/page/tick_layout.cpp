#include "core/plot/page/tick_layout.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

/// Returns at least least_ticks(axis) ticks where possible. A tick whose label would overlap the previous one
/// becomes a minor tick. `extent` returns the length of a label along the axis.
template <typename Extent>
Ticks readable_ticks(const Axis& axis, int most, double length, const Extent& extent) {
    Ticks out;
    for (int more = 0; more == 0 || (more < 8 && out.major.size() < least_ticks(axis)); ++more) {
        out = ticks_of(axis, most + more);
        std::vector<Tick> kept;
        for (Tick& tick : out.major) {
            const bool crowded =
                !kept.empty() && (tick.place - kept.back().place) * length < (extent(tick) + extent(kept.back())) / 2;
            crowded ? out.minor.push_back(tick.place) : kept.push_back(std::move(tick));
        }
        out.major = std::move(kept);
    }
    return out;
}

}  // namespace

std::size_t least_ticks(const Axis& axis) {
    return !axis.names.empty() ? 0 : axis.zero ? 3 : 2;
}

Ticks TickLayout::of_x_axis(const Axis& axis, double width) const {
    const double each = std::max(2.7 * em_, widest(ticks_of(axis, 6)) + em_);
    const int most = std::clamp(static_cast<int>(width / each), 2, axis.whole && !axis.log ? 14 : 10);
    return readable_ticks(with_short_names(axis, width), most, width,
                          [&](const Tick& tick) { return label(tick).width + 0.4 * em_; });
}

Ticks TickLayout::of_y_axis(const Axis& axis, double height) const {
    const int most = labels_within(height);
    const double each = (axis.names.empty() ? 1.15 : 0.9) * em_;
    return readable_ticks(axis, axis.log ? most : std::min(most, 7), height, [&](const Tick&) { return each; });
}

Ticks TickLayout::of_colour_bar(const Axis& scale, double height) const {
    return readable_ticks(scale, std::min(labels_within(height), 7), height, [&](const Tick&) { return 1.15 * em_; });
}

Block TickLayout::label(const Tick& tick) const {
    return set_block(tick.marked(), Type{em_}.scaled(0.92), 1e4, 1, measure_);
}

double TickLayout::widest(const Ticks& ticks) const {
    double width = 0;
    for (const Tick& tick : ticks.major) width = std::max(width, label(tick).width);
    return width;
}

Words TickLayout::label_at(const Tick& tick, double x, double side, double baseline) const {
    const Block block = label(tick);
    return {block, {x + side * block.width / 2, baseline + block.height / 2 - block.lines.front().above}};
}

int TickLayout::labels_within(double height) const {
    return std::clamp(static_cast<int>(height / (1.7 * em_)), 2, 10);
}

Axis TickLayout::with_short_names(Axis axis, double length) const {
    const double room = length * (axis.place(1) - axis.place(0)) - 0.45 * em_;
    for (std::string& name : axis.names) {
        for (std::size_t letters = code_points(name).size(); letters > 1 && label({0, name}).width > room; --letters)
            name.resize(whole_characters(name, name.size() - 1).size());
    }
    return axis;
}

}  // namespace descent
