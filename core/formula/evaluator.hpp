// Evaluates a checked formula, with muParser.
#pragma once

#include <memory>
#include <span>

#include "core/formula/formula.hpp"

namespace descent {

/// For one thread only.
class Evaluator {
public:
    explicit Evaluator(const Formula& formula);
    ~Evaluator() = default;
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Takes the values of the coordinates that the formula uses, in their order.
    double operator()(std::span<const double> coordinates, double delta = 0);

private:
    std::unique_ptr<void, void (*)(void*)> parser_;
    std::vector<double> coordinates_;
    bool uses_theta_;
    double theta_ = 0;
    double delta_ = 0;
};

}  // namespace descent
