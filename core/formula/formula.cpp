#include "core/formula/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "core/formula/formula_functions.hpp"
#include "core/formula/formula_names.hpp"

namespace descent {
namespace {

using Kind = Token::Kind;

/// Returns the number if the text is just a number, possibly in brackets.
std::optional<double> literal(std::string text) {
    std::erase_if(text, [](char letter) { return letter == '(' || letter == ')'; });
    return plain_number(text);
}

/// A recursive-descent parser with one method for each level of precedence. Each method returns its part of the formula
/// in muParser's syntax. Users' text never goes to muParser directly, because muParser reads 0,5 as 5, lets x=5 assign,
/// and has no implied products such as 2u.
class FormulaParser {
public:
    FormulaParser(std::string_view text, FormulaNames names)
        : tokens_(formula_tokens(text)), names_(std::move(names)) {}

    Formula read() {
        for (const Token& token : tokens_) {
            if (token.is("="))
                fail_at(token, "a formula cannot assign: give only the right-hand side, or compare with ==");
        }
        if (peek().kind == Kind::end) fail_at(peek(), "the formula is empty");
        out_.expression = conditional();
        if (peek().kind != Kind::end) unexpected();
        out_.coordinates = names_.coordinates();
        return std::move(out_);
    }

private:
    [[nodiscard]] const Token& peek() const { return tokens_[at_]; }
    const Token& take() { return tokens_[peek().kind == Kind::end ? at_ : at_++]; }
    bool accept(std::string_view symbol) {
        if (!peek().is(symbol)) return false;
        ++at_;
        return true;
    }

    [[nodiscard]] bool decimal_comma(std::size_t at) const {
        return at > 0 && tokens_[at].is(",") && tokens_[at - 1].kind == Kind::number &&
               tokens_[at + 1].kind == Kind::number && tokens_[at + 1].position == tokens_[at].position + 1;
    }

    [[noreturn]] void unexpected() const {
        const Token& token = peek();
        if (decimal_comma(at_)) fail_at(token, "this looks like a decimal comma: write 0.5, not 0,5");
        if (token.is(",")) fail_at(token, "a comma belongs only between a function's arguments");
        if (token.kind == Kind::end) fail_at(token, "the formula ends too early");
        if (token.kind == Kind::number) fail_at(token, "an operator is missing before this number");
        fail_at(token, "unexpected " + in_quotes(token.text));
    }

    void close(const Token& opening) {
        const char* closing = opening.is("(") ? ")" : opening.is("[") ? "]" : opening.is("{") ? "}" : "|";
        if (accept(closing)) return;
        if (peek().kind == Kind::end) fail_at(opening, "this " + in_quotes(opening.text) + " is never closed");
        unexpected();
    }

    struct NestingGuard {
        int& depth;
        ~NestingGuard() { --depth; }
    };

    /// Counts one level of nesting for as long as the result exists. Throws if the formula is nested too deeply.
    [[nodiscard]] NestingGuard deeper() {
        if (depth_ == deepest_formula)
            fail_at(peek(), fmt::format("a formula may nest at most {} levels deep", depth_));
        return {++depth_};
    }

    std::string conditional() {
        std::string condition = joined("||", [this] { return joined("&&", [this] { return comparison(); }); });
        if (!accept("?")) return condition;
        const NestingGuard level = deeper();
        const std::string yes = conditional();
        if (!accept(":")) fail_at(peek(), "'?' needs a ':' and a second value");
        return fmt::format("where({},{},{})", condition, yes, conditional());
    }

    /// Reads operands that are joined by && or by ||.
    template <typename Operand>
    std::string joined(const char* symbol, const Operand& operand) {
        std::string text = operand();
        while (accept(symbol)) text = fmt::format("({}!=0){}({}!=0)", text, symbol, operand());
        return text;
    }

    [[nodiscard]] bool at_comparison() const {
        return std::ranges::any_of(std::array{"<", ">", "<=", ">=", "==", "!="}, [&](auto* s) { return peek().is(s); });
    }

    std::string comparison() {
        std::string left = sum();
        if (!at_comparison()) return left;
        const std::string relation = take().text;
        const std::string right = sum();
        if (at_comparison()) fail_at(peek(), "comparisons cannot be chained: write (1<u)*(u<2)");
        note_term(fmt::format("({})-({})", left, right));
        return "(" + left + relation + right + ")";
    }

    /// Records an inner expression in Formula::terms.
    void note_term(std::string term) {
        if (!names_.inside_sum() && std::ranges::count(out_.terms, term) == 0) out_.terms.push_back(std::move(term));
    }

    std::string sum() {
        std::string text = product();
        const std::size_t first_length = text.size();
        while (peek().is("+") || peek().is("-")) {
            text += take().text;
            text += product();
        }
        if (depth_ > 0 && text.size() > first_length) note_term(text);
        return text;
    }

    [[nodiscard]] bool at_bracket() const { return peek().is("(") || peek().is("[") || peek().is("{"); }
    [[nodiscard]] bool at_function() const {
        return peek().kind == Kind::name && find_function(peek().text) != nullptr;
    }
    [[nodiscard]] bool at_implied_factor() const {
        return peek().kind == Kind::name || at_bracket() || (peek().is("|") && !inside_bars_);
    }

    std::string product() {
        std::string text = signed_power();
        for (bool divided = false;;) {
            if (peek().is("*") || peek().is("/")) {
                divided = peek().is("/");
                text += take().text;
                text += signed_power();
            } else if (accept("%")) {
                text = fmt::format("mod({},{})", text, signed_power());
                divided = true;
            } else if (at_implied_factor()) {
                if (divided) fail_at(peek(), "a/b c can be read two ways: write (a/b)*c or a/(b*c)");
                text += "*" + power();
            } else {
                return text;
            }
        }
    }

