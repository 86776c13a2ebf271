// Finds out whether a truth is a function of one variable, and of which.
#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <cmath>

#include "core/formula/evaluator.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// Whether xk occurs in the term only in plain arithmetic, outside any function or comparison. Only then can a few
/// values show whether the term is linear in xk.
bool plain_in_xk(const std::string& term) {
    std::vector<bool> calls;
    for (std::size_t at = 0; at < term.size(); ++at) {
        if (term[at] == '(') calls.push_back(at > 0 && std::isalnum(static_cast<unsigned char>(term[at - 1])) != 0);
        if (term[at] == ')') calls.pop_back();
        if (term.compare(at, 2, "xk") == 0 && std::count(calls.begin(), calls.end(), true) > 0) return false;
    }
    return term.find_first_of("<>=") == std::string::npos;
}

}  // namespace

void GroundTruth::find_line() {
    const std::vector<int>& used = formula_.coordinates;
    line_formula_ = formula_;
    on_line_ = options_.space.circle() || used.size() <= 1;
    if (used.size() == 1) line_stretch_ = options_.space.stretch(used[0]);
    if (!on_line_ && formula_.sums.size() == 1 && !formula_.names_coordinates && !formula_.uses_delta &&
        plain_in_xk(formula_.sums[0]))
        follow_linear_sum();
}

// Checks whether the formula's one sum is affine in x, a·x + offset. For normal inputs and on the sphere, a·x is
// distributed like the first coordinate times a length, so the truth is then on a line.
void GroundTruth::follow_linear_sum() {
    const InputSpace& space = options_.space;
    Evaluator evaluate(formula_);
    Vector slopes(space.d);
    double offset = 0;
    double square_length = 0;
    for (int k = 0; k < space.d; ++k) {
        const double at_zero = evaluate.term(k + 1, 0);
        slopes[k] = evaluate.term(k + 1, 1) - at_zero;
        for (const double x : {-37.7, -1.3, -0.41, 0.013, 0.29, 0.77, 2.3, 41.1}) {
            const double bend = evaluate.term(k + 1, x) - at_zero - slopes[k] * x;
            if (!(std::abs(bend) <= 1e-12 * (std::abs(at_zero) + std::abs(slopes[k] * x)))) return;
        }
        offset += at_zero;
        square_length += std::pow(slopes[k] * space.stretch(k), 2);
    }
    if (!std::isnormal(square_length) || !std::isfinite(offset)) return;
    sum_slopes_ = std::move(slopes);
    if (!space.law->normal && !space.law->on_sphere) return;
    on_line_ = true;
    line_stretch_ = std::sqrt(square_length);
    line_formula_.coordinates = {0};
    line_formula_.sums.clear();
    const std::string sum = fmt::format("(({})+x1)", offset);
    boost::algorithm::replace_all(line_formula_.expression, sum_name(0), sum);
    for (std::string& term : line_formula_.terms) boost::algorithm::replace_all(term, sum_name(0), sum);
}

Vector GroundTruth::line_positions(const Points& x) const {
    if (options_.space.circle()) return angles_of(x);
    if (sum_slopes_.size() > 0) return x * (sum_slopes_ / line_stretch_);
    return x.col(formula_.coordinates.empty() ? 0 : formula_.coordinates[0]) / line_stretch_;
}

}  // namespace descent
