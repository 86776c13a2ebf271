// The functions that a formula may call.
#pragma once

#include <string>
#include <vector>

namespace descent {

constexpr int highest_formula_degree = 60;

struct FormulaFunction {
    std::string name;
    double (*evaluate)(const double* arguments, int count);
    int least_arguments = 1;
    int most_arguments = 1;
    std::string usage = name + "(u), with one argument";
    /// Says which arguments are knots: the function has a kink where its first argument equals a knot. The knots are
    /// argument 1 (counting from 0) and every knot_stride-th one after it. 0 means that there are none.
    std::size_t knot_stride = 0;
};

const std::vector<FormulaFunction>& formula_functions();
/// Looks a function up by its name or by NumPy's name for it. Returns null if there is none.
const FormulaFunction* find_function(const std::string& name);

}  // namespace descent
