// Where everything of a figure stands on a page. The window, the painted files and both scripts only draw this, and so
// they agree.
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
    /// From 0 to 1, with y upwards.
    [[nodiscard]] Point at(const Point& place) const { return {left + place.x * width(), bottom - place.y * height()}; }
    [[nodiscard]] Point place_of(const Point& at) const {
        return {(at.x - left) / width(), (bottom - at.y) / height()};
    }
};

Shape rectangle(const Box& box, const Stroke& stroke);

struct Words {
    Block block;
    Point centre;
    Owner owner;
    std::string colour = ink;
    bool flush_left = false;
    bool upright = false;  ///< It reads upwards.

    [[nodiscard]] Box box() const;
    /// The middle of that line's baseline, or if flush its left end.
    [[nodiscard]] Point anchor(std::size_t line) const;
};

struct Frame {
    Box area;
    Ticks x;
    Ticks y;
    /// Of the ticks. The scripts leave these to their own axes.
    std::vector<Words> numbers;
    Words x_label;
    Words y_label;
    std::optional<Box> colour_bar;
    /// It is so small that its words would overprint, and nothing of it is drawn.
    bool collapsed = false;

    [[nodiscard]] std::vector<std::pair<Box, Rgb>> bar_slices() const;
};

struct Sheet {
    double width = 0;
    double height = 0;
    int em = 13;
    /// The type shrinks as far as this where the panels would be cramped.
    int least_em = 9;
    double line_width = 2;
    bool transparent = false;
};

struct Layout {
    Sheet sheet;  ///< With the type that was chosen.
    std::vector<Frame> frames;
    /// These lie over the panels, in the page's lengths: the legend's samples, and arrows.
    std::vector<Shape> shapes;
    std::vector<Words> words;
    /// No legend entry or note was left out.
    bool whole = true;
    /// No panel is too small to read, and none of their labels was cut short.
    bool roomy = true;

    /// Fades what would run through words, if there is paper to do it with.
    void add_backing(const Box& box, double opacity);
};

Layout lay_out(const Figure& figure, const Sheet& sheet, const Measure& measure);

/// Fonts have whole sizes, so every export is laid out with one and scaled to its page.
Sheet sheet_of(const Page& page);
/// For a script, whose page grows until nothing is left out.
Layout lay_out_whole(const Figure& figure, const Page& page, const Measure& measure);

// Its parts. Each takes its room from `free`.
/// Returns false if the legend has no room inside the first panel.
bool place_legend(const Figure& figure, std::string place, Box& free, Layout& layout, const Measure& measure,
                  const std::function<void()>& place_between);
void place_panels(const Figure& figure, const Box& free, Layout& layout, const Measure& measure);
void place_annotations(const Panel& panel, int index, Layout& layout, const Measure& measure);

}  // namespace descent
