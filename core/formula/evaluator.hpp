// Evaluates a checked formula, with muParser.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/formula/formula.hpp"

namespace descent {

/// For one thread only.
class Evaluator {
public:
    explicit Evaluator(const Formula& formula);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Takes the values of the coordinates, or of the settings, that the formula uses, in their order.
    double operator()(std::span<const double> values, double delta = 0);
    /// One term of the first sum.
    double term(int k, double xk);

private:
    using Parser = std::unique_ptr<void, void (*)(void*)>;
    Parser parser_for(const std::string& expression, const Formula& formula);

    std::vector<double> values_;
    std::vector<double> sums_;
    std::vector<Parser> parsers_;  ///< For each sum, and then for the whole.
    bool uses_theta_;
    double theta_ = 0;
    double delta_ = 0;
    double k_ = 1;
    double xk_ = 0;
};

}  // namespace descent
