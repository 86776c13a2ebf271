#include "core/learning/models/linear/feature_solver.hpp"

#include <algorithm>

#include "core/math/least_squares/linear_programs.hpp"

namespace descent {

double FeatureModel::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    const double program = needs_program(problem) ? 1e-7 * n * n * n + 2e-8 * n * p : 0;
    return program + fitting_cost(problem, p, steps_left) + 4e-9 * std::min<double>(n, p) * problem.test_points;
}

double FeatureModel::memory(const Problem& problem) const {
    const double n = problem.n;
    return LeastSquares::memory(n, p) + search_memory(problem, p) +
           (needs_program(problem) ? 16 * n * p + 500 * n * n : 0);
}

void FeatureSolver::reserve_for_sweep(GrowingFeatures& features, const FeatureModel& model) const {
    features.reserve(std::max<Index>(data_.problem().n, static_cast<Index>(data_.sweep_context().last_of("n"))),
                     std::max<Index>(model.p, static_cast<Index>(data_.sweep_context().last_of("p"))));
}

// If a whole sweep has the same features, fits keep their dual coefficients. These are later turned into weights
// together, in one pass over the features.
void FeatureSolver::expand(const Solutions& solutions, const Features& features, Fit& fit) {
    const bool waits =
        (data_.sweep_context().has_many("ridge") || data_.sweep_context().has_many("steps")) &&
        std::ranges::all_of(solutions, [](const LinearSolution& one) { return one.weights.size() == 0; });
    waits ? fit.expand_in(dual_basis_, duals_of(solutions)) : fit.expand_in(basis_, weights_of(solutions, features));
}

std::vector<Matrix> FeatureSolver::sums_of_duals(const Points& x, const WeightList& duals) const {
    const Index p = features_->columns();
    Matrix stacked(0, features_->rows());
    for (const Matrix* dual : duals) {
        stacked.conservativeResize(stacked.rows() + dual->cols(), Eigen::NoChange);
        stacked.bottomRows(dual->cols()) = dual->transpose();
    }
    Matrix all(p, stacked.rows());
    for (Index first = 0; first < p; first += simd::slice) {
        const Index count = std::min(simd::slice, p - first);
        all.middleRows(first, count) =
            product(stacked, features_->block(first, count), {.stop = data_.stop()}).transpose();
    }
    std::vector<Matrix> weights(duals.size());
    WeightList list;
    for (Index column = 0; const Matrix* dual : duals) {
        list.push_back(&(weights[list.size()] = all.middleCols(column, dual->cols())));
        column += dual->cols();
    }
    return sums(x, list);
}

Fit FeatureSolver::solve(const FeatureModel& model, const Extras& extras) {
    if (const std::pair size(data_.problem().n, model.p); size != size_) {
        fitter_.reset();
        features_ = features(model);
        fitter_ = std::make_unique<RidgeFitter>(*features_, data_);
        size_ = size;
    }
    const auto finish = [&](const Solutions& solutions, Fit& fit) {
        expand(solutions, *features_, fit);
        fit.parameters = [this, solutions]() -> Vector { return weights_of(solutions, *features_).reshaped(); };
    };
    if (!model.needs_program(data_.problem())) return fitter_->fit(model, extras, finish);

    const Matrix matrix = features_->block(0, model.p);
    const Matrix labels = data_.train().labels().reshaped(matrix.rows(), Eigen::AutoSize);
    Solutions solutions;
    for (Index output = 0; output < labels.cols(); ++output) {
        const Vector weights = least_l1(matrix, labels.col(output), data_.stop());
        solutions.push_back({.weights = weights, .fitted = matrix * weights, .norm = weights.norm()});
    }
    Fit fit;
    note_solutions(solutions, fit);
    finish(solutions, fit);
    fitter_->add_conditioning(fit, extras);
    return fit;
}

}  // namespace descent
