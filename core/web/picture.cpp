#include "core/web/picture.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/plot/figure/readout.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {
namespace {

Sheet sheet_for(const Figure& figure, const Room& room) {
    const int em = room.screen_height > 950 && room.width > 600 ? 17 : room.width > 450 ? 13 : 12;
    const double panels = std::max<double>(1, static_cast<double>(figure.panels.size()));
    const double columns = figure.rows() > 1 ? 1 : std::clamp(std::floor(room.width / 320), 1.0, panels);
    const double rows = figure.rows() > 1 ? figure.rows() : std::ceil(panels / columns);
    const double around = 8.0 * em;
    const double wanted = around + rows * (panels > 1 ? 0.7 : 0.85) * room.width / columns;
    // It should fit on the screen with the controls around it, unless its panels would become too flat.
    const double free = room.stacked && room.width > 600 ? (room.screen_height - 110) / 2 : room.screen_height - 230;
    const double height = std::min(wanted, std::max(free, around + 190 * rows));
    return {room.width, figure.panels.empty() ? around : std::round(height), em, 9, em / 6.5};
}

}  // namespace

Room Room::from_json(const Json& json) {
    return {json.at("width").get<double>(), json.at("screenHeight").get<double>(), json.at("dark").get<bool>(),
            json.at("stacked").get<bool>()};
}

Json Room::to_json() const {
    return {{"width", width}, {"screenHeight", screen_height}, {"dark", dark}, {"stacked", stacked}};
}

void Picture::lay_out(Figure figure, const Room& room, const FontWidths& font) {
    figure_ = std::move(figure);
    std::ranges::move(std::exchange(figure_.author_notes, {}), std::back_inserter(figure_.notes));
    if (room.width < 600 && figure_.legend_place != "none") figure_.legend_place = "below";
    dark_ = room.dark;
    layout_ = descent::lay_out(figure_, sheet_for(figure_, room), font.measure());
}

std::string Picture::svg(const FontWidths& font, const std::vector<Point>& grips, bool grips_panels) const {
    std::string shapes;
    for (const Point& grip : grips) {
        const auto [x, y] = pixel_of(0, grip);
        shapes += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", x, y, grip_pixels);
    }
    for (std::size_t k = 0; grips_panels && k < layout_.frames.size(); ++k) {
        const Box& area = layout_.frames[k].area;
        shapes += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", area.left, area.top,
                              area.width(), area.height());
    }
    return svg_of(figure_, layout_, font,
                  {.dark = dark_, .elements = shapes.empty() ? "" : R"(<g class="grips">)" + shapes + "</g>"});
}

Json Picture::message(const std::string& name, const std::string& svg) const {
    return {
        {"type", "picture"}, {"name", name}, {"svg", svg}, {"wide", needs_whole_width(figure_)}, {"words", words()}};
}

std::string Picture::words() const {
    std::vector<std::string> words;
    for (const Panel& panel : figure_.panels)
        words.push_back(trimmed(fmt::format("{} against {}. {}", panel.y.label, panel.x.label, panel.title)));
    words.insert(words.end(), figure_.notes.begin(), figure_.notes.end());
    return as_plain(joined(words, " "));
}

bool needs_whole_width(const Figure& figure) {
    const auto is_row_of_images = [](const Panel& panel) {
        return panel.heat && panel.heat->picture_aspect > 0 && panel.heat->picture_aspect < 0.5;
    };
    return std::ranges::count(figure.panels, 0, &Panel::row) > 1 ||
           std::ranges::any_of(figure.panels, is_row_of_images) || (figure.rows() > 1 && !figure.of_one_run);
}

std::optional<std::size_t> Picture::panel_at(const Point& pixel) const {
    for (std::size_t panel = 0; panel < layout_.frames.size(); ++panel) {
        const Box& area = layout_.frames[panel].area;
        if (pixel.x > area.left - 8 && pixel.x < area.right + 8 && pixel.y > area.top - 8 && pixel.y < area.bottom + 8)
            return panel;
    }
    return std::nullopt;
}

Point Picture::value_at(std::size_t panel, const Point& pixel) const {
    const Point place = layout_.frames.at(panel).area.place_of(pixel);
    const Panel& shown = figure_.panels[panel];
    return {shown.x.value_at(std::clamp(place.x, 0.0, 1.0)), shown.y.value_at(std::clamp(place.y, 0.0, 1.0))};
}

Point Picture::pixel_of(std::size_t panel, const Point& point) const {
    return layout_.frames.at(panel).area.at(figure_.panels[panel].clamped_place(point));
}

std::string Picture::readout(const Point& pixel) const {
    const auto panel = panel_at(pixel);
    if (!panel) return {};
    const Box& area = layout_.frames[*panel].area;
    return joined(readout_at(figure_.panels[*panel], area.place_of(pixel), 40 / area.width()), "\n");
}

Figure view_for_page(const RunView& view, std::size_t frame, double width) {
    Figure figure = view.at_frame(std::min(frame, view.frames.size() - 1), width < 900);
    figure.of_one_run = true;
    return figure;
}

}  // namespace descent
