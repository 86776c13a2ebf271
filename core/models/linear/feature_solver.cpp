#include "core/models/linear/feature_solver.hpp"

#include "core/numerics/linear_programs.hpp"

namespace descent {

double FeatureOptions::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    const double program = needs_program(problem) ? 1e-7 * n * n * n + 2e-8 * n * p : 0;
    return program + fitting_cost(problem, p, steps_left) + 4e-9 * std::min<double>(n, p) * problem.test_points;
}

double FeatureOptions::memory(const Problem& problem) const {
    const double n = problem.n;
    return LeastSquares::memory(n, p) + search_memory(problem, p) +
           (needs_program(problem) ? 16 * n * p + 500 * n * n : 0);
}

Predictor FeatureSolver::joint_predictor(const Solutions& solutions, const Features& features) {
    std::vector<Predictor> each;
    for (const LinearSolution& solution : solutions) each.push_back(predictor(solution, features));
    return [each](const Points& x) -> Vector {
        return columns_from(each, [&](const Predictor& one) { return one(x); }).reshaped();
    };
}

Fit FeatureSolver::solve(const FeatureOptions& options, const Extras& extras) {
    if (options.p != width_) {
        fitter_.reset();
        features_ = features(options);
        fitter_ = std::make_unique<RidgeFitter>(std::make_unique<LeastSquares>(*features_, data_.stop()), data_);
        width_ = options.p;
    }
    const auto finish = [&](const Solutions& solutions, Fit& fit) {
        fit.predict = joint_predictor(solutions, *features_);
    };
    if (!options.needs_program(data_.problem())) return fitter_->fit(options, extras, finish);

    const Matrix matrix = features_->block(0, options.p);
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
