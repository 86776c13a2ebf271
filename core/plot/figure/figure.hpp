// A figure as plain marks in the data's own units. The window and every export draw from it.
#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/plot/figure/colours.hpp"

namespace descent {

struct Point {
    double x = 0;
    double y = 0;
    bool operator==(const Point&) const = default;
};

struct Axis {
    std::string label;
    bool log = false;
    double low = 0;
    double high = 1;
    bool whole = false;     ///< Ticks only at whole numbers.
    bool settled = false;   ///< Its range was given by the user or is known beforehand, so results do not change it.
    bool has_data = false;  ///< If false, the range is a placeholder.
    /// Lets a log axis show 0. All values from 0 to `at` are drawn at the position of `at`, which is labelled 0. The
    /// usual ticks start at `scale_resumes`.
    struct Zero {
        double at;
        double scale_resumes;
        bool operator==(const Zero&) const = default;
    };
    std::optional<Zero> zero;
    /// If not empty, the axis has only these ticks, at the values 0, 1, 2, ….
    std::vector<std::string> names;
    /// If the user's text has replaced `label`: the name of what the axis measures.
    std::string subject;

    /// The value's position along the axis: 0 at the low end and 1 at the high end. It is −∞ for a value that a log
    /// axis cannot show.
    [[nodiscard]] double place(double value) const;
    /// The inverse of `place`.
    [[nodiscard]] double value_at(double place) const;
    /// The value that is drawn midway between these two: on a log axis, their geometric mean.
    [[nodiscard]] double halfway(double from, double to) const { return value_at((place(from) + place(to)) / 2); }
    /// Whether the value lies in the range, or less than a thousandth of its length outside.
    [[nodiscard]] bool contains(double value) const { return std::abs(place(value) - 0.5) < 0.501; }
    /// Extends the range so that it covers the other axis's range too.
    void widen_to(const Axis& other);
    /// Whether both show the same quantity or setting, whatever the user has labelled them.
    [[nodiscard]] bool measures_same_as(const Axis& other) const {
        return (subject.empty() ? label : subject) == (other.subject.empty() ? other.label : other.subject);
    }
    bool operator==(const Axis&) const = default;
};

/// A hollow outline, in place of a dot or along a line.
enum class Symbol { none, circle, square, diamond, plus };

struct Stroke {
    std::string colour = ink;
    int dash = 0;
    double width = 1;  ///< In units of a curve's line.
    double opacity = 1;
    Symbol symbol = Symbol::none;
    bool operator==(const Stroke&) const = default;
};

/// The stroke of the curve with that index. The colours are colour-blind-safe, and the dashes differ too, for printing
/// in grey.
Stroke series_stroke(int index);
constexpr int palette_size = 9;
/// The alternating lengths of dashes and gaps, in line widths; empty for a solid line.
const std::vector<double>& dash_pattern(int dash);

/// The part of the study that a text on the figure comes from, so that the user can edit the text in place.
struct Owner {
    enum class Kind { none, title, x_label, y_label, scale_label, curve, line, mark };
    Kind kind = Kind::none;
    int index = 0;  ///< Of the plot, curve, line or mark.
    int panel = 0;
};

struct Mark {
    /// `failures` are crosses along the top edge, and `rug` ticks along the bottom; they and `vertical` use only x.
    enum class Kind { line, band, dots, bars, horizontal, vertical, failures, rug };
    struct Source {
        int cell;
        int run;
    };

    Kind kind = Kind::line;
    Stroke stroke;
    std::vector<Point> points;    ///< A NaN breaks a line or band.
    std::vector<double> upper;    ///< A band's other edge.
    std::string label;            ///< For the legend, and for reading values out.
    int curve = -1;               ///< The index of the study's curve whose results these are; −1 for any other mark.
    std::vector<Source> sources;  ///< If each dot is one run: its cell and run, for each point.
    double bar_width = 0.8;
    /// Whether it holds hundreds of thin lines, which the window then paints in one call.
    bool hairlines = false;
    /// The key of the quantity, if this is the line through a curve's results or a pinned copy of that line.
    std::string quantity;
    Owner owner;
    /// For a line of theory or a fitted slope that belongs to one curve alone: the index of that curve.
    int drawn_for = -1;
    /// Whether it is a level that results are compared with, such as the null risk, and is the same for all curves.
    bool baseline = false;
    /// Whether it is what one run has learned: its function, or its boundary.
    bool learned = false;
};

struct Annotation {
    /// The first three are in the order of mark_kinds. An arrow runs from its text to `to`. A `letter` is drawn above
    /// its point, or below it if `to.y` is negative.
    enum class Kind { text, arrow, region, letter };
    Kind kind = Kind::text;
    Point at;
    Point to;
    std::string text;
    int index = -1;                    ///< Its index in `View::marks`; −1 if the user did not add it.
    std::vector<std::string> letters;  ///< What a `letter` shows, in place of `text`.
    bool shaded = true;                ///< If false, a region shows only its text.
};

struct Shading;

struct HeatMap {
    struct Tile {
        Point low;
        Point high;
        Point centre;
        double value;  ///< NaN if its runs failed or do not apply.
        std::string text;
    };
    Axis scale;
    std::vector<Tile> tiles;
    int curve = 0;
    /// If not 0, the tiles are the pixels of an image with this ratio of height to width. It is drawn in grey, without
    /// a colour bar.
    double picture_aspect = 0;

