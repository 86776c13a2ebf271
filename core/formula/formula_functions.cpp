#include "core/formula/formula_functions.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/math/polynomials.hpp"

namespace descent {
namespace {

using Arguments = const double*;
constexpr int any_number = 2000;

template <double (*function)(double)>
double unary(Arguments a, int /*count*/) {
    return function(a[0]);
}

// Returns NaN if any argument is NaN. Otherwise std::max and comparisons would turn an undefined value into a number.
template <double (*function)(Arguments, int)>
double strict(Arguments a, int count) {
    return std::any_of(a, a + count, [](double value) { return std::isnan(value); }) ? NAN : function(a, count);
}

double relu(Arguments a, int /*count*/) {
    return std::max(a[0], 0.0);
}
double sign(Arguments a, int /*count*/) {
    return a[0] > 0 ? 1 : a[0] < 0 ? -1 : 0;
}
double step(Arguments a, int count) {
    return a[0] > 0 ? 1 : a[0] < 0 ? 0 : count > 1 ? a[1] : 0.5;
}
double least(Arguments a, int count) {
    return *std::min_element(a, a + count);
}
double greatest(Arguments a, int count) {
    return *std::max_element(a, a + count);
}
double clip(Arguments a, int /*count*/) {
    return std::min(std::max(a[0], a[1]), a[2]);
}

/// The arguments are u, x0, y0, x1, y1, …. Beyond the first and the last knot the function is constant.
double piecewise_linear(Arguments a, int count) {
    const double u = a[0];
    for (int k = 3; k < count; k += 2) {
        if (a[k] < a[k - 2]) return NAN;
    }
    if (u <= a[1]) return a[2];
    for (int k = 3; k < count; k += 2) {
        if (u < a[k]) return a[k - 1] + (a[k + 1] - a[k - 1]) * (u - a[k - 2]) / (a[k] - a[k - 2]);
    }
    return a[count - 1];
}

}  // namespace

const std::vector<FormulaFunction>& formula_functions() {
    static const std::vector<FormulaFunction> functions = {
        {"sin", unary<std::sin>},
        {"cos", unary<std::cos>},
        {"tan", unary<std::tan>},
        {"asin", unary<std::asin>},
        {"acos", unary<std::acos>},
        {"atan", unary<std::atan>},
        {"sinh", unary<std::sinh>},
        {"cosh", unary<std::cosh>},
        {"tanh", unary<std::tanh>},
        {"asinh", unary<std::asinh>},
        {"acosh", unary<std::acosh>},
        {"atanh", unary<std::atanh>},
        {"exp", unary<std::exp>},
        {"log", unary<std::log>},
        {"log2", unary<std::log2>},
        {"log10", unary<std::log10>},
        {"sqrt", unary<std::sqrt>},
        {"cbrt", unary<std::cbrt>},
        {"abs", unary<std::fabs>},
        {"floor", unary<std::floor>},
        {"ceil", unary<std::ceil>},
        {"round", unary<std::nearbyint>},
        {"erf", unary<std::erf>},
        {"erfc", unary<std::erfc>},
        {"relu", strict<relu>},
        {"sign", strict<sign>},
        {"square", [](Arguments a, int) { return a[0] * a[0]; }},
        {"sigmoid", [](Arguments a, int) { return 1 / (1 + std::exp(-a[0])); }},
        {"softplus", [](Arguments a, int) { return std::max(a[0], 0.0) + std::log1p(std::exp(-std::abs(a[0]))); }},
        {"step", strict<step>, 1, 2, "step(u)"},
        {"pow", [](Arguments a, int) { return std::pow(a[0], a[1]); }, 2, 2, "pow(base, exponent)"},
        {"atan2", [](Arguments a, int) { return std::atan2(a[0], a[1]); }, 2, 2, "atan2(y, x)"},
        {"mod", [](Arguments a, int) { return a[0] - a[1] * std::floor(a[0] / a[1]); }, 2, 2, "mod(u, period)"},
        {"min", strict<least>, 2, any_number, "min(a, b, …)", 1},
        {"max", strict<greatest>, 2, any_number, "max(a, b, …)", 1},
        {"clip", strict<clip>, 3, 3, "clip(u, low, high)", 1},
        {"where", [](Arguments a, int) { return std::isnan(a[0]) ? a[0] : a[a[0] != 0 ? 1 : 2]; }, 3, 3,
         "where(condition, a, b)"},
        {"pwl", strict<piecewise_linear>, 3, any_number, "pwl(u, x0,y0, x1,y1, …)", 2},
        {"hermite", [](Arguments a, int) { return hermite(static_cast<int>(a[0]), a[1]); }, 2, 2, "hermite(degree, u)"},
        // The parser appends d as a third argument.
        {"harmonic",
         [](Arguments a, int) { return zonal_harmonic(static_cast<int>(a[0]), static_cast<int>(a[2]), a[1]); }, 2, 2,
         "harmonic(degree, u)"},
    };
    return functions;
}

const FormulaFunction* find_function(const std::string& name) {
    static const std::map<std::string, std::string> aliases = {
        {"ln", "log"},        {"arcsin", "asin"},   {"arccos", "acos"},   {"arctan", "atan"},    {"arctan2", "atan2"},
        {"arcsinh", "asinh"}, {"arccosh", "acosh"}, {"arctanh", "atanh"}, {"maximum", "max"},    {"minimum", "min"},
        {"power", "pow"},     {"absolute", "abs"},  {"fabs", "abs"},      {"heaviside", "step"}, {"sgn", "sign"},
        {"rint", "round"},    {"expit", "sigmoid"}};
    const auto alias = aliases.find(name);
    const auto& functions = formula_functions();
    const auto found =
        std::ranges::find(functions, alias == aliases.end() ? name : alias->second, &FormulaFunction::name);
    return found == functions.end() ? nullptr : &*found;
}

}  // namespace descent
