#include "core/formula/formula_tokens.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/base/text/value.hpp"

namespace descent {
namespace {

using Kind = Token::Kind;

bool among(char32_t code, std::u32string_view set) {
    return set.find(code) != std::u32string_view::npos;
}

/// Maps letters and digits of a maths font, as pasted from a PDF, and full-width ones to their plain forms.
char32_t plain_letter(char32_t code) {
    if (code >= 0x1D400 && code <= 0x1D6A3) return U'a' + (code - 0x1D400) % 26;
    if (code >= 0x1D7CE && code <= 0x1D7FF) return U'0' + (code - 0x1D7CE) % 10;
    if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFEE0;
    if (among(code, U"𝜃𝜗ϑΘ")) return U'θ';
    if (code == U'𝜋') return U'π';
    if (code == U'𝛿') return U'δ';
    return code == U'ℎ' ? U'h' : code;
}

std::u32string characters_of(std::string_view text) {
    // A character takes at most four bytes, so this prefix is enough to show whether the formula is too long.
    std::u32string out = code_points(text.substr(0, 4 * (longest_formula + 1)));
    for (int position = 0; position < std::ssize(out); ++position) {
        if (out[position] == not_a_character || out[position] == 0)
            throw FormulaError("the text is not valid UTF-8", position, 1);
        if (position == longest_formula) {
            throw FormulaError(fmt::format("a formula may have at most {} characters", longest_formula), position, 1);
        }
    }
    return out;
}

bool is_letter(char32_t code) {
    return is_ascii_letter(code) || code == U'_';
}
bool is_space(char32_t code) {
    return among(code, U" \t\r\n\u00A0\u202F\u205F\u3000\uFEFF\u2061\u2062$") || (code >= 0x2000 && code <= 0x200B);
}

constexpr std::u32string_view subscripts = U"₀₁₂₃₄₅₆₇₈₉";
constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

class Scanner {
public:
    explicit Scanner(std::string_view text) : characters_(characters_of(text)) {}

    std::vector<Token> scan() {
        while (peek() != 0) {
            start_ = at_;
            if (is_space(peek()) || (peek() == U'\\' && is_letter(peek(1)))) {
                ++at_;
            } else if (is_ascii_digit(peek()) || (peek() == U'.' && is_ascii_digit(peek(1)))) {
                number();
            } else if (is_letter(peek())) {
                name();
            } else if (among(peek(), superscripts) || peek() == U'⁻') {
                superscript();
            } else {
                symbol();
            }
        }
        tokens_.push_back({Kind::end, "", at_, 1});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] char32_t peek(int ahead = 0) const {
        return at_ + ahead < std::ssize(characters_) ? plain_letter(characters_[at_ + ahead]) : 0;
    }
    char take() { return static_cast<char>(plain_letter(characters_[at_++])); }
    /// Takes a raised or lowered digit, one of `digits`, and returns the plain one.
    char take_digit(std::u32string_view digits) { return static_cast<char>('0' + digits.find(characters_[at_++])); }
    void add(Kind kind, std::string text) { tokens_.push_back({kind, std::move(text), start_, at_ - start_}); }
    [[noreturn]] void fail(const std::string& cause) const { throw FormulaError(cause, start_, at_ - start_); }

    void number() {
        std::string text;
        while (is_ascii_digit(peek()) || peek() == U'.') text += take();
        const bool sign = among(peek(1), U"+-−");
        if (among(peek(), U"eE") && is_ascii_digit(peek(sign ? 2 : 1))) {
            text += sign && peek(1) != U'+' ? "e-" : "e";
            at_ += sign ? 2 : 1;
            while (is_ascii_digit(peek())) text += take();
        }
        const auto value = plain_number(text);
        if (!value) fail(in_quotes(text) + " is not a valid number, or is out of range");
        add(Kind::number, number_text(*value));
    }