    /// Whether it shows the values of an overlay, and not the curve's own results.
    bool of_overlay = false;
    /// If set, it is drawn in place of tiles, in pale shades of the classes' colours. See shading.hpp.
    std::shared_ptr<const Shading> shading;

    [[nodiscard]] bool has_bar() const;
    /// The colours of equal parts of the scale, from its low end.
    [[nodiscard]] std::vector<Rgb> palette(bool dark) const;

    [[nodiscard]] Rgb colour_of(double value) const;
    /// Whether a tile with this value is light, so that text on it must be dark.
    [[nodiscard]] bool light(double value) const { return scale.place(value) > 0.55; }
};

struct Panel {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Mark> marks;
    std::optional<HeatMap> heat;
    /// The index of the view's plot that this panel shows, and the keys of that plot's quantities.
    int plot = 0;
    std::vector<std::string> shows;
    /// Whether x is the sweep, so that the cursor belongs on it.
    bool follows_sweep = false;
    /// Whether both axes have the same units. The frame is then square, if there is room.
    bool square = false;

    std::vector<Annotation> annotations;
    /// If all panels are in row 0, they are arranged to suit the shape of the page.
    int row = 0;
    /// Identifies the panel among its plot's rows, or among the fits, even if their order or labels change. A user's
    /// mark names its panel by this.
    std::string subject;
    std::string letter;
    Owner title_owner;
    /// Whether the panel below has the same x axis, or the panel to the left the same y axis, and labels it for both.
    bool shares_x = false;
    bool shares_y = false;
    /// Whether it shows a single fit, in a lower row under the plots.
    bool inset = false;
    int chosen_fit = -1;         ///< If it shows one of `chosen_fits`: the index of that fit.
    bool has_data_rows = false;  ///< Whether such a fit shows single rows of a user's file.

    /// 0 if it shows the figure's own study, and otherwise the number of the study below that one.
    int study = 0;

    /// An empty frame with these words in it.
    static Panel saying(const std::string& words);
    /// The letter and the title, as in "(a) d = 10".
    [[nodiscard]] std::string heading() const;
    /// The point's position from 0 to 1 along both axes, moved to the edge if it lies outside.
    [[nodiscard]] Point clamped_place(const Point& point) const;
    /// The position of the annotation's text, from 0 to 1; none if the annotation lies outside the axes.
    [[nodiscard]] std::optional<Point> place_of(const Annotation& note) const;
    /// The middles of the tiles whose values lie above the colour bar, or below it.
    [[nodiscard]] std::vector<Point> tiles_beyond(bool above) const;
};

struct LegendEntry {
    std::string label;
    Mark::Kind kind;
    Stroke stroke;
    Owner owner;
};

/// Its texts are marked for typesetting, as core/base/text/maths.hpp explains.
struct Figure {
    std::string title;
    std::vector<Panel> panels;
    std::string legend_place = "below";
    /// Warnings and explanations for readers. They are printed on an exported figure.
    std::vector<std::string> notes;
    /// Why something that was asked for is missing. These are for the author, and stay off an exported figure.
    std::vector<std::string> author_notes;
    /// Copies of those notes, of either kind, that are about a fitted slope or exponent. These are useful without the
    /// picture too.
    std::vector<std::string> fitted;
    /// Whether it shows a single run, and not a summary of the study.
    bool of_one_run = false;

    /// Whether the panel with that index is the first of its row.
    [[nodiscard]] bool starts_row(std::size_t panel) const {
        return panel == 0 || panels[panel].row != panels[panel - 1].row;
    }
    [[nodiscard]] int rows() const;
    /// Whether it is one row of square panels. Such a figure needs a page of less height.
    [[nodiscard]] bool row_of_squares() const;
    /// One entry for each distinct label, results first.
    [[nodiscard]] std::vector<LegendEntry> legend() const;
};

/// How many panels stand side by side on a page of this shape.
int panel_columns(std::size_t panels, double width, double height);

}  // namespace descent
