#include "core/learning/models/linear/linear_descent.hpp"

#include "core/math/least_squares/least_squares.hpp"

namespace descent {

LinearDescent::Samples::Samples(LinearSystem& system) : dual(system.tall_features() == nullptr) {
    if (dual) {
        columns = system.gram().selfadjointView<Eigen::Lower>();
    } else {
        columns = system.tall_features()->block(0, system.tall_features()->columns()).transpose();
    }
    longest = dual ? columns.diagonal().maxCoeff() : columns.colwise().squaredNorm().maxCoeff();
}

LinearDescent::LinearDescent(const Samples& samples, Vector y, double penalty, double step_size, const Loss& loss,
                             bool stochastic, const RunData& data)
    : Training(data.stop()),
      samples_(samples),
      y_(std::move(y)),
      penalty_(penalty),
      step_size_(step_size),
      loss_(loss),
      stochastic_(stochastic),
      order_(data.stream(Purpose::sample_order)) {}

double LinearDescent::evaluate(const Batch* /*batch*/) {
    // SGD on the dual coefficients keeps `fitted_` up to date by itself.
    if (!stochastic_ || !samples_.dual) fitted_ = samples_.columns.transpose() * state_;
    return loss_.value(fitted_, y_) + penalty_ * square_norm();
}

int LinearDescent::step(int until) {
    const Index n = y_.size();
    if (!stochastic_) {
        Vector gradient = fitted_;
        loss_.differentiate(gradient, y_);
        if (!samples_.dual) gradient = samples_.columns * gradient;
        update(state_, gradient += 2 * penalty_ * state_, step_size_ * loss_.descent_factor);
        return 1;
    }
    // From the weights, the loss costs as much as n steps, so the loop gets to look at it only every n steps.
    const Index count = samples_.dual ? 1 : std::min<Index>(until - steps_taken(), n - steps_taken() % n);
    for (Index k = 0; k < count; ++k)
        step_on(static_cast<Index>(order_.bits(steps_taken() + k)[0] % static_cast<std::uint64_t>(n)));
    return static_cast<int>(count);
}

void LinearDescent::step_on(Index sample) {
    const auto column = samples_.columns.col(sample);
    const double length = step_size_ * loss_.descent_factor;
    Eigen::Vector<double, 1> slope(samples_.dual ? fitted_[sample] : column.dot(state_));
    loss_.differentiate(slope, y_.segment(sample, 1));
    const double change = -length * slope[0];
    if (penalty_ > 0) {
        const double kept = 1 - 2 * length * (penalty_ / static_cast<double>(y_.size()));
        state_ *= kept;
        if (samples_.dual) fitted_ *= kept;
    }
    if (samples_.dual) state_[sample] += change;
    (samples_.dual ? fitted_ : state_) += change * column;
}

LinearSolution LinearDescent::solution() const {
    LinearSolution out{.fitted = fitted_, .norm = std::sqrt(std::max(0.0, square_norm()))};
    (samples_.dual ? out.dual : out.weights) = state_;
    return out;
}

}  // namespace descent
