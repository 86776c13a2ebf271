#include "core/models/linear/gram_descent.hpp"

namespace descent {

GramDescent::GramDescent(const Matrix& lower_gram, Vector y, double penalty, bool stochastic, const StepSize& step_size,
                         const RunData& data)
    : gram_(lower_gram.selfadjointView<Eigen::Lower>()),
      y_(std::move(y)),
      penalty_(penalty),
      stochastic_(stochastic),
      step_size_(step_size.value([&] {
          return stochastic ? penalty_of_one() + gram_.diagonal().maxCoeff()
                            : penalty + symmetric_eigen(gram_, false).values.maxCoeff();
      })),
      data_(data),
      dual_(Vector::Zero(y_.size())),
      fitted_(Vector::Zero(y_.size())) {}

LinearSolution GramDescent::advance_to(int steps) {
    const RandomStream order = data_.stream(Purpose::sample_order);
    const auto loss = [&] { return (fitted_ - y_).squaredNorm() + penalty_ * dual_.dot(fitted_); };
    descent_.advance_to(steps, data_.stop(), loss, [&] {
        if (stochastic_) {
            const auto i = static_cast<Index>(order.bits(descent_.steps())[0] % static_cast<std::uint64_t>(y_.size()));
            const double change = step_size_ * (y_[i] - fitted_[i]);
            if (penalty_ > 0) {
                const double kept = 1 - step_size_ * penalty_of_one();
                dual_ *= kept;
                fitted_ *= kept;
            }
            dual_[i] += change;
            fitted_ += change * gram_.col(i);
        } else {
            dual_ += step_size_ * (y_ - fitted_ - penalty_ * dual_);
            fitted_.noalias() = gram_ * dual_;
        }
    });
    return {.dual = dual_, .fitted = fitted_, .norm = std::sqrt(std::max(0.0, dual_.dot(fitted_)))};
}

}  // namespace descent
