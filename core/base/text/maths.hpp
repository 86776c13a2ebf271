// The everyday part of TeX, in users' titles and labels.
//
// A stretch that is to be typeset is set between two noncharacters as soon as it leaves the study. Such "marked" text
// can then be joined with any other, and a dollar sign in a column's name or a message never starts mathematics.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace descent {

struct Maths {
    /// The parts of `scripts` are base, lower and upper; of a `root`, its body and degree; of a `fence`, the two
    /// brackets around its body. One that is missing is an empty row.
    enum class Kind { row, symbol, space, scripts, fraction, root, accent, fence };
    enum class Face { upright, italic, bold };
    enum class Spacing { none, binary, relation, comma, function, opening };

    Kind kind = Kind::row;
    std::string text;  ///< As it is drawn. For an accent, the combining character.
    /// From our own tables, never from the user, and understood by both LaTeX and matplotlib.
    std::string tex;
    Face face = Face::upright;
    Spacing spacing = Spacing::none;
    double width = 0;  ///< Of a space, in ems.
    std::vector<Maths> parts;

    [[nodiscard]] bool empty() const { return kind == Kind::row && parts.empty(); }
};

/// A symbol, space or accent, by its command or by the character that it draws; null if there is none.
const Maths* maths_sign(const std::string& typed);
/// Every command of that table.
std::vector<std::string> maths_commands();

struct MarkedText {
    std::string text;
    /// Why a stretch between dollar signs stays text, and where; empty if none does.
    std::string fault;
};
MarkedText mark_maths(std::string_view typed);
/// For TeX of the program's own.
std::string marked_maths(std::string_view tex);

struct Stretch {
    std::string text;  ///< Of mathematics, still with its marks.
    std::optional<Maths> maths;
};
std::vector<Stretch> stretches_of(std::string_view marked);

/// With its dollar signs back.
std::string as_typed(std::string_view marked);
/// With the symbols drawn, for a place that takes only one line of plain text.
std::string as_plain(std::string_view marked);
/// Escaped, with only i, b, sub and sup for tags.
std::string as_html(std::string_view marked);
std::string as_tex(const Maths& maths);

}  // namespace descent
