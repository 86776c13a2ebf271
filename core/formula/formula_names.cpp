#include "core/formula/formula_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "core/formula/evaluator.hpp"
#include "core/formula/formula_functions.hpp"

namespace descent {

std::string FormulaNames::coordinate(int number, Formula& out) {
    coordinates_.insert(number - 1);
    out.names_coordinates = true;
    ++varying_names_;
    return fmt::format("x{}", number);
}

std::string FormulaNames::setting(const Token& name, Formula& out) const {
    if (std::ranges::count(*settings_, name.text) == 0) {
        fail_at(name, in_quotes(name.text) + " is not a numeric setting." + did_you_mean(name.text, *settings_));
    }
    if (std::ranges::count(out.settings, name.text) == 0) out.settings.push_back(name.text);
    return name.text;
}

std::string FormulaNames::dimension(const Token& name) const {
    if (settings_ != nullptr) fail_at(name, name.text + " can be used only in the formula of the truth");
    if (space_.d < 2 && name.text != "d") fail_at(name, name.text + " needs d of at least 2");
    return std::to_string(space_.d);
}

std::string FormulaNames::variable(const Token& name, const Token& next, Formula& out) {
    const std::string& text = name.text;
    if (text == "pi" || text == "e") return text;
    if (settings_ != nullptr) return setting(name, out);
    if (text == "d") return dimension(name);
    if (text == "u") return coordinate(1, out);
    if (text == "xd") return coordinate(space_.d, out);
    if (text == "k" || text == "xk") {
        if (!inside_sum()) fail_at(name, text + " can be used only inside sum(…), as in sum(xk/k)");
        if (text == "xk") ++varying_names_;
        return text;
    }
    if (text == "x") {
        if (inside_sum()) fail_at(name, "inside sum(…), write xk for coordinate k, or x1 for the first");
        if (next.is("[")) fail_at(name, "write the coordinates as x1, x2, …, counting from 1");
        if (space_.circle()) fail_at(name, "on the circle, write theta for the angle or u for the first coordinate");
        return coordinate(1, out);
    }
    if (text == "theta") {
        if (!space_.circle()) fail_at(name, "theta exists only on the circle (sphere inputs with d = 2); use u");
        out.uses_theta = true;
        for (const int number : {1, 2}) coordinate(number, out);
        return text;
    }
    if (text == "delta") {
        if (!given_as_g_)
            fail_at(name, "delta (a point mass) can be used only when the formula gives g: set truth_as to g");
        out.uses_delta = true;
        ++varying_names_;
        return text;
    }
    if (text.size() > 1 && text[0] == 'x' && text.find_first_not_of("0123456789", 1) == std::string::npos) {
        const double number = plain_number(text.substr(1)).value_or(0);
        if (number < 1 || number > space_.d) {
            fail_at(name, fmt::format("there is no {}: with d = {} the coordinates are x1 to x{}", in_quotes(text),
                                      space_.d, space_.d));
        }
        return coordinate(static_cast<int>(number), out);
    }
    std::vector<std::string> known = {"u", "theta", "pi", "sum"};
    for (const FormulaFunction& function : formula_functions()) known.push_back(function.name);
    fail_at(name, "unknown name " + in_quotes(text) + "." + did_you_mean(text, known));
}

// A nested sum has its own k, so no sum depends on what surrounds it, and each is computed once for an input. A sum
// that does not depend on the input is replaced by its value here.
std::string FormulaNames::sum(const Token& name, const std::function<std::string()>& read_term, Formula& out) {
    constexpr std::size_t most_sums = 20;
    if (settings_ != nullptr) fail_at(name, "sum can be used only in the formula of the truth");
    const int varying_before = varying_names_;
    ++open_sums_;
    const std::string term = read_term();
    --open_sums_;
    if (varying_names_ == varying_before) {
        Evaluator evaluate({.expression = "0", .sums = {term}});
        double total = 0;
        for (int k = 1; k <= space_.d; ++k) total += evaluate.term(k, 0);
        if (!std::isfinite(total)) fail_at(name, "this sum is not finite");
        return "(" + number_text(total) + ")";
    }
    for (int k = 0; k < space_.d; ++k) coordinates_.insert(coordinates_.end(), k);
    const auto number = static_cast<std::size_t>(std::ranges::find(out.sums, term) - out.sums.begin());
    if (number == most_sums) fail_at(name, fmt::format("a formula may have at most {} sums", most_sums));
    if (number == out.sums.size()) out.sums.push_back(term);
    return sum_name(number);
}

}  // namespace descent
