#include "core/models/linear/feature_solver.hpp"

#include "core/numerics/linear_programs.hpp"

namespace descent {

FeatureOptions::FeatureOptions(const SettingReader& read, Norms norms)
    : p(read.whole("p")),
      least_l1(read.when(norms == Norms::l2_or_l1).word("norm") == "l1"),
      ridge(read.when(!least_l1).real("ridge")),
      cutoff(read.when(ridge == 0).real("cutoff")) {}

double FeatureOptions::cost(const Problem& problem, int /*steps_left*/) const {
    const double n = problem.n;
    const double program = needs_program(problem) ? 1e-7 * n * n * n + 2e-8 * n * p : 0;
    return program + solve_cost(n, p) + 4e-9 * std::min<double>(n, p) * problem.test_points;
}

double FeatureOptions::memory(const Problem& problem) const {
    const double n = problem.n;
    return LeastSquares::memory(n, p) + (needs_program(problem) ? 16 * n * p + 500 * n * n : 0);
}

Fit FeatureSolver::solve(const FeatureOptions& options, const Extras& extras) {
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
    if (options.needs_program(data_.problem())) {
        const Matrix matrix = features_->block(0, options.p);
        LinearSolution solution{.weights = least_l1(matrix, data_.train().labels(), data_.stop())};
        solution.fitted = matrix * solution.weights;
        solution.norm = solution.weights.norm();
        fit = finish(solution, data_.train().labels());
    } else {
        fit = linear_fit(data_.train(), data_.test().truth, extras, [&](const Vector& y, Labels /*which*/) {
            return finish(system_->solve(y, options.ridge * data_.problem().n, options.cutoff), y);
        });
    }
    add_conditioning(fit, *system_, options.ridge, extras);
    return fit;
}

}  // namespace descent
