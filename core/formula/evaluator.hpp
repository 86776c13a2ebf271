// Evaluates a checked formula, with muParser.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/formula/formula.hpp"

namespace descent {

/// Evaluates one formula at many points. It is not thread-safe: each thread needs its own.
class Evaluator {
public:
    explicit Evaluator(const Formula& formula);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Returns the formula's value. `values` has an entry for each of Formula::coordinates, or for a link each of
    /// Formula::settings, in that order.
    double operator()(std::span<const double> values, double delta = 0);
    /// Returns the term of the formula's first sum(…) for these values of k and xk.
    double term(int k, double xk);

private:
    using Parser = std::unique_ptr<void, void (*)(void*)>;
    Parser parser_for(const std::string& expression, const Formula& formula);

    std::vector<double> values_;
    std::vector<double> sums_;
    std::vector<Parser> parsers_;  ///< One for each sum, and a last one for the whole expression.
    bool uses_theta_;
    double theta_ = 0;
    double delta_ = 0;
    double k_ = 1;
    double xk_ = 0;
};

}  // namespace descent
