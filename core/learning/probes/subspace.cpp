#include "core/learning/probes/subspace.hpp"

#include <algorithm>

#include "core/math/linear_algebra/factorisations.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

std::vector<int> named_coordinates(const Problem& problem) {
    const auto truth = problem.truth();
    if (!truth || !truth->formula().sums.empty() || std::ssize(truth->formula().coordinates) == problem.d()) return {};
    return truth->formula().coordinates;
}

Matrix hidden_directions(const Problem& problem) {
    const auto truth = problem.truth();
    return truth ? truth->hidden_directions() : Matrix();
}

std::string why_nothing_is_hidden(const Problem& problem) {
    if (hidden_directions(problem).size() > 0) return {};
    const auto truth = problem.truth();
    if (!truth) return "this task has no true direction to compare with, so there is no correlation.";
    if (truth->formula().coordinates.empty() && truth->formula().sums.empty())
        return "the truth depends on no input, so there is no direction to find and no correlation: use u, or x1, x2, "
               "…, in its formula.";
    return "the truth varies along all directions, so none is hidden and there is no correlation: use fewer inputs in "
           "its formula, or raise d.";
}

Matrix leading_directions(const Points& neurons, const Matrix& top, Index d, Index count) {
    const Svd parts = svd(top.rowwise().norm().asDiagonal() * neurons.leftCols(d));
    const Index found = std::min(count, parts.values.size());
    Matrix out = Matrix::Zero(d, count);
    out.leftCols(found) = parts.right_transposed.topRows(found).transpose();
    return out;
}

void note_correlations(const Problem& problem, const Points& neurons, const Matrix& top, Metrics& metrics) {
    const Matrix hidden = hidden_directions(problem);
    if (hidden.size() == 0) return;
    const Matrix overlaps = hidden.transpose() * leading_directions(neurons, top, problem.d(), hidden.cols());
    metrics.set(metric::correlation, std::min(1.0, svd(overlaps).values.minCoeff()));
    for (int k = 0; k < std::min<Index>(metric::most_hidden_coordinates, overlaps.rows()); ++k)
        metrics.set(metric::correlation_of(k), std::min(1.0, overlaps.row(k).norm()));
}

}  // namespace descent
