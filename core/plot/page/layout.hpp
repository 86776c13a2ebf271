// Computes where every part of a figure goes on the page. The window, the exported images and both kinds of script only
// draw this layout, so they all agree.
#pragma once

#include "core/plot/figure/axes.hpp"
#include "core/plot/figure/drawing.hpp"
#include "core/plot/page/type.hpp"

namespace descent {

struct Box {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    /// Maps a relative position, from 0 to 1 with y upwards, to the page. `place_of` is the inverse.
    [[nodiscard]] Point at(const Point& place) const { return {left + place.x * width(), bottom - place.y * height()}; }
    [[nodiscard]] Point place_of(const Point& at) const {
        return {(at.x - left) / width(), (bottom - at.y) / height()};
    }
};

Shape rectangle(const Box& box, const Stroke& stroke);

/// A block of text at its position on the page.
struct Words {
    Block block;
    Point centre;
    Owner owner;
    std::string colour = ink;
    bool flush_left = false;
    bool upright = false;  ///< Rotated by 90°, so that it reads upwards.

    [[nodiscard]] Box box() const;
    /// Returns the middle of this line's baseline or, with `flush_left`, its left end.
    [[nodiscard]] Point anchor(std::size_t line) const;
};

/// The layout of one panel.
struct Frame {
    Box area;
    Ticks x;
    Ticks y;
    /// The tick labels. The scripts ignore these, and let their own axes draw the labels.
    std::vector<Words> numbers;
    Words x_label;
    Words y_label;
    std::optional<Box> colour_bar;
    /// The panel is so small that its texts would overlap, so nothing of it is drawn.
    bool collapsed = false;

    /// A heat map's tile on the page.
    struct PlacedTile {
        Box box;
        Rgb colour;
        bool failed = false;  ///< It has no value, and gets a cross.
    };
    /// Returns the tiles that lie within the panel's axes.
    [[nodiscard]] std::vector<PlacedTile> placed_tiles(const Panel& panel, const HeatMap& heat, bool dark) const;
    /// Returns the thin rectangles of which the colour bar is drawn, with their colours.
    [[nodiscard]] std::vector<std::pair<Box, Rgb>> bar_slices(const HeatMap& heat, bool dark) const;
};

/// The size of the page, and of the text and lines on it, all in the same unit.
struct Sheet {
    double width = 0;
    double height = 0;
    /// The font size.
    int em = 13;
    /// The font shrinks as far as this size if the panels would be cramped.
    int least_em = 9;
    double line_width = 2;
    bool transparent = false;
};

struct Layout {
    Sheet sheet;  ///< With the font size that was finally chosen.
    std::vector<Frame> frames;
    /// Shapes that are drawn over the panels, in page coordinates: the legend's samples, and arrows.
    std::vector<Shape> shapes;
    std::vector<Words> words;
    /// No legend entry or note was left out.
    bool whole = true;
    /// No panel is too small to read, and none of their labels was cut short.
    bool roomy = true;

    /// Adds a translucent rectangle in the paper's colour, so that text in the box stays readable over curves. Does
    /// nothing on a transparent page.
    void add_backing(const Box& box, double opacity);
};

Layout lay_out(const Figure& figure, const Sheet& sheet, const Measure& measure);

/// Returns the sheet for an export. Font sizes are integers, so every export is laid out with the same font size and
/// then scaled to its page.
Sheet sheet_of(const Page& page);
/// Lays the figure out for a script. The page is made taller until no legend entry or note is left out.
Layout lay_out_whole(const Figure& figure, const Page& page, const Measure& measure);

// The steps of lay_out. `free` is the part of the page that is still unused.
/// Calls `place_between`, which places the panels, once `free` excludes the room of a legend outside them. Returns
/// false if the legend is to go inside the first panel and does not fit there.
bool place_legend(const Figure& figure, std::string place, Box& free, Layout& layout, const Measure& measure,
                  const std::function<void()>& place_between);
void place_panels(const Figure& figure, const Box& free, Layout& layout, const Measure& measure);
void place_annotations(const Panel& panel, int index, Layout& layout, const Measure& measure);

}  // namespace descent
