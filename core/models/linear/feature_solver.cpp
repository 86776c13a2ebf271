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

Fit FeatureSolver::solve(const FeatureOptions& options, const Extras& extras) {
    if (options.p != width_) {
        fitter_.reset();
        features_ = features(options);
        fitter_ = std::make_unique<RidgeFitter>(std::make_unique<LeastSquares>(*features_, data_.stop()), data_);
        width_ = options.p;
    }
    const auto finish = [&](const LinearSolution& solution, Fit& fit) {
        fit.predict = predictor(solution, *features_);
    };
    if (!options.needs_program(data_.problem())) return fitter_->fit(options, extras, finish);

    const Matrix matrix = features_->block(0, options.p);
    LinearSolution solution{.weights = least_l1(matrix, data_.train().labels(), data_.stop())};
    solution.fitted = matrix * solution.weights;
    solution.norm = solution.weights.norm();
    Fit fit;
    note_solution(solution, data_.train().labels(), fit);
    finish(solution, fit);
    fitter_->add_conditioning(fit, extras);
    return fit;
}

}  // namespace descent
