#include "core/plot/page/layout.hpp"

#include <fmt/format.h>

namespace descent {
namespace {

int lines_within(double height, const Type& type) {
    return std::max(1, static_cast<int>(height / (line_pitch * type.size) + 0.01));
}

void place_title(const Figure& figure, Box& free, Layout& layout, const Measure& measure) {
    if (figure.title.empty()) return;
    const Type type = Type{layout.sheet.em, true}.scaled(1.12);
    const Block block = set_block(figure.title, type, free.width(), lines_within(free.height() / 4, type), measure);
    layout.words.push_back({block, {free.at({0.5, 0}).x, free.top + block.height / 2}, {Owner::Kind::title}});
    free.top += block.height + 0.3 * layout.sheet.em;
    layout.whole = layout.whole && block.whole;
}

void place_notes(const Figure& figure, Box& free, Layout& layout, const Measure& measure) {
    const bool alone = figure.panels.empty();
    Type type = Type{layout.sheet.em}.scaled(alone ? 1 : 0.86);
    const double room = layout.sheet.height / (alone ? 1 : 3);
    const auto set = [&](const std::string& text) {
        return set_block(text, type, free.width(), lines_within(room, type), measure);
    };
    double needed = 0;
    for (const std::string& note : figure.notes) needed += set(note).height;
    if (!alone && needed > layout.sheet.height / 4) type = type.scaled(0.86);
    Block all{.type = type};
    for (std::size_t k = 0; k < figure.notes.size() && all.whole; ++k) {
        Block note = set(figure.notes[k]);
        if (k > 0 && all.height + note.height > room) {
            note = set(fmt::format("And {} more: see the caption.", figure.notes.size() - k));
            all.whole = false;
        }
        all.lines.insert(all.lines.end(), note.lines.begin(), note.lines.end());
        all.width = std::max(all.width, note.width);
        all.height += note.height;
    }
    if (all.lines.empty()) return;
    const Point middle = free.at({0.5, 0.5});
    layout.words.push_back({all, {middle.x, alone ? middle.y : free.bottom - all.height / 2}, {}, muted});
    layout.whole = layout.whole && all.whole;
    free.bottom -= all.height;
}

Layout lay_out_in(const Figure& figure, const std::string& legend_place, const Sheet& sheet, const Measure& measure) {
    Layout layout{sheet};
    const double em = sheet.em;
    Box free{0.4 * em, 0.4 * em, sheet.width - 0.4 * em, sheet.height - 0.3 * em};
    place_title(figure, free, layout, measure);
    place_notes(figure, free, layout, measure);
    const bool placed = place_legend(figure, legend_place, free, layout, measure, [&] {
        place_panels(figure, free, layout, measure);
        for (int k = 0; k < std::ssize(figure.panels); ++k) place_annotations(figure.panels[k], k, layout, measure);
    });
    return placed ? layout : lay_out_in(figure, "below", sheet, measure);
}

}  // namespace

Shape rectangle(const Box& box, const Stroke& stroke) {
    return {Shape::Kind::area, stroke, {box.at({0, 0}), box.at({1, 0})}, {box.at({0, 1}), box.at({1, 1})}};
}

void Layout::add_backing(const Box& box, double opacity) {
    if (!sheet.transparent) shapes.push_back(rectangle(box, {paper, 0, 1, opacity}));
}

Box Words::box() const {
    const double across = (upright ? block.height : block.width) / 2;
    const double down = (upright ? block.width : block.height) / 2;
    return {centre.x - across, centre.y - down, centre.x + across, centre.y + down};
}

Point Words::anchor(std::size_t line) const {
    double down = block.lines[line].above - block.height / 2;
    for (std::size_t k = 0; k < line; ++k) down += block.lines[k].above + block.lines[k].below;
    const double along = flush_left ? -block.width / 2 : 0;
    return upright ? Point{centre.x + down, centre.y - along} : Point{centre.x + along, centre.y + down};
}

std::vector<Frame::PlacedTile> Frame::placed_tiles(const Panel& panel, const HeatMap& heat, bool dark) const {
    std::vector<PlacedTile> out;
    for (const HeatMap::Tile& tile : heat.tiles) {
        const Point a = area.at(panel.clamped_place(tile.low));
        const Point b = area.at(panel.clamped_place(tile.high));
        const Box box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
        if (!(box.width() > 0 && box.height() > 0)) continue;
        const bool failed = std::isnan(tile.value);
        out.push_back({box, failed ? colour_on(grid_lines, dark) : heat.colour_of(tile.value), failed});
    }
    return out;
}

std::vector<std::pair<Box, Rgb>> Frame::bar_slices(const HeatMap& heat, bool dark) const {
    const std::vector<Rgb> colours = heat.palette(dark);
    const auto slices = static_cast<int>(colours.size());
    std::vector<std::pair<Box, Rgb>> out;
    for (int k = 0; colour_bar && k < slices; ++k) {
        const Point low = colour_bar->at({0, 1.0 * k / slices});
        const Point high = colour_bar->at({1, (k + 1.0) / slices});
        out.emplace_back(Box{low.x, high.y, high.x, low.y}, colours[k]);
    }
    return out;
}

Layout lay_out(const Figure& figure, const Sheet& sheet, const Measure& measure) {
    Layout layout = lay_out_in(figure, figure.legend_place, sheet, measure);
    for (Sheet smaller = sheet; !layout.roomy && smaller.em > sheet.least_em;) {
        smaller.em = std::max(sheet.least_em, smaller.em - std::max(1, sheet.em / 12));
        smaller.line_width = sheet.line_width * smaller.em / sheet.em;
        layout = lay_out_in(figure, figure.legend_place, smaller, measure);
    }
    return layout;
}

Sheet sheet_of(const Page& page) {
    constexpr int em = 24;
    constexpr double least_legible_pt = 5;
    const double per_mm = 72 / 25.4 * em / page.font_pt;
    const double least = std::clamp(least_legible_pt / page.font_pt, 0.6, 1.0);
    return {page.width_mm * per_mm, page.height_mm * per_mm, em, static_cast<int>(std::ceil(least * em)), 3.3,
            page.transparent()};
}

Layout lay_out_whole(const Figure& figure, const Page& page, const Measure& measure) {
    Sheet sheet = sheet_of(page);
    Layout layout = lay_out(figure, sheet, measure);
    for (int growth = 0; !layout.whole && growth < 16; ++growth) {
        sheet.height *= 1.12;
        layout = lay_out(figure, sheet, measure);
    }
    return layout;
}

}  // namespace descent
