#include "core/learning/models/linear/linear_descent.hpp"

#include <algorithm>

#include "core/math/least_squares/least_squares.hpp"

namespace descent {

StochasticDescent::Samples::Samples(LinearSystem& system) : dual(system.tall_features() == nullptr) {
    if (dual) {
        columns = system.gram().selfadjointView<Eigen::Lower>();
    } else {
        columns = system.tall_features()->block(0, system.tall_features()->columns()).transpose();
    }
}

StochasticDescent::StochasticDescent(const Samples& samples, Vector y, double penalty, const StepSize& step_size,
                                     const RunData& data)
    : samples_(samples),
      y_(std::move(y)),
      penalty_(penalty),
      step_size_(step_size.value([&] {
          const Matrix& columns = samples.columns;
          return penalty_of_one() +
                 (samples.dual ? columns.diagonal().maxCoeff() : columns.colwise().squaredNorm().maxCoeff());
      })),
      data_(data),
      state_(Vector::Zero(samples.columns.rows())),
      fitted_(Vector::Zero(y_.size())) {}

void StochasticDescent::step(Index sample) {
    const auto column = samples_.columns.col(sample);
    const double change = step_size_ * (y_[sample] - (samples_.dual ? fitted_[sample] : column.dot(state_)));
    if (penalty_ > 0) {
        const double kept = 1 - step_size_ * penalty_of_one();
        state_ *= kept;
        if (samples_.dual) fitted_ *= kept;
    }
    if (samples_.dual) state_[sample] += change;
    (samples_.dual ? fitted_ : state_) += change * column;
}

LinearSolution StochasticDescent::advance_to(int steps) {
    const RandomStream order = data_.stream(Purpose::sample_order);
    const auto loss = [&]() -> double {
        if (!samples_.dual) {
            // From the weights the loss costs as much as n steps, so it is looked at only that often.
            if (descent_.steps() % y_.size() != 0 && descent_.steps() != steps) return 0;
            fitted_ = samples_.columns.transpose() * state_;
        }
        return (fitted_ - y_).squaredNorm() + penalty_ * square_norm();
    };
    descent_.advance_to(steps, data_.stop(), loss, [&] {
        step(static_cast<Index>(order.bits(descent_.steps())[0] % static_cast<std::uint64_t>(y_.size())));
    });
    LinearSolution out{.fitted = fitted_, .norm = std::sqrt(std::max(0.0, square_norm()))};
    (samples_.dual ? out.dual : out.weights) = state_;
    return out;
}

}  // namespace descent
