#include "core/base/text/maths.hpp"

#include <fmt/format.h>

#include <map>

#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

// Unicode noncharacters that enclose a formula in marked text. Each takes 3 bytes in UTF-8.
constexpr std::string_view maths_start = "\uFDD0";
constexpr std::string_view maths_end = "\uFDD1";
constexpr int deepest_maths = 8;

struct MathsError {
    std::size_t at;
    std::string reason;
};

/// Returns UTF-8, with U+FFFD in place of invalid characters.
std::string encoded(std::u32string_view codes) {
    std::string out;
    for (const char32_t code : codes) out += as_utf8(code == not_a_character ? U'\uFFFD' : code);
    return out;
}

/// A recursive-descent parser for the TeX between two dollar signs. Throws MathsError.
///
/// Its methods pass on `alphabet`, the font command in force (such as "\mathbf", or empty), and the nesting `depth`.
class MathsReader {
public:
    explicit MathsReader(std::u32string_view tex) : tex_(tex) {}

    Maths whole() {
        Maths out = row({}, 0);
        if (at_ < tex_.size()) fail(in_quotes(peek()) + " has no opening bracket to match");
        if (out.empty()) fail("there is nothing between the dollar signs");
        return out;
    }

private:
    [[noreturn]] void fail(const std::string& reason) const { throw MathsError{at_, reason}; }

    /// Returns the next character or command without consuming it, or an empty string at the end.
    std::string peek(bool keep_space = false) {
        while (!keep_space && at_ < tex_.size() && tex_[at_] <= U' ') ++at_;
        end_ = std::min(at_ + (at_ < tex_.size() && tex_[at_] == U'\\' ? 2 : 1), tex_.size());
        while (end_ >= at_ + 2 && end_ < tex_.size() && is_ascii_letter(tex_[end_ - 1]) && is_ascii_letter(tex_[end_]))
            ++end_;
        return encoded(tex_.substr(at_, end_ - at_));
    }

    bool accept(std::string_view wanted) {
        const bool found = peek() == wanted;
        if (found) at_ = end_;
        return found;
    }

    Maths row(const std::string& alphabet, int depth, std::string_view until = "}") {
        Maths out;
        const bool words = alphabet == "\\text";
        for (std::string next = peek(words); !next.empty() && next != until && next != "}" && next != "\\right";
             next = peek(words)) {
            if (next == " ") {
                out.parts.push_back(*maths_sign("\\ "));
                ++at_;
            } else if (next == "^" || next == "_") {
                add_script(out, next == "^" ? 2 : 1, alphabet, depth);
            } else {
                out.parts.push_back(item(alphabet, depth));
            }
        }
        return out;
    }

    /// Attaches a subscript (place 1) or a superscript (place 2) to the last item of the row.
    void add_script(Maths& to, std::size_t place, const std::string& alphabet, int depth) {
        if (to.parts.empty()) to.parts.emplace_back();
        Maths& last = to.parts.back();
        if (last.kind != Maths::Kind::scripts)
            last = {.kind = Maths::Kind::scripts, .spacing = last.spacing, .parts = {last, {}, {}}};
        if (!last.parts[place].empty()) fail("a second " + peek() + " needs braces around the first");
        ++at_;
        last.parts[place] = argument(alphabet, depth);
    }

    Maths argument(const std::string& alphabet, int depth) {
        if (const std::string next = peek(); next.empty() || next == "}") fail("an argument is missing");
        Maths out = item(alphabet, depth + (peek() == "{" ? 0 : 1));
        if (out.empty()) fail("an argument is empty");
        return out;
    }

    static Maths letter(char32_t code, const std::string& alphabet) {
        Maths out{Maths::Kind::symbol, as_utf8(code), as_utf8(code)};
        const bool capital = code >= U'A' && code <= U'Z';
        if (alphabet == "\\mathbb" && code == U'1') return {Maths::Kind::symbol, "𝟙", "\\mathbf{1}"};
        if (alphabet == "\\mathbb" && capital) {
            out.text = as_utf8(U"𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ"[code - U'A']);
        } else if (alphabet == "\\mathbf") {
            out.face = Maths::Face::bold;
        } else if (alphabet != "\\mathrm" && alphabet != "\\text") {
            out.face = is_ascii_letter(code) ? Maths::Face::italic : Maths::Face::upright;
            if (alphabet != "\\mathcal" || !capital) return out;
        }
        out.tex = (alphabet == "\\text" ? "\\mathrm" : alphabet) + "{" + out.tex + "}";
        return out;
    }

    Maths bracket() {
        const std::string typed = peek();
        const Maths* sign = maths_sign(typed);
        if (sign == nullptr || std::string_view("()[]{}|‖⟨⟩⌊⌋⌈⌉.").find(sign->text) == std::string_view::npos)
            fail("a bracket must follow \\left and \\right");
        at_ = end_;
        return {Maths::Kind::symbol, typed == "." ? "" : sign->text, sign->tex};
    }

    Maths enclosed(const std::string& alphabet, int depth, const char* opening, const char* closing) {
        const std::size_t start = at_ - std::string_view(opening).size();
        Maths out = row(alphabet, depth + 1, closing);
        if (!accept(closing)) throw MathsError{start, fmt::format("this {} has no matching {}", opening, closing)};
        return out;
    }

