// Parses a formula as people write it, such as "sin 2θ + |u|", or reports what is wrong and where.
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
    /// The coordinates used, counted from 0, in rising order. theta uses both of the circle's.
    std::vector<int> coordinates;
    /// The inner expressions at whose zeros the formula may jump, bend or peak, such as u−1 in abs(u−1). Each comes
    /// after the expressions that it contains.
    std::vector<std::string> terms;
    bool uses_theta = false;
    bool uses_delta = false;
    /// The term of each sum(…) over the coordinates, as an expression in k and xk. Each comes after the sums that it
    /// contains. In all expressions, sum number j appears as the variable sum_name(j).
    std::vector<std::string> sums;
    /// Whether a coordinate is named outside those sums, or by its number within one.
    bool names_coordinates = false;
    /// The settings that a link uses in place of coordinates. A link is a formula that computes one setting from
    /// others.
    std::vector<std::string> settings;
};

inline std::string sum_name(std::size_t number) {
    return "sum" + std::to_string(number) + "_";
}

/// Parses the formula of a truth. `delta` is allowed only with `given_as_g`, which means that the formula is the g of
/// Ju et al.'s Definition 1. Throws FormulaError.
Formula read_formula(std::string_view text, const InputSpace& space, bool given_as_g = false);
/// Parses a link: a formula whose variables are these settings. Throws FormulaError.
Formula read_link(std::string_view text, const std::vector<std::string>& settings);

}  // namespace descent
