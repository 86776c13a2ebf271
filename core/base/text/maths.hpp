// Parses the common subset of TeX that users may write between dollar signs in titles and labels.
//
// As soon as a title leaves the study, mark_maths replaces the dollar signs around each valid formula by two Unicode
// noncharacters. The result is called "marked" text. It can be joined with any other text, and a dollar sign in a
// column's name or in a message never starts a formula.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace descent {

/// A node of a parsed formula.
struct Maths {
    /// What `parts` holds: for `scripts` the base, subscript and superscript; for a `root` the body and degree; for a
    /// `fence` the left bracket, body and right bracket. A missing part is an empty row.
    enum class Kind { row, symbol, space, scripts, fraction, root, accent, fence };
    enum class Face { upright, italic, bold };
    enum class Spacing { none, binary, relation, comma, function, opening };

    Kind kind = Kind::row;
    std::string text;  ///< The characters that are drawn. For an accent, the combining character.
    /// TeX that both LaTeX and matplotlib understand. It comes from our own tables, never from the user.
    std::string tex;
    Face face = Face::upright;
    Spacing spacing = Spacing::none;
    double width = 0;  ///< The width of a space, in ems.
    std::vector<Maths> parts;

    [[nodiscard]] bool empty() const { return kind == Kind::row && parts.empty(); }
};

/// Looks up a symbol, space or accent by its command ("\alpha") or its character ("α"). Returns null if it is unknown.
const Maths* maths_sign(const std::string& typed);
/// Returns all commands that maths_sign knows.
std::vector<std::string> maths_commands();

struct MarkedText {
    std::string text;
    /// Where and why the first invalid formula was left as plain text. Empty if all formulas are valid.
    std::string fault;
};
/// Turns text as the user typed it, with formulas between dollar signs, into marked text.
MarkedText mark_maths(std::string_view typed);
/// Returns a formula that the program itself wrote as marked text.
std::string marked_maths(std::string_view tex);

/// A piece of marked text: either plain text, or one formula with its parse tree.
struct TextSegment {
    std::string text;  ///< For a formula, it includes the two marks.
    std::optional<Maths> maths;
};
std::vector<TextSegment> segments_of(std::string_view marked);

/// Returns the text with dollar signs in place of the marks.
std::string as_typed(std::string_view marked);
/// Returns one line of plain text, with Unicode symbols for the commands: \alpha^2 becomes α^2.
std::string as_plain(std::string_view marked);
/// Returns escaped HTML, whose only tags are i, b, sub and sup.
std::string as_html(std::string_view marked);
std::string as_tex(const Maths& maths);

}  // namespace descent
