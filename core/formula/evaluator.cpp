#include "core/formula/evaluator.hpp"

#include <muParserDLL.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>

#include "core/formula/formula_functions.hpp"

namespace descent {

// muParser's C interface does not depend on which C++ library it was built with.
Evaluator::Evaluator(const Formula& formula)
    : parser_(nullptr, mupRelease), coordinates_(formula.coordinates.size()), uses_theta_(formula.uses_theta) {
    // Reading an expression touches muParser's shared locale.
    static std::mutex reading;
    const std::scoped_lock lock(reading);
    parser_.reset(mupCreate(muBASETYPE_FLOAT));
    void* const parser = parser_.get();
    mupClearFun(parser);
    mupClearConst(parser);
    mupDefineConst(parser, "pi", std::numbers::pi);
    mupDefineConst(parser, "e", std::numbers::e);
    for (const FormulaFunction& function : formula_functions())
        mupDefineMultFun(parser, function.name.c_str(), function.evaluate, /*a_bOptimize=*/1);
    for (std::size_t k = 0; k < coordinates_.size(); ++k)
        mupDefineVar(parser, ("x" + std::to_string(formula.coordinates[k] + 1)).c_str(), &coordinates_[k]);
    mupDefineVar(parser, "theta", &theta_);
    mupDefineVar(parser, "delta", &delta_);
    mupSetExpr(parser, formula.expression.c_str());
    mupEval(parser);  // Setting the expression checks nothing.
    if (mupError(parser) != 0) throw InputError(std::string("truth cannot be evaluated: ") + mupGetErrorMsg(parser));
}

double Evaluator::operator()(std::span<const double> coordinates, double delta) {
    std::copy_n(coordinates.begin(), coordinates_.size(), coordinates_.begin());
    if (uses_theta_) theta_ = std::atan2(coordinates[1], coordinates[0]);
    delta_ = delta;
    return mupEval(parser_.get());
}

}  // namespace descent
