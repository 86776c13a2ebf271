// Sets marked text, mathematics included, as runs of glyphs. Lengths are the page's own, and y grows downwards.
#pragma once

#include <functional>

#include "core/plot/figure/figure.hpp"

namespace descent {

struct Type {
    int size = 13;
    bool bold = false;
    bool italic = false;

    [[nodiscard]] Type scaled(double factor) const {
        return {std::max(1, static_cast<int>(std::lround(size * factor))), bold, italic};
    }
    auto operator<=>(const Type&) const = default;
};

/// The width of plain text. Only the painter knows its fonts.
using Measure = std::function<double(const std::string& text, const Type& type)>;

/// Everything is placed from the left end of its baseline.
struct SetLine {
    struct Run {
        std::string text;
        Type type;
        Point at;
    };
    std::string source;  ///< Marked, for a program that sets it anew.
    double width = 0;
    double above = 0;
    double below = 0;
    std::vector<Run> runs;
    /// The strokes of fractions, roots and accents.
    std::vector<std::vector<Point>> rules;
};
SetLine set_line(const std::string& marked, const Type& type, const Measure& measure);

struct Block {
    Type type;
    std::vector<SetLine> lines;
    double width = 0;
    double height = 0;
    bool whole = true;
};
/// Broken into lines that keep within the width. If they are too many, the middle gives way, since labels mostly
/// differ at their ends.
Block set_block(const std::string& marked, const Type& type, double width, int most_lines, const Measure& measure);

/// The distance between baselines, in ems.
constexpr double line_pitch = 1.17;

}  // namespace descent
