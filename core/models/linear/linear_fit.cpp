#include "core/models/linear/linear_fit.hpp"

namespace descent {

std::vector<const Quantity*> linear_metrics() {
    return {&metric::weight_norm(), &metric::rank(), &metric::min_eig(), &metric::bias_mse(), &metric::noise_mse()};
}

Fit linear_fit(const Sample& train, const Vector& test_truth, const Extras& extras,
               const std::function<Fit(const Vector& y, Labels which)>& solve) {
    Fit fit = solve(train.labels(), Labels::noisy);
    if (extras.has(work::error_parts)) {
        const bool noisy = !train.noise.isZero(0);
        fit.metrics.set(metric::bias_mse(),
                        mean_square((noisy ? solve(train.truth, Labels::clean).test : fit.test) - test_truth));
        fit.metrics.set(metric::noise_mse(), noisy ? mean_square(solve(train.noise, Labels::noise).test) : 0);
    }
    return fit;
}

Fit fit_from(const LinearSolution& solution, const Vector& y, Vector test, Predictor predict) {
    Fit fit{.predict = std::move(predict), .test = std::move(test)};
    fit.metrics.set(metric::train_mse(), mean_square(solution.fitted - y));
    fit.metrics.set(metric::weight_norm(), solution.norm);
    if (solution.rank) fit.metrics.set(metric::rank(), static_cast<double>(*solution.rank));
    return fit;
}

void add_conditioning(Fit& fit, LeastSquares& system, double ridge, const Extras& extras) {
    fit.ridge = ridge;
    if (extras.has(work::least_eigenvalue)) fit.metrics.set(metric::min_eig(), system.least_eigenvalue());
    if (extras.has(work::singular_values)) fit.singular_values = system.singular_values();
}

}  // namespace descent
