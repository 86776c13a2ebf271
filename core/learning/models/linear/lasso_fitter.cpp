#include "core/learning/models/linear/lasso_fitter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/errors.hpp"

namespace descent {
namespace {

constexpr Index lasso_folds = 5;
constexpr int tried_ridges = 7;

}  // namespace

LassoFitter::LassoFitter(const Features& features, Matrix labels, std::stop_token stop)
    : features_(features.block(0, features.columns())), labels_(std::move(labels)), stop_(std::move(stop)) {}

Vector LassoFitter::held_out_errors(const std::vector<double>& lassos, double ridge) const {
    Vector errors = Vector::Zero(std::ssize(lassos));
    const Index n = features_.rows();
    for (Index fold = 0; n > 1 && fold < std::min(n, lasso_folds); ++fold) {
        std::vector<Index> kept;
        std::vector<Index> held_out;
        for (Index row = 0; row < n; ++row) (row % lasso_folds == fold ? held_out : kept).push_back(row);
        const Matrix training = features_(kept, Eigen::indexing::all);
        const Matrix others = features_(held_out, Eigen::indexing::all);
        const auto samples = static_cast<double>(kept.size());
        for (const auto y : labels_.colwise()) {
            LassoPath path(training, y(kept), samples * ridge, stop_);
            for (Index k = 0; k < errors.size(); ++k) {
                try {
                    errors[k] += (others * path.weights_at(samples * lassos[k] / 2) - y(held_out)).squaredNorm();
                } catch (const SolveError&) {
                    errors[k] = INFINITY;
                }
            }
        }
    }
    return errors;
}

// The lassos fall by a factor of 10⁴ from the least one that makes all weights 0. The ridges are 0 and some powers of
// ten around the features' mean square. Of equally good penalties, the larger lasso is taken.
Penalties LassoFitter::penalties_of(const RidgeRegression& model) const {
    if (!model.lassos.empty() && !model.ridges.empty()) return {model.lassos.front(), model.ridges.front()};
    const auto n = static_cast<double>(features_.rows());
    const double highest = 2 * (features_.transpose() * labels_).cwiseAbs().maxCoeff() / n;
    std::vector<double> lassos = model.lassos;
    for (int k = 0; model.lassos.empty() && k <= 60; ++k)
        lassos.push_back((highest > 0 ? highest : 1) * std::pow(10.0, -k / 15.0));
    std::vector<double> ridges = {model.ridges.empty() ? 0 : model.ridges.front()};
    const double power = features_.squaredNorm() / static_cast<double>(features_.size());
    for (int k = 1; model.ridges.empty() && power > 0 && k < tried_ridges; ++k)
        ridges.push_back(std::pow(10.0, std::round(std::log10(power)) + k - 4));

    Penalties best{lassos.front(), ridges.front()};
    double least = INFINITY;
    for (const double ridge : ridges) {
        const Vector errors = held_out_errors(lassos, ridge);
        const auto place = std::min_element(errors.begin(), errors.end());
        if (*place < least) std::tie(least, best) = std::pair(*place, Penalties{lassos[place - errors.begin()], ridge});
    }
    return best;
}

std::vector<LinearSolution> LassoFitter::solve(const Penalties& penalties) {
    const auto n = static_cast<double>(features_.rows());
    if (std::exchange(ridge_, penalties.ridge) != penalties.ridge) paths_.clear();
    std::vector<LinearSolution> solutions;
    for (Index output = 0; output < labels_.cols(); ++output) {
        if (std::ssize(paths_) == output) paths_.emplace_back(features_, labels_.col(output), n * ridge_, stop_);
        const Vector weights = paths_[output].weights_at(n * penalties.lasso / 2);
        solutions.push_back({.weights = weights, .fitted = features_ * weights, .norm = weights.norm()});
    }
    return solutions;
}

double LassoFitter::cost(const RidgeRegression& model, double rows, double columns, double outputs) {
    const double folds = model.ridges.empty() ? tried_ridges * lasso_folds : model.lassos.empty() ? lasso_folds : 0;
    return 1e-4 + (1 + folds) * outputs * 5e-10 * rows * columns * std::min(rows, columns);
}

double LassoFitter::memory(double rows, double columns, double outputs) {
    return 16 * rows * columns + (outputs + 1) * LassoPath::memory(rows, columns);
}

}  // namespace descent
