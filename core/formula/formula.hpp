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
    /// What each sum(…) over the coordinates adds up, in k and xk, each after those that it contains. Sum number j
    /// stands in the expressions as sum_name(j).
    std::vector<std::string> sums;
    /// Whether a coordinate is named outside those sums, or by its number within one.
    bool names_coordinates = false;
    /// In a link: the settings that it uses, in place of coordinates.
    std::vector<std::string> settings;
};

inline std::string sum_name(std::size_t number) {
    return "sum" + std::to_string(number) + "_";
}

/// Throws FormulaError. `delta` is known only in the g of Definition 1.
Formula read_formula(std::string_view text, const InputSpace& space, bool given_as_g = false);
/// A formula in these settings. Throws FormulaError.
Formula read_link(std::string_view text, const std::vector<std::string>& settings);

}  // namespace descent
