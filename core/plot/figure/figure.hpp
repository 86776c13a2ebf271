// A figure as plain marks in the data's own units. The window and every export draw from it.
#pragma once

#include <cmath>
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
    bool settled = false;   ///< Its range was given, or is known beforehand.
    bool has_data = false;  ///< Otherwise its range is a placeholder.
    /// On a log axis whose values include 0: that is set apart, and all from it to `at` is drawn there.
    struct Zero {
        double at;
        double scale_resumes;
        bool operator==(const Zero&) const = default;
    };
    std::optional<Zero> zero;
    /// If not empty, its only ticks: one at each of 0, 1, 2, …
    std::vector<std::string> names;
    /// If the user's text has replaced `label`: the name of what the axis measures.
    std::string subject;

    /// 0 at the low end and 1 at the high one. On a log axis, what has no place lies at −∞.
    [[nodiscard]] double place(double value) const;
    [[nodiscard]] double value_at(double place) const;
    /// The value that is drawn midway between these two: on a log axis, their geometric mean.
    [[nodiscard]] double halfway(double from, double to) const { return value_at((place(from) + place(to)) / 2); }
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

/// Colour-blind-safe, and each with a dash of its own so that it survives greyscale.
Stroke series_stroke(int index);
constexpr int palette_size = 9;
/// Lengths of ink and gap in line widths; empty for a solid line.
const std::vector<double>& dash_pattern(int dash);

/// Where in the study some words come from, so that they can be edited where they stand.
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
    int curve = -1;               ///< The study's curve whose results these are.
    std::vector<Source> sources;  ///< For the dots of runs.
    double bar_width = 0.8;
    /// Hundreds of thin lines, which the window paints in one go.
    bool hairlines = false;
    /// The key of the quantity, if this is the line through a curve's results or a pinned copy of that line.
    std::string quantity;
    Owner owner;
    /// For a line of theory or a fitted slope that belongs to one curve alone: the index of that curve.
    int drawn_for = -1;
    /// Whether it is a level that results are compared with, such as the null risk, and is the same for all curves.
    bool baseline = false;
};

struct Annotation {
    /// The first three are in the order of mark_kinds(). An arrow runs from its text to `to`. A `letter` stands clear
    /// of its point: above it, unless the y of `to` is negative.
    enum class Kind { text, arrow, region, letter };
    Kind kind = Kind::text;
    Point at;
    Point to;
    std::string text;
    int index = -1;                    ///< Among the view's marks.
    std::vector<std::string> letters;  ///< In place of text.
    bool shaded = true;                ///< Otherwise a region has only its words.
};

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
    /// Unless 0, it is a picture of this height for its width: in grey, and without a colour bar.
    double picture_aspect = 0;

    /// Whether it shows the values of an overlay, and not the curve's own results.
    bool of_overlay = false;

    [[nodiscard]] Rgb colour_of(double value) const;
    /// Whether text on that tile must be dark.
    [[nodiscard]] bool light(double value) const { return scale.place(value) > 0.55; }
};

struct Panel {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Mark> marks;
    std::optional<HeatMap> heat;
    /// The plot of the view that it shows, and the keys of that plot's quantities.
    int plot = 0;
    std::vector<std::string> shows;
    /// Whether x is the sweep, so that the cursor belongs on it.
    bool follows_sweep = false;
    /// Both axes measure the same, so its frame is square where there is room.
    bool square = false;

    std::vector<Annotation> annotations;
    /// Where all are in row 0, the page's shape decides how they stand.
    int row = 0;
    /// What tells it from the plot's other rows, or from the other fits, whatever their order and labels.
    std::string subject;
    std::string letter;
    Owner title_owner;
    /// The panel below it, or to its left, has the same axis and labels it for both.
    bool shares_x = false;
    bool shares_y = false;
    /// It shows one fit under the curves, in a row of less height.
    bool inset = false;

    /// An empty frame with these words in it.
    static Panel saying(const std::string& words);
    /// Its letter and title.
    [[nodiscard]] std::string heading() const;
    [[nodiscard]] Point clamped_place(const Point& point) const;
    /// Where its words stand, from 0 to 1; empty if it lies outside the axes.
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

/// Its texts are marked, as core/text/maths.hpp explains.
struct Figure {
    std::string title;
    std::vector<Panel> panels;
    std::string legend_place = "below";
    /// Warnings for its readers, and what its marks mean.
    std::vector<std::string> notes;
    /// Why something that was asked for is missing. These are for the author, and stay off an exported figure.
    std::vector<std::string> asides;
    /// The notes and asides that are about a fitted slope or exponent, which are of use without the picture too.
    std::vector<std::string> fitted;
    /// It shows one run, and no summary of the study.
    bool of_one_run = false;

    [[nodiscard]] int rows() const;
    /// Then it needs less height than its width suggests.
    [[nodiscard]] bool row_of_squares() const;
    /// One entry for each distinct label, results first.
    [[nodiscard]] std::vector<LegendEntry> legend() const;
};

/// How many panels stand side by side on a page of this shape.
int panel_columns(std::size_t panels, double width, double height);

}  // namespace descent
