#include "core/models/feature_solver.hpp"

#include "core/numerics/linear_programs.hpp"

namespace descent {
namespace {

/// Up to p = n there is nothing to choose between, and either norm gives least squares.
bool needs_program(const FitOptions& options) {
    return options.norm == Norm::l1 && options.p > options.problem.n;
}

}  // namespace

Fit FeatureSolver::fit(const FitOptions& options, const Extras& extras) {
    if (options.p != width_) {
        system_.reset();
        features_ = features(options);
        system_.emplace(*features_, data_.stop());
        width_ = options.p;
    }
    const auto finish = [&](const LinearSolution& solution, const Vector& y) {
        const Predictor predict = predictor(solution, *features_);
        return fit_from(solution, y, predict(data_.test().x), predict);
    };
    Fit fit;
    if (needs_program(options)) {
        const Matrix matrix = features_->block(0, options.p);
        LinearSolution solution{.weights = least_l1(matrix, data_.train().labels(), data_.stop())};
        solution.fitted = matrix * solution.weights;
        solution.norm = solution.weights.norm();
        fit = finish(solution, data_.train().labels());
    } else {
        fit = linear_fit(data_.train(), data_.test().truth, extras, [&](const Vector& y, Labels /*which*/) {
            return finish(system_->solve(y, options.penalty(), options.cutoff), y);
        });
    }
    add_conditioning(fit, *system_, extras);
    return fit;
}

double feature_cost(const FitOptions& options) {
    const double n = options.problem.n;
    const double program = needs_program(options) ? 1e-7 * n * n * n + 2e-8 * n * options.p : 0;
    return program + solve_cost(n, options.p) + 4e-9 * std::min<double>(n, options.p) * options.problem.test_points;
}

double feature_memory(const FitOptions& options) {
    const double n = options.problem.n;
    return LeastSquares::memory(n, options.p) + (needs_program(options) ? 16 * n * options.p + 500 * n * n : 0);
}

double feature_count(const FitOptions& options) {
    return options.p;
}

}  // namespace descent
