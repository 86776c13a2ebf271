#include "core/models/learner.hpp"

#include <algorithm>
#include <cmath>

namespace descent {

std::optional<Threshold> Learner::where_parameters_equal_samples(const Problem& problem,
                                                                 const std::string& over) const {
    if (over != "p" && over != "n") return std::nullopt;
    return Threshold{std::ceil(over == "p" ? problem.n / parameters(problem) : parameters(problem))};
}

double solve_cost(double rows, double columns) {
    const double side = std::min(rows, columns);
    return 1e-4 + 2e-10 * side * side * std::min(std::max(rows, columns), std::max(rows, 4 * side));
}

}  // namespace descent
