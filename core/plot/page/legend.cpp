// Lays out the legend. Qt Charts' own legend cuts names short, and its line samples are too short to tell dashes apart.
#include <array>

#include "core/plot/page/layout.hpp"

namespace descent {
namespace {

constexpr double sample_ems = 2.6;
constexpr double lead_ems = sample_ems + 0.45;

struct Legend {
    std::vector<LegendEntry> entries;
    Type type;
    std::vector<Block> texts;
    std::vector<Point> places;  ///< The left end of each entry's sample.
    double width = 0;
    double height = 0;
    bool truncated = false;

    /// Arranges the entries in rows no wider than `most_width`, or in one column. The font shrinks a little if the
    /// legend would be too tall.
    Legend(std::vector<LegendEntry> all, int em, bool column, double most_width, double most_height,
           const Measure& measure)
        : entries(std::move(all)) {
        constexpr std::array<std::pair<double, int>, 6> scales_and_lines = {
            {{0.94, 8}, {0.85, 8}, {0.75, 8}, {0.75, 4}, {0.75, 2}, {0.75, 1}}};
        const auto set = [&](const LegendEntry& entry, int lines) {
            return set_block(entry.label, type, std::max<double>(type.size, most_width - lead_ems * type.size - 1),
                             lines, measure);
        };
        for (const auto& [scale, lines] : scales_and_lines) {
            type = Type{em}.scaled(scale);
            texts.clear();
            for (const LegendEntry& entry : entries) texts.push_back(set(entry, lines));
            arrange(column, most_width);
            if (height <= most_height) return;
        }
        // Entries that still do not fit are replaced by "and 3 more", so that they are not left out silently.
        const std::size_t total = entries.size();
        truncated = total > 1;
        while (entries.size() > 1 && height > most_height) {
            entries.pop_back();
            texts.pop_back();
            entries.back() = {
                "and " + std::to_string(total - entries.size() + 1) + " more", Mark::Kind::line, {ink, 0, 1, 0}};
            texts.back() = set(entries.back(), 1);
            arrange(column, most_width);
        }
    }

    void add_to(Layout& layout, const Point& corner, bool boxed) const {
        const double em = type.size;
        if (boxed) {
            const Box box{corner.x - 0.4 * em, corner.y - 0.2 * em, corner.x + width + 0.4 * em,
                          corner.y + height + 0.2 * em};
            layout.add_backing(box, 0.88);
            layout.shapes.push_back({Shape::Kind::line,
                                     {grid_lines, 0, 0.5},
                                     {box.at({0, 0}), box.at({1, 0}), box.at({1, 1}), box.at({0, 1}), box.at({0, 0})}});
        }
        for (std::size_t k = 0; k < entries.size(); ++k) {
            const Point start{corner.x + places[k].x, corner.y + places[k].y};
            add_sample(layout.shapes, entries[k], {start.x + sample_ems * em / 2, start.y});
            layout.words.push_back(
                {texts[k], {start.x + lead_ems * em + texts[k].width / 2, start.y}, entries[k].owner, ink, true});
            layout.whole = layout.whole && texts[k].whole && !truncated;
        }
    }

    void arrange(bool column, double most_width) {
        const double em = type.size;
        places.clear();
        width = height = 0;
        std::size_t first_in_row = 0;
        Point next;
        for (const Block& text : texts) {
            const double own_width = lead_ems * em + text.width + 1;
            if (column || next.x + own_width > most_width) {
                next = {0, height};
                first_in_row = places.size();
            }
            places.push_back(next);
            width = std::max(width, next.x + own_width);
            height = std::max(height, next.y + text.height + 0.2 * em);
            for (std::size_t k = first_in_row; k < places.size(); ++k) places[k].y = (next.y + height) / 2;
            next.x += own_width + 1.2 * em;
        }
    }

    void add_sample(std::vector<Shape>& shapes, const LegendEntry& entry, const Point& middle) const {
        const double em = type.size;
        const auto [x, y] = middle;
        switch (entry.kind) {
            case Mark::Kind::dots: return shapes.push_back({Shape::Kind::dots, entry.stroke, {middle}});
            case Mark::Kind::failures: return shapes.push_back({Shape::Kind::crosses, entry.stroke, {middle}});
            case Mark::Kind::rug: return shapes.push_back({Shape::Kind::ticks, entry.stroke, {{x, y + 0.3 * em}}});
            case Mark::Kind::band:
            case Mark::Kind::bars:
                return shapes.push_back(
                    rectangle({x - 0.6 * em, y - 0.4 * em, x + 0.6 * em, y + 0.4 * em}, entry.stroke));
            default: break;
        }
        shapes.push_back(
            {Shape::Kind::line, entry.stroke, {{x - sample_ems * em / 2, y}, {x + sample_ems * em / 2, y}}});
        if (entry.stroke.symbol != Symbol::none) shapes.push_back({Shape::Kind::dots, entry.stroke, {middle}});
    }
};

}  // namespace

bool place_legend(const Figure& figure, std::string place, Box& free, Layout& layout, const Measure& measure,
                  const std::function<void()>& place_between) {
    const int em = layout.sheet.em;
    const std::vector<LegendEntry> entries = figure.legend();
    if (place != "below" && place != "right") {
        place_between();
        if (place == "none" || entries.empty()) return true;
        const Box& area = layout.frames.front().area;
        const Box room{area.left + 0.8 * em, area.top + 0.5 * em, area.right - 0.8 * em, area.bottom - 0.6 * em};
        const Legend legend(entries, em, true, room.width(), 0.85 * room.height(), measure);
        legend.add_to(layout,
                      {place.ends_with("left") ? room.left : room.right - legend.width,
                       place.starts_with("top") ? room.top : room.bottom - legend.height},
                      true);
        return !legend.truncated && legend.height <= room.height();
    }
    const auto in_rows = [&] { return Legend(entries, em, false, free.width(), 0.35 * free.height(), measure); };
    Legend legend = place == "below"
                        ? in_rows()
                        : Legend(entries, em, true, std::min(0.33 * free.width(), 17.0 * em), free.height(), measure);
    if (legend.truncated && !in_rows().truncated) {
        legend = in_rows();
        place = "below";
    }
    const Point middle = free.at({0.5, 0.5});
    const Point corner = place == "below"
                             ? Point{middle.x - legend.width / 2, free.bottom - legend.height}
                             : Point{free.right - legend.width, std::max(free.top, middle.y - legend.height / 2 - em)};
    (place == "below" ? free.bottom : free.right) = place == "below" ? corner.y - 0.1 * em : corner.x;
    place_between();
    legend.add_to(layout, corner, false);
    return true;
}

}  // namespace descent
