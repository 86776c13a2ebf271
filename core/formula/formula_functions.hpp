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
    /// Unless 0, it bends where its first argument equals the second, and each one this many further on.
    std::size_t knot_stride = 0;
};

const std::vector<FormulaFunction>& formula_functions();
/// By its name or one of NumPy's for it; null if there is none.
const FormulaFunction* find_function(const std::string& name);
std::vector<std::string> function_names();

}  // namespace descent
