// A figure as a web page shows it: laid out for the room that it has, drawn as SVG, and asked what lies under the
// pointer.
#pragma once

#include "core/base/text/json.hpp"
#include "core/plot/page/svg.hpp"

namespace descent {

struct RunView;

/// The room for a picture, in the page's pixels.
struct Room {
    double width = 0;
    double screen_height = 768;
    bool dark = false;
    /// Whether another picture stands above or below this one.
    bool stacked = false;

    static Room from_json(const Json& json);
    [[nodiscard]] Json to_json() const;
    bool operator==(const Room&) const = default;
};

class Picture {
public:
    /// Notes for the author are shown too, as in the window.
    void lay_out(Figure figure, const Room& room, const FontWidths& font);
    /// A finger that starts on one of the `grips`, or with `grips_panels` on any panel, drags in place of scrolling.
    [[nodiscard]] std::string svg(const FontWidths& font, const std::vector<Point>& grips = {},
                                  bool grips_panels = false) const;
    /// The message that shows it on the page, in the place with that name.
    [[nodiscard]] Json message(const std::string& name, const std::string& svg) const;

    [[nodiscard]] const Figure& figure() const { return figure_; }
    /// What it shows, for a screen reader.
    [[nodiscard]] std::string words() const;
    [[nodiscard]] std::optional<std::size_t> panel_at(const Point& pixel) const;
    /// The data point at that pixel, clamped to the panel's axes.
    [[nodiscard]] Point value_at(std::size_t panel, const Point& pixel) const;
    [[nodiscard]] Point pixel_of(std::size_t panel, const Point& point) const;
    /// The lines that give the values at that pixel.
    [[nodiscard]] std::string readout(const Point& pixel) const;

    /// How far from a sample a finger may land.
    static constexpr double grip_pixels = 18;

private:
    Figure figure_;
    Layout layout_;
    bool dark_ = false;
};

/// Whether nothing should stand beside the figure.
bool needs_whole_width(const Figure& figure);

/// The frame of a run's view, arranged for a picture of that width.
Figure view_for_page(const RunView& view, std::size_t frame, double width);

}  // namespace descent
