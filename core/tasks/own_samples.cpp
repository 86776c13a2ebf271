#include "core/tasks/own_samples.hpp"

#include <cmath>

#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// The truth at one input, or the input's label where the formula has no value there.
double truth_or_label(const GroundTruth& truth, const Points& input, double label) {
    try {
        return truth(input)[0];
    } catch (const SolveError&) {
        return label;
    }
}

}  // namespace

Sample own_samples(const Problem& problem) {
    const Index n = problem.samples.size();
    const bool classes = problem.task->classes() > 0;
    const auto as_label = [classes](double value) { return !classes ? value : value > 0 ? 1.0 : -1.0; };
    Points x(n, problem.d());
    Vector labels(n);
    for (Index k = 0; k < n; ++k) {
        const NumberRows::Row& row = problem.samples.rows()[k];
        x.row(k) = Eigen::RowVectorXd::Map(row.data(), x.cols());
        if (problem.on_sphere() && std::abs(x.row(k).norm() - 1) > 1e-14) x.row(k).normalize();
        labels[k] = as_label(row.back());
    }
    Vector truth = labels;
    if (problem.task->truth() != nullptr) {
        const auto formula = problem.truth();
        // Beyond this, truth + noise would lose the digits of the label, so the label is its own truth.
        const double largest = 1e4 * labels.cwiseAbs().maxCoeff();
        for (Index k = 0; k < n; ++k) {
            const double value = as_label(truth_or_label(*formula, x.row(k), labels[k]));
            if (std::abs(value) <= largest) truth[k] = value;
        }
    }
    return {std::move(x), truth, labels - truth};
}

}  // namespace descent
