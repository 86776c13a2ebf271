// Reads a formula the way its author meant it, or says what is wrong and where.
#pragma once

#include <string>
#include <vector>

#include "core/formula/formula_tokens.hpp"
#include "core/inputs/input_law.hpp"

namespace descent {

constexpr int deepest_formula = 100;

/// A checked formula in muParser's syntax, with every product and bracket written out.
struct Formula {
    std::string expression;
    std::vector<int> coordinates;  ///< Those that it uses, rising, from 0. The angle uses both of the circle's.
    /// Its inner expressions at whose zeros it may jump, bend or peak, each after those that it contains.
    std::vector<std::string> terms;
    bool uses_theta = false;
    bool uses_delta = false;
};

/// Throws FormulaError. `delta` is known only in the g of Definition 1.
Formula read_formula(std::string_view text, const InputSpace& space, bool given_as_g = false);

}  // namespace descent