    Maths item(const std::string& alphabet, int depth) {
        static const std::map<std::string, std::string> alphabets = {
            {"\\mathrm", "\\mathrm"}, {"\\operatorname", "\\mathrm"}, {"\\text", "\\text"},
            {"\\textrm", "\\text"},   {"\\mathbf", "\\mathbf"},       {"\\mathit", ""},
            {"\\mathbb", "\\mathbb"}, {"\\mathcal", "\\mathcal"}};
        if (depth > deepest_maths) fail(fmt::format("it is nested more than {} deep", deepest_maths));
        const std::string typed = peek();
        if (is_ascii_letter(tex_[at_]) || is_ascii_digit(tex_[at_])) return letter(tex_[at_++], alphabet);
        if (accept("{")) return enclosed(alphabet, depth, "{", "}");
        if (alphabets.contains(typed) && accept(typed)) return argument(alphabets.at(typed), depth);
        if (accept("\\frac") || accept("\\tfrac") || accept("\\dfrac"))
            return {.kind = Maths::Kind::fraction, .parts = {argument(alphabet, depth), argument(alphabet, depth)}};
        if (accept("\\sqrt")) {
            const Maths degree = accept("[") ? enclosed(alphabet, depth, "[", "]") : Maths{};
            return {.kind = Maths::Kind::root, .parts = {argument(alphabet, depth), degree}};
        }
        if (const std::size_t start = at_; accept("\\left")) {
            const Maths left = bracket();
            const Maths body = row(alphabet, depth + 1);
            if (!accept("\\right")) throw MathsError{start, "this \\left has no matching \\right"};
            if (body.empty()) fail("there is nothing between the brackets");
            return {.kind = Maths::Kind::fence, .parts = {left, body, bracket()}};
        }
        const Maths* sign = maths_sign(typed);
        if (sign == nullptr) {
            fail(in_quotes(typed) + " is not among the supported TeX commands and symbols." +
                 (typed.size() > 3 ? did_you_mean(typed, maths_commands()) : ""));
        }
        at_ = end_;
        Maths out = *sign;
        if (out.kind == Maths::Kind::accent) out.parts = {argument(alphabet, depth)};
        return out;
    }

    std::u32string_view tex_;
    std::size_t at_ = 0;
    std::size_t end_ = 0;  ///< Where the token that peek() last returned ends.
};

/// Returns the position of the dollar sign that closes the one at `start`, or npos. Prices, as in "$5 or $10", do not
/// count as a pair.
std::size_t closing_dollar(const std::u32string& codes, std::size_t start) {
    for (std::size_t k = start + 1; k < codes.size(); k += codes[k] == U'\\' ? 2 : 1) {
        if (codes[k] != U'$') continue;
        const bool price = is_ascii_digit(codes[start + 1]) && k + 1 < codes.size() && is_ascii_digit(codes[k + 1]);
        return price ? std::u32string::npos : k;
    }
    return std::u32string::npos;
}

std::optional<Maths> parsed_if_valid(std::string_view tex) {
    try {
        return MathsReader(code_points(tex)).whole();
    } catch (const MathsError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string marked_maths(std::string_view tex) {
    return fmt::format("{}{}{}", maths_start, tex, maths_end);
}

MarkedText mark_maths(std::string_view typed) {
    const std::u32string codes = code_points(typed);
    const std::u32string_view all = codes;
    MarkedText out;
    const auto complain = [&](std::size_t at, const std::string& reason) {
        if (out.fault.empty()) out.fault = fmt::format("at character {}, {}", at + 1, with_full_stop(reason));
    };
    for (std::size_t k = 0; k < codes.size(); ++k) {
        const std::size_t end = codes[k] == U'$' ? closing_dollar(codes, k) : std::u32string::npos;
        if (end == std::u32string::npos) {
            if (codes[k] == U'$' && k + 1 < codes.size() && (is_ascii_letter(codes[k + 1]) || codes[k + 1] == U'\\'))
                complain(k, "this $ is never closed; \\$ gives a dollar sign");
            if (all.substr(k, 2) == U"\\$") ++k;
            out.text += encoded(all.substr(k, 1));
            continue;
        }
        const std::u32string_view tex = all.substr(k + 1, end - k - 1);
        try {
            MathsReader(tex).whole();
            out.text += marked_maths(encoded(tex));
        } catch (const MathsError& fault) {
            complain(k + 1 + fault.at, fault.reason);
            out.text += "$" + encoded(tex) + "$";
        }
        k = end;
    }
    return out;
}

std::vector<TextSegment> segments_of(std::string_view marked) {
    std::vector<TextSegment> out;
    const auto add_words = [&](std::string_view words) {
        std::string text(words);
        for (const std::string_view mark : {maths_start, maths_end}) {
            for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark)) text.erase(at, 3);
        }
        if (!text.empty()) out.push_back({text});
    };
    while (!marked.empty()) {
        const std::size_t end = marked.find(maths_end);
        const std::size_t start = marked.rfind(maths_start, end);
        if (end == std::string_view::npos) break;
        std::optional<Maths> maths;
        if (start != std::string_view::npos) maths = parsed_if_valid(marked.substr(start + 3, end - start - 3));
        add_words(marked.substr(0, maths ? start : end));
        if (maths) out.push_back({std::string(marked.substr(start, end + 3 - start)), std::move(maths)});
        marked.remove_prefix(end + 3);
    }
    add_words(marked);
    return out;
}

std::string as_typed(std::string_view marked) {
    std::string out;
    for (const auto& [text, maths] : segments_of(marked))
        out += maths ? "$" + text.substr(3, text.size() - 6) + "$" : text;
    return out;
}

}  // namespace descent