    std::string signed_power() {
        const NestingGuard level = deeper();
        if (accept("-")) return "(-" + signed_power() + ")";
        if (accept("+")) return signed_power();
        return power();
    }

    std::string power() {
        const bool constant = peek().kind == Kind::number || peek().text == "e";
        std::string base = primary();
        if (!accept("^")) return base;
        const std::string exponent = signed_power();
        if (constant && tokens_[at_ - 1].kind == Kind::number && peek().kind == Kind::name && !at_function())
            fail_at(peek(), "e^2u can be read two ways: write e^(2*u) or e^2*u");
        return "(" + base + "^" + exponent + ")";
    }

    std::string enclosed(bool bars) {
        const bool outer = std::exchange(inside_bars_, bars);
        std::string text = conditional();
        inside_bars_ = outer;
        return text;
    }

    std::string primary() {
        if (peek().kind == Kind::number) return take().text;
        if (at_function()) return call(take());
        if (peek().kind == Kind::name) {
            const Token& name = take();
            if (name.text != "sum") return names_.variable(name, peek(), out_);
            if (!at_bracket()) fail_at(name, "sum is written sum(xk/k), and adds its term for k = 1 … d");
            return names_.sum(name, [this] { return primary(); }, out_);
        }
        if (!at_bracket() && !peek().is("|")) unexpected();
        const Token& opening = take();
        const std::string inner = enclosed(opening.is("|"));
        close(opening);
        return (opening.is("|") ? "abs(" : "(") + inner + ")";
    }

    /// Reads an argument without brackets, such as the 2θ of sin 2θ. It reaches to the next operator or function.
    std::string bare_argument(const Token& name) {
        if (peek().kind == Kind::end || (peek().kind == Kind::symbol && !peek().is("|"))) {
            fail_at(name, fmt::format("{0} needs an argument, as in {0}(u)", name.text));
        }
        const NestingGuard level = deeper();
        std::string text = power();
        if (name.text == "sqrt") {
            if (peek().kind == Kind::name && !at_function())
                fail_at(peek(), "it is unclear how far the square root extends: use brackets, as in sqrt(2*u)");
            return text;
        }
        while (peek().kind == Kind::name && !at_function()) text += "*" + power();
        const bool more = peek().is("*") && find_function(tokens_[at_ + 1].text) == nullptr;
        if (peek().is("/") || at_bracket() || more) {
            fail_at(peek(),
                    fmt::format("it is unclear how far the argument of {0} extends: use brackets, as in {0}(u/2)",
                                name.text));
        }
        return text;
    }

    std::vector<std::string> arguments(const Token& name, const FormulaFunction& function) {
        if (!at_bracket()) return {bare_argument(name)};
        const Token& opening = take();
        std::vector<std::string> found = {enclosed(false)};
        while (peek().is(",")) {
            if (std::ssize(found) == function.most_arguments && decimal_comma(at_)) unexpected();
            take();
            found.push_back(enclosed(false));
        }
        close(opening);
        return found;
    }

    std::string call(const Token& name) {
        const FormulaFunction& function = *find_function(name.text);
        std::string exponent;
        if (accept("^")) {
            if (peek().kind != Kind::number && !at_bracket() && !peek().is("-")) unexpected();
            const NestingGuard level = deeper();
            exponent = peek().is("-") ? "-1" : primary();
            if (literal(exponent).value_or(-1) < 0) {
                fail_at(name, fmt::format("{0}^-1 can be read two ways: write 1/{0}(u), or use the inverse function, "
                                          "such as asin for sin",
                                          name.text));
            }
        }
        const std::vector<std::string> given = arguments(name, function);
        if (std::ssize(given) < function.least_arguments || std::ssize(given) > function.most_arguments) {
            fail_at(name, fmt::format("{} is written {}", name.text, function.usage));
        }
        if (function.name == "pwl") check_knots(name, given);
        for (std::size_t k = 1; function.knot_stride > 0 && k < given.size(); k += function.knot_stride)
            note_term(fmt::format("({})-({})", given[0], given[k]));
        if (!literal(given[0])) note_term(given[0]);
        if (function.name == "hermite" || function.name == "harmonic") check_degree(name, given[0]);
        const std::string dimension = function.name == "harmonic" ? "," + names_.dimension(name) : "";
        const std::string text = fmt::format("{}({}{})", function.name, descent::joined(given, ","), dimension);
        return exponent.empty() ? text : "(" + text + "^" + exponent + ")";
    }

    static void check_knots(const Token& name, const std::vector<std::string>& given) {
        if (given.size() % 2 == 0) fail_at(name, "pwl needs u and then pairs: pwl(u, x0,y0, x1,y1, …)");
        for (std::size_t k = 3; k < given.size(); k += 2) {
            const auto before = literal(given[k - 2]);
            const auto after = literal(given[k]);
            if (before && after && *after < *before)
                fail_at(name, "the points of pwl must go from left to right, by rising x");
        }
    }

    static void check_degree(const Token& name, const std::string& text) {
        const double degree = literal(text).value_or(-1);
        if (degree < 0 || degree > highest_formula_degree || degree != std::floor(degree)) {
            fail_at(name, fmt::format("the first argument of {} is its degree, a whole number from 0 to {}", name.text,
                                      highest_formula_degree));
        }
    }

    std::vector<Token> tokens_;
    FormulaNames names_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool inside_bars_ = false;
    Formula out_;
};

}  // namespace

Formula read_formula(std::string_view text, const InputSpace& space, bool given_as_g) {
    return FormulaParser(text, {space, given_as_g}).read();
}

Formula read_link(std::string_view text, const std::vector<std::string>& settings) {
    return FormulaParser(text, FormulaNames(settings)).read();
}

}  // namespace descent
