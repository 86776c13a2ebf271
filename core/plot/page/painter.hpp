// Paints a laid-out figure with a few kinds of stroke, which the window and a web page each turn into pixels.
#pragma once

#include <span>

#include "core/plot/page/layout.hpp"

namespace descent {

/// Positions are in the page's units. A stroke's width counts in curves' lines.
class Canvas {
public:
    virtual ~Canvas() = default;
    virtual void line(std::span<const Point> points, const Stroke& stroke) = 0;
    /// With `filled`, the stroke gives only the colour.
    virtual void polygon(std::span<const Point> points, const Stroke& stroke, bool filled) = 0;
    virtual void circles(std::span<const Point> centres, double radius, const Stroke& stroke, bool filled) = 0;
    virtual void tile(const Box& box, const Rgb& colour) = 0;
    /// The panel's shading, stretched over that box.
    virtual void shading(const Box& box, const Panel& panel) = 0;
    /// Plain text from the left end of its baseline. If `upright`, it reads upwards.
    virtual void text(const std::string& text, const Type& type, const Point& at, const std::string& colour,
                      bool upright) = 0;
};

class PagePainter {
public:
    PagePainter(Canvas& canvas, const Sheet& sheet, bool dark) : canvas_(canvas), sheet_(sheet), dark_(dark) {}

    /// Paints what lies under a panel's shapes: the grid or the heat map, and the axes with their labels.
    void paint_frame(const Panel& panel, const Frame& frame) const;
    /// If `area` is given, the shape's points are fractions of it, from 0 to 1. Otherwise they are page coordinates.
    void paint_shape(const Shape& shape, const Box* area = nullptr) const;
    /// Paints what lies over the panels: the legend, the titles and the notes.
    void paint_top(const Layout& layout) const;

private:
    void paint_map(const Panel& panel, const HeatMap& heat, const Frame& frame) const;
    void paint_markers(const Shape& shape, const std::vector<Point>& points) const;
    void paint_words(const Words& words) const;

    Canvas& canvas_;
    Sheet sheet_;
    bool dark_;
};

}  // namespace descent
