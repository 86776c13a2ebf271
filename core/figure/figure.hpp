// A figure as plain marks in the data's own units. The window and every export draw from it.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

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
    /// On a log axis whose values include 0: that is set apart, and drawn as if it were `at`.
    struct Zero {
        double at;
        double scale_resumes;
    };
    std::optional<Zero> zero;
    /// If not empty, its only ticks: one at each of 0, 1, 2, …
    std::vector<std::string> names;

    /// 0 at the low end and 1 at the high one. On a log axis, what has no place lies at −∞.
    [[nodiscard]] double place(double value) const;
    [[nodiscard]] double value_at(double place) const;
};

/// Two colours that follow the theme; any other is #rrggbb.
inline const std::string ink = "ink";
inline const std::string muted = "muted";

struct Stroke {
    std::string colour = ink;
    int dash = 0;
    double width = 1;  ///< In units of a curve's line.
    double opacity = 1;
    bool operator==(const Stroke&) const = default;
};

/// Colour-blind-safe, and each with a dash of its own so that it survives greyscale.
Stroke series_stroke(int index);
/// Lengths of ink and gap in line widths; empty for a solid line.
const std::vector<double>& dash_pattern(int dash);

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

    /// Red, green and blue from 0 to 255.
    [[nodiscard]] std::array<int, 3> colour_of(double value) const;
    /// Whether text on that tile must be dark.
    [[nodiscard]] bool light(double value) const { return scale.place(value) > 0.55; }
};
/// Viridis, as red, green and blue from 0 to 255.
std::array<int, 3> heat_colour(double place);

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

    /// The middles of the tiles whose values lie above the colour bar, or below it.
    [[nodiscard]] std::vector<Point> tiles_beyond(bool above) const;
};

struct LegendEntry {
    std::string label;
    Mark::Kind kind;
    Stroke stroke;
};

struct Figure {
    std::string title;
    std::vector<Panel> panels;
    std::string legend_place = "below";
    /// Warnings for its readers, and what its marks mean.
    std::vector<std::string> notes;
    /// Why something that was asked for is missing. These are for the author, and stay off an exported figure.
    std::vector<std::string> asides;
    /// It shows one run, and no summary of the study.
    bool of_one_run = false;

    /// One entry for each distinct label, results first.
    [[nodiscard]] std::vector<LegendEntry> legend() const;
};

/// How many panels stand side by side on a page of this shape.
int panel_columns(std::size_t panels, double width, double height);

}  // namespace descent
