#include "core/formula/evaluator.hpp"

#include <muParserDLL.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <regex>

#include "core/formula/formula_functions.hpp"

namespace descent {
namespace {

constexpr const char* as_written = "as_written_";

/// Whether a rounding error in the last digit could change the result by much, as in floor(u). That is always so for a
/// link (a formula in settings), since its result is rounded.
bool has_jumps(const Formula& formula, const std::string& expression) {
    constexpr std::array jumps = {"floor", "ceil", "round", "mod", "sign", "step", "where", "<", ">", "="};
    return !formula.settings.empty() || std::ranges::any_of(jumps, [&](const char* jump) {
        return expression.find(jump) != std::string::npos || formula.expression.find(jump) != std::string::npos;
    });
}

/// Returns the expression in a form that muParser evaluates in the written order. Its optimiser turns 7*n/10 into
/// n*0.7, which is just below 63 at n = 90, and its C interface cannot turn the optimiser off. The optimiser only
/// rewrites arithmetic on bare variables, so each variable is wrapped in an identity function.
std::string with_order_kept(const std::string& expression) {
    static const std::regex variable(R"(\b[A-Za-z_]\w*\b(?!\())");
    return std::regex_replace(expression, variable, std::string(as_written) + "($&)");
}

}  // namespace

Evaluator::Evaluator(const Formula& formula)
    : values_(formula.coordinates.size() + formula.settings.size()),
      sums_(formula.sums.size()),
      uses_theta_(formula.uses_theta) {
    for (const std::string& term : formula.sums) parsers_.push_back(parser_for(term, formula));
    parsers_.push_back(parser_for(formula.expression, formula));
}

// This uses muParser's C interface, which works whichever C++ standard library muParser was built with.
Evaluator::Parser Evaluator::parser_for(const std::string& expression, const Formula& formula) {
    // Parsing an expression touches a locale that all of muParser's parsers share.
    static std::mutex reading;
    const std::scoped_lock lock(reading);
    Parser out(mupCreate(muBASETYPE_FLOAT), mupRelease);
    void* const parser = out.get();
    mupClearFun(parser);
    mupClearConst(parser);
    mupDefineConst(parser, "pi", std::numbers::pi);
    mupDefineConst(parser, "e", std::numbers::e);
    for (const FormulaFunction& function : formula_functions())
        mupDefineMultFun(parser, function.name.c_str(), function.evaluate, /*a_bOptimize=*/1);
    const auto define = [&](const std::string& name, double& value) {
        if (expression.find(name) != std::string::npos) mupDefineVar(parser, name.c_str(), &value);
    };
    for (std::size_t k = 0; k < formula.coordinates.size(); ++k)
        define("x" + std::to_string(formula.coordinates[k] + 1), values_[k]);
    for (std::size_t k = 0; k < formula.settings.size(); ++k) define(formula.settings[k], values_[k]);
    for (std::size_t k = 0; k < sums_.size(); ++k) define(sum_name(k), sums_[k]);
    define("theta", theta_);
    define("delta", delta_);
    define("k", k_);
    define("xk", xk_);
    mupDefineFun1(parser, as_written, [](double value) { return value; }, /*a_bOptimize=*/1);
    mupSetExpr(parser, (has_jumps(formula, expression) ? with_order_kept(expression) : expression).c_str());
    mupEval(parser);  // muParser finds errors only at the first evaluation.
    if (mupError(parser) != 0)
        throw InputError(std::string("a formula cannot be evaluated: ") + mupGetErrorMsg(parser));
    return out;
}

double Evaluator::operator()(std::span<const double> values, double delta) {
    std::copy_n(values.begin(), values_.size(), values_.begin());
    if (uses_theta_) theta_ = std::atan2(values[1], values[0]);
    delta_ = delta;
    for (std::size_t number = 0; number < sums_.size(); ++number) {
        double sum = 0;
        k_ = 0;
        for (const double coordinate : values_) {
            ++k_;
            xk_ = coordinate;
            sum += mupEval(parsers_[number].get());
        }
        sums_[number] = sum;
    }
    return mupEval(parsers_.back().get());
}

double Evaluator::term(int k, double xk) {
    k_ = k;
    xk_ = xk;
    return mupEval(parsers_.front().get());
}

}  // namespace descent
