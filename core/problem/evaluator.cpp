#include "core/problem/evaluator.hpp"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "core/problem/formula_functions.hpp"

namespace descent {

Evaluator::Evaluator(const Formula& formula)
    : coordinates_(formula.coordinates.size()), uses_theta_(formula.uses_theta) {
    // Reading an expression touches muParser's shared locale.
    static std::mutex reading;
    const std::scoped_lock lock(reading);
    try {
        parser_ = std::make_unique<mu::Parser>();
        parser_->ClearFun();
        parser_->ClearConst();
        parser_->DefineConst("pi", std::numbers::pi);
        parser_->DefineConst("e", std::numbers::e);
        for (const FormulaFunction& function : formula_functions())
            parser_->DefineFun(function.name, function.evaluate);
        for (std::size_t k = 0; k < coordinates_.size(); ++k) {
            parser_->DefineVar("x" + std::to_string(formula.coordinates[k] + 1), &coordinates_[k]);
        }
        parser_->DefineVar("theta", &theta_);
        parser_->DefineVar("delta", &delta_);
        parser_->SetExpr(formula.expression);
        parser_->Eval();  // SetExpr alone checks nothing.
    } catch (const mu::ParserError& error) {
        throw InputError("truth cannot be evaluated: " + error.GetMsg());
    }
}

Evaluator::~Evaluator() = default;

double Evaluator::operator()(std::span<const double> coordinates, double delta) {
    std::copy_n(coordinates.begin(), coordinates_.size(), coordinates_.begin());
    if (uses_theta_) theta_ = std::atan2(coordinates[1], coordinates[0]);
    delta_ = delta;
    return parser_->Eval();
}

}  // namespace descent
