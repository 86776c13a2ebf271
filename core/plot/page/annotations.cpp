// Places text and arrows at positions in a panel's data. The shading of a region is drawn with the panel's own shapes.
#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/plot/page/layout.hpp"

namespace descent {
namespace {

/// Adds an arrow to `tip`. It starts at the edge of the words, or at their position if they are empty.
void add_arrow(Layout& layout, const Words& words, const Point& tip) {
    const double em = layout.sheet.em;
    const double length = std::hypot(tip.x - words.centre.x, tip.y - words.centre.y);
    if (length < 1) return;
    const Point way{(tip.x - words.centre.x) / length, (tip.y - words.centre.y) / length};
    const auto at = [&](double back, double aside) {
        return Point{tip.x - back * way.x - aside * way.y, tip.y - back * way.y + aside * way.x};
    };
    const double covered = words.block.lines.empty() ? 0
                                                     : std::min((words.block.width / 2 + 0.2 * em) / std::abs(way.x),
                                                                words.block.height / 2 / std::abs(way.y));
    const double head = 0.6 * em;
    layout.shapes.push_back(
        {Shape::Kind::line, {ink, 0, 0.55}, {at(std::max(head, length - covered), 0), at(0.9 * head, 0)}});
    layout.shapes.push_back({Shape::Kind::area, {ink}, {tip, at(head, 0.38 * head)}, {at(head, -0.38 * head)}});
}

}  // namespace

void place_annotations(const Panel& panel, int index, Layout& layout, const Measure& measure) {
    const Frame& frame = layout.frames[index];
    if (frame.collapsed) return;
    const Box& area = frame.area;
    const double em = layout.sheet.em;
    for (const Annotation& note : panel.annotations) {
        const std::optional<Point> place = panel.place_of(note);
        if (!place) continue;
        const std::string text = note.letters.empty() ? note.text : "(" + joined(note.letters, ", ") + ")";
        const Type type = Type{layout.sheet.em}.scaled(0.94);
        const int lines = std::clamp(static_cast<int>(area.height() / (line_pitch * em)), 1, 6);
        Words words{set_block(text, type, std::min(area.width() - 0.4 * em, 18 * em), lines, measure),
                    area.at(*place),
                    {note.index < 0 ? Owner::Kind::none : Owner::Kind::mark, note.index, index}};
        const double across = words.block.width / 2 + 0.2 * em;
        const double down = words.block.height / 2;
        if (note.kind == Annotation::Kind::region) words.centre.y += down + 0.15 * em;
        if (note.kind == Annotation::Kind::letter) {
            const double clear = down + 0.4 * em;
            const bool under =
                note.to.y < 0 ? area.bottom - words.centre.y > clear + down : words.centre.y - area.top < clear + down;
            words.centre.y += under ? clear : -clear;
        }
        if (!text.empty()) {
            words.centre = {std::max(area.left + across, std::min(words.centre.x, area.right - across)),
                            std::max(area.top + down, std::min(words.centre.y, area.bottom - down))};
        }
        if (note.kind == Annotation::Kind::arrow) add_arrow(layout, words, area.at(panel.clamped_place(note.to)));
        if (text.empty()) continue;
        if (const Box box = words.box(); note.kind != Annotation::Kind::region || panel.heat)
            layout.add_backing({box.left - 0.1 * em, box.top, box.right + 0.1 * em, box.bottom}, 0.75);
        layout.words.push_back(std::move(words));
    }
}

}  // namespace descent
