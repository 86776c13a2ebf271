// Typesets marked text (see maths.hpp), including its formulas, as runs of glyphs. Lengths are in the page's units, and
// y grows downwards.
#pragma once

#include <functional>

#include "core/plot/figure/figure.hpp"

namespace descent {

/// A font's size and style.
struct Type {
    int size = 13;
    bool bold = false;
    bool italic = false;

    [[nodiscard]] Type scaled(double factor) const {
        return {std::max(1, static_cast<int>(std::lround(size * factor))), bold, italic};
    }
    auto operator<=>(const Type&) const = default;
};

/// Returns the width of plain text. The caller supplies this function, since only the painter knows the fonts.
using Measure = std::function<double(const std::string& text, const Type& type)>;

/// One typeset line. Positions are relative to the left end of its baseline.
struct TypesetLine {
    struct Run {
        std::string text;
        Type type;
        Point at;
    };
    std::string source;  ///< The marked text, for a script that typesets it again.
    double width = 0;
    /// How far the line reaches above its baseline.
    double above = 0;
    double below = 0;
    std::vector<Run> runs;
    /// The strokes of fractions, roots and accents.
    std::vector<std::vector<Point>> rules;
};
TypesetLine set_line(const std::string& marked, const Type& type, const Measure& measure);

struct Block {
    Type type;
    std::vector<TypesetLine> lines;
    double width = 0;
    double height = 0;
    /// False if the text had to be shortened.
    bool whole = true;
};
/// Breaks the text into lines that fit the width. If that takes more than `most_lines`, the middle of the text is
/// replaced by "…", since labels mostly differ at their ends.
Block set_block(const std::string& marked, const Type& type, double width, int most_lines, const Measure& measure);

/// The distance between baselines, in ems.
constexpr double line_pitch = 1.17;

}  // namespace descent
