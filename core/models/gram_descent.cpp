#include "core/models/gram_descent.hpp"

namespace descent {

GramDescent::GramDescent(const Matrix& lower_gram, Vector y, const FitOptions& options, const RunData& data)
    : gram_(lower_gram.selfadjointView<Eigen::Lower>()),
      y_(std::move(y)),
      penalty_(options.penalty()),
      stochastic_(options.solver == Method::sgd),
      step_size_(options.step_size),
      data_(data),
      dual_(Vector::Zero(y_.size())),
      fitted_(Vector::Zero(y_.size())) {
    if (options.step_rule == StepRule::paper) step_size_ = 1 / std::sqrt(options.p);
    if (options.step_rule == StepRule::automatic) {
        const double curvature =
            penalty_ + (stochastic_ ? gram_.diagonal().maxCoeff() : symmetric_eigen(gram_, false).values.maxCoeff());
        step_size_ = curvature > 0 ? 1 / curvature : 1;
    }
}

double GramDescent::loss() const {
    return (fitted_ - y_).squaredNorm() + penalty_ * dual_.dot(fitted_);
}

LinearSolution GramDescent::advance_to(int steps) {
    const RandomStream order = data_.stream(Purpose::sample_order);
    const double start_loss = y_.squaredNorm();
    for (;; ++steps_) {
        check_divergence(loss(), start_loss, steps_);
        if (steps_ >= steps) break;
        throw_if_stopped(data_.stop());
        if (stochastic_) {
            const auto i = static_cast<Index>(order.bits(steps_)[0] % static_cast<std::uint64_t>(y_.size()));
            const double change = step_size_ * (y_[i] - fitted_[i] - penalty_ * dual_[i]);
            dual_[i] += change;
            fitted_ += change * gram_.col(i);
        } else {
            dual_ += step_size_ * (y_ - fitted_ - penalty_ * dual_);
            fitted_.noalias() = gram_ * dual_;
        }
    }
    return {.dual = dual_, .fitted = fitted_, .norm = std::sqrt(std::max(0.0, dual_.dot(fitted_)))};
}

}  // namespace descent