    void name() {
        std::string text;
        while (is_letter(peek()) || is_ascii_digit(peek()) || among(peek(), subscripts)) {
            // A coordinate ends with its digits, so that x1x2 is a product.
            if (is_letter(peek()) && text.size() > 1 && lower_case(text)[0] == 'x' && is_ascii_digit(text.back()))
                break;
            text += among(peek(), subscripts) ? take_digit(subscripts) : take();
        }
        text = lower_case(text);
        static const std::set<std::string> modules = {"np", "numpy", "math", "jnp", "torch", "scipy", "special"};
        if (peek() == U'.' && modules.contains(text)) {
            ++at_;
            return;
        }
        if (text == "x_" && peek() == U'{') {
            for (++at_; is_ascii_digit(peek()) || among(peek(), U"kd");) text += take();
            if (peek() == U'}') ++at_;
        }
        if (text.starts_with("x_")) text.erase(1, 1);
        static const std::map<std::string, std::string> operators = {
            {"cdot", "*"}, {"times", "*"}, {"and", "&&"}, {"or", "||"}};
        if (operators.contains(text)) return add(Kind::symbol, operators.at(text));
        if (text != "left" && text != "right") add(Kind::name, text);
    }

    void superscript() {
        const bool negative = peek() == U'⁻';
        if (negative) ++at_;
        std::string digits;
        while (among(peek(), superscripts)) digits += take_digit(superscripts);
        if (digits.empty() || digits.size() > 9) fail("a superscript exponent needs one to nine digits");
        add(Kind::symbol, "^");
        add(Kind::symbol, "(");
        if (negative) add(Kind::symbol, "-");
        add(Kind::number, digits);
        add(Kind::symbol, ")");
    }

    void symbol() {
        static const std::map<std::u32string, std::string> pairs = {{U"**", "^"},  {U"<=", "<="}, {U">=", ">="},
                                                                    {U"==", "=="}, {U"!=", "!="}, {U"&&", "&&"}};
        static const std::map<char32_t, std::string> names = {{U'θ', "theta"}, {U'π', "pi"},  {U'δ', "delta"},
                                                              {U'√', "sqrt"},  {U'Σ', "sum"}, {U'∑', "sum"}};
        static const std::map<char32_t, std::string> fractions = {
            {U'½', "0.5"}, {U'¼', "0.25"}, {U'¾', "0.75"}, {U'⅓', "(1/3)"}, {U'⅔', "(2/3)"}};
        static const std::map<std::u32string, std::string> variants = {{U"−–—‐‑", "-"}, {U"×·⋅∗∙", "*"}, {U"÷∕⁄", "/"},
                                                                       {U"ˆ", "^"},     {U"∣│", "|"},    {U"≤", "<="},
                                                                       {U"≥", ">="},    {U"≠", "!="},    {U"&", "&&"}};
        const char32_t code = peek();
        if (const auto pair = pairs.find({code, peek(1)}); pair != pairs.end()) {
            at_ += 2;
            return add(Kind::symbol, pair->second);
        }
        ++at_;
        if (names.contains(code)) return add(Kind::name, names.at(code));
        if (fractions.contains(code)) return add(Kind::number, fractions.at(code));
        if (among(code, U"+-*/^%()[]{},<>=?:|")) return add(Kind::symbol, std::string(1, static_cast<char>(code)));
        for (const auto& [set, plain] : variants) {
            if (among(code, set)) return add(Kind::symbol, plain);
        }
        fail(in_quotes(as_utf8(characters_[start_])) + " has no meaning in a formula");
    }

    std::u32string characters_;  ///< As typed.
    std::vector<Token> tokens_;
    int at_ = 0;
    int start_ = 0;
};

}  // namespace

FormulaError::FormulaError(const std::string& reason, int at, int characters)
    : InputError(fmt::format("truth, at character {}: {}", at + 1, reason)),
      cause(reason),
      position(at),
      length(characters) {}

std::vector<Token> formula_tokens(std::string_view text) {
    return Scanner(text).scan();
}

}  // namespace descent
