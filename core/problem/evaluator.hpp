// Evaluates a checked formula, with muParser.
#pragma once

#include <memory>
#include <span>

#include "core/problem/formula.hpp"

namespace mu {
class Parser;
}

namespace descent {

/// For one thread only.
class Evaluator {
public:
    explicit Evaluator(const Formula& formula);
    ~Evaluator();
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Takes the values of the coordinates that the formula uses, in their order.
    double operator()(std::span<const double> coordinates, double delta = 0);

private:
    std::unique_ptr<mu::Parser> parser_;
    std::vector<double> coordinates_;
    bool uses_theta_;
    double theta_ = 0;
    double delta_ = 0;
};

}  // namespace descent
