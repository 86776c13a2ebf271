// Text for pdflatex.
#include <fmt/format.h>

#include <map>

#include "core/base/text/maths.hpp"
#include "core/base/text/unicode.hpp"
#include "core/plot/scripts/scripts.hpp"

namespace descent {
namespace {

const std::map<char32_t, std::string> tex_symbols = [] {
    std::map<char32_t, std::string> out = {{U'\\', "\\textbackslash{}"},
                                           {U'^', "\\textasciicircum{}"},
                                           {U'~', "\\textasciitilde{}"},
                                           {U'<', "\\textless{}"},
                                           {U'>', "\\textgreater{}"},
                                           {U'|', "\\textbar{}"},
                                           {U'"', "\\textquotedbl{}"},
                                           {U'`', "\\textasciigrave{}"},
                                           {U'-', "-{}"},
                                           {U'…', "\\dots{}"},
                                           {U'–', "--"},
                                           {U'—', "---"},
                                           {U'‘', "`"},
                                           {U'’', "'"},
                                           {U'“', "``"},
                                           {U'”', "''"},
                                           {U'\u0304', "\\llap{\\={}}"}};
    for (const char special : std::string_view("#$%&_{}")) out[special] = {'\\', special};
    // Signs that the table of maths_sign lacks, or spells in another way.
    const std::map<char32_t, std::string> maths = {
        {U'×', "\\times"}, {U'÷', "\\div"}, {U'·', "\\cdot"}, {U'±', "\\pm"}, {U'→', "\\to"},
        {U'≤', "\\le"},    {U'≥', "\\ge"},  {U'√', "\\surd"}, {U'‖', "\\|"},  {U'′', "'"},
        {U'ᵀ', "^T"},      {U'ᵏ', "^k"},    {U'⁻', "^-"},     {U'ο', "o"}};
    for (const auto& [code, text] : maths) out[code] = "${" + text + "}$";
    for (int digit = 0; digit < 10; ++digit) {
        out[U"⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]] = fmt::format("$^{}$", digit);
        out[U'₀' + digit] = fmt::format("$_{}$", digit);
    }
    return out;
}();

/// Whether pdflatex accepts the character unescaped, with the T1 and TS1 font encodings.
bool known_to_latex(char32_t code) {
    constexpr std::u32string_view missing_letters = U"ĦħĸĿŀŉŦŧſ";
    constexpr std::u32string_view others = U"ȘșȚț€‰†‡•™„‚‹›℃№\u2126";
    return code < 0x7F || (code > 0xA0 && code < 0x180 && missing_letters.find(code) == std::u32string_view::npos) ||
           others.find(code) != std::u32string_view::npos;
}

std::string tex_character(char32_t code) {
    if (code == not_a_character) return {};
    if (const auto symbol = tex_symbols.find(code); symbol != tex_symbols.end()) return symbol->second;
    if (code <= U' ' || code == 0xA0) return " ";
    if (known_to_latex(code)) return as_utf8(code);
    if (const Maths* sign = maths_sign(as_utf8(code)))
        return code >= U'α' && code <= U'ω' ? "$" + sign->tex + "$" : "${" + sign->tex + "}$";
    return fmt::format("[U+{:04X}]", static_cast<std::uint32_t>(code));
}

}  // namespace

std::string tex_text(const std::string& marked) {
    std::string out;
    for (const auto& [text, maths] : segments_of(marked)) {
        if (maths) out += "$" + as_tex(*maths) + "$";
        for (const char32_t code : code_points(maths ? "" : text)) out += tex_character(code);
    }
    return out;
}

}  // namespace descent
