#include "core/plot/page/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/base/text/packing.hpp"
#include "core/base/text/unicode.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/plot/page/painter.hpp"

namespace descent {
namespace {

std::string png_of(const std::vector<Rgb>& pixels, int side) {
    // Each byte is stored as its difference from the pixel on its left, which packs smooth shades well.
    std::string rows;
    for (std::size_t k = 0; k < pixels.size(); ++k) {
        if (k % side == 0) rows += '\1';
        for (int part = 0; part < 3; ++part)
            rows += static_cast<char>(pixels[k].at(part) - (k % side == 0 ? 0 : pixels[k - 1].at(part)));
    }
    const std::string eight_bit_colour("\x08\x02\0\0\0", 5);
    return std::string(png_signature) + png_chunk("IHDR", big_endian(side) + big_endian(side) + eight_bit_colour) +
           png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

class SvgCanvas : public Canvas {
public:
    SvgCanvas(const Sheet& sheet, const FontWidths& font, bool dark)
        : line_width_(sheet.line_width), measure_(font.measure()), dark_(dark) {}

    void line(std::span<const Point> points, const Stroke& stroke) override {
        use(paint_of(stroke, false));
        add_path(points, "");
    }

    void polygon(std::span<const Point> points, const Stroke& stroke, bool filled) override {
        use(paint_of(stroke, filled));
        add_path(points, "z");
    }

    void circles(std::span<const Point> centres, double radius, const Stroke& stroke, bool filled) override {
        use(paint_of(stroke, filled));
        for (const auto& [x, y] : centres)
            out_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.3g}"/>)", x, y, radius);
    }

    void tile(const Box& box, const Rgb& colour) override {
        if (tiles_.empty()) use(R"(shape-rendering="crispEdges")");
        const auto tenths = [](double value) { return std::round(10 * value) / 10; };
        tiles_[hex_colour(colour)] += fmt::format("M{} {}H{}V{}H{}z", tenths(box.left), tenths(box.top),
                                                  tenths(box.right), tenths(box.bottom), tenths(box.left));
    }

    void shading(const Box& box, const Panel& panel) override {
        use("");
        const int side = shading_side(panel);
        out_ += fmt::format(R"(<image {} preserveAspectRatio="none" href="data:image/png;base64,{}"/>)", placed(box),
                            to_base64(png_of(shading_pixels(panel, side, dark_), side)));
    }

    void text(const std::string& text, const Type& type, const Point& at, const std::string& colour,
              bool upright) override {
        use(fmt::format(R"({} font-size="{}"{}{})", paint_of({colour}, true), type.size,
                        type.bold ? R"( font-weight="bold")" : "", type.italic ? R"( font-style="italic")" : ""));
        // XML allows no control characters.
        std::string shown = as_html(as_plain(text));
        std::erase_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
        out_ += fmt::format(R"(<text {} textLength="{:.1f}">{}</text>)",
                            upright ? fmt::format(R"x(transform="translate({:.1f} {:.1f})rotate(-90)")x", at.x, at.y)
                                    : fmt::format(R"(x="{:.1f}" y="{:.1f}")", at.x, at.y),
                            measure_(text, type), shown);
    }

    std::string finish() {
        use("");
        return std::move(out_);
    }

private:
    static std::string placed(const Box& box) {
        return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.left, box.top, box.width(),
                           box.height());
    }

    [[nodiscard]] std::string paint_of(const Stroke& stroke, bool filled) const {
        const char* part = filled ? "fill" : "stroke";
        std::string paint = fmt::format(R"({}="{}")", part, hex_colour(colour_on(stroke.colour, dark_)));
        if (stroke.opacity < 1) paint += fmt::format(R"( {}-opacity="{:.3g}")", part, stroke.opacity);
        if (filled) return paint;
        const double width = stroke.width * line_width_;
        std::string dashes;
        for (const double length : dash_pattern(stroke.dash)) dashes += fmt::format("{:.3g} ", length * width);
        return fmt::format(R"({} stroke-width="{:.3g}"{})", paint, width,
                           dashes.empty() ? "" : fmt::format(R"( stroke-dasharray="{}")", dashes));
    }

    /// Elements with the same attributes share one group.
    void use(const std::string& attributes) {
        for (const auto& [colour, outlines] : std::exchange(tiles_, {}))
            out_ += fmt::format(R"(<path fill="{}" d="{}"/>)", colour, outlines);
        if (attributes == group_) return;
        if (!group_.empty()) out_ += "</g>";
        if (!attributes.empty()) out_ += "<g " + attributes + ">";
        group_ = attributes;
    }

    void add_path(std::span<const Point> points, const char* ending) {
        out_ += R"(<path d="M)";
        for (const auto& [x, y] : points) fmt::format_to(std::back_inserter(out_), "{:.1f} {:.1f} ", x, y);
        out_ += fmt::format(R"({}"/>)", ending);
    }

    double line_width_;
    Measure measure_;
    bool dark_;
    std::string group_;
    /// The tiles since the last other element, by colour. They overlap by less than a pixel, so each colour is one
    /// path.
    std::map<std::string, std::string> tiles_;
    std::string out_;
};

}  // namespace

Measure FontWidths::measure() const {
    return [this](const std::string& text, const Type& type) {
        double width = 0;
        for (const char32_t code : code_points(text)) {
            const auto found = characters.find(code);
            width += found != characters.end() ? found->second.at(type.bold ? 1 : 0) : 1000;
        }
        return width * type.size / 1000;
    };
}

std::string svg_of(const Figure& figure, const Layout& layout, const FontWidths& font, const SvgOptions& options) {
    const Sheet& sheet = layout.sheet;
    SvgCanvas canvas(sheet, font, options.dark);
    const PagePainter painter(canvas, sheet, options.dark);
    if (!sheet.transparent) painter.paint_shape(rectangle({0, 0, sheet.width, sheet.height}, {paper}));
    for (std::size_t k = 0; k < figure.panels.size(); ++k) {
        const Frame& frame = layout.frames[k];
        if (frame.collapsed) continue;
        painter.paint_frame(figure.panels[k], frame);
        // As in the window: bands, then lines, and on top the markers.
        std::vector<Shape> shapes = shapes_of(figure.panels[k]);
        std::ranges::stable_sort(shapes, {}, [](const Shape& shape) {
            return shape.kind == Shape::Kind::area ? 0 : shape.kind == Shape::Kind::line && !shape.hairline ? 1 : 2;
        });
        for (const Shape& shape : shapes) painter.paint_shape(shape, &frame.area);
    }
    painter.paint_top(layout);
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.1f} {:.1f}" {} fill="none" )"
                       R"(stroke-linejoin="round" xml:space="preserve" font-family="{}">{}{}</svg>)",
                       sheet.width, sheet.height, options.attributes,
                       font.serif ? "'DejaVu Serif', Georgia, serif" : "'DejaVu Sans', Verdana, sans-serif",
                       canvas.finish(), options.elements);
}

}  // namespace descent
