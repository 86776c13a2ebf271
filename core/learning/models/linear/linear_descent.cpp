#include "core/learning/models/linear/linear_descent.hpp"

#include "core/math/least_squares/least_squares.hpp"

namespace descent {

LinearDescent::Samples::Samples(LinearSystem& system) : dual(system.tall_features() == nullptr) {
    if (dual) {
        columns = mirrored(system.gram());
    } else {
        columns = system.tall_features()->block(0, system.tall_features()->columns()).transpose();
    }
    longest = dual ? columns.diagonal().maxCoeff() : columns.colwise().squaredNorm().maxCoeff();
}

LinearDescent::LinearDescent(const Samples& samples, Matrix y, const Options& options, const RunData& data)
    : Training(data.stop(), options.rule),
      samples_(samples),
      y_(std::move(y)),
      options_(options),
      order_(data.stream(Purpose::sample_order)) {}

double LinearDescent::evaluate(const Batch* /*batch*/) {
    // SGD on the dual coefficients keeps `fitted_` up to date by itself.
    if (!options_.stochastic || !samples_.dual) fitted_.noalias() = samples_.columns.transpose() * state_;
    outputs_ = fitted_.rowwise() + intercept_;
    const double square_norm = state_.cwiseProduct(samples_.dual ? fitted_ : state_).sum();
    return options_.loss.value(outputs_, y_) + options_.penalty * square_norm;
}

int LinearDescent::step(int until) {
    const Index n = y_.rows();
    if (!options_.stochastic) {
        const double length = options_.step_size * options_.loss.descent_factor;
        options_.loss.differentiate(outputs_, y_);
        if (options_.intercept) update(intercept_, of_intercept_ = outputs_.colwise().sum(), length);
        if (!samples_.dual) outputs_ = samples_.columns * outputs_;
        update(state_, outputs_ += 2 * options_.penalty * state_, length);
        return 1;
    }
    // The loss costs more than a step, so the loop gets to look at it only every n steps.
    const Index count = std::min<Index>(until - steps_taken(), n - steps_taken() % n);
    for (int number = steps_taken(); number < steps_taken() + count; ++number) {
        schedule_for(number);
        step_on(static_cast<Index>(order_.bits(number)[0] % static_cast<std::uint64_t>(n)));
    }
    return static_cast<int>(count);
}

// `fitted_` is linear in the dual coefficients, so the same rule keeps it up to date.
void LinearDescent::step_by_rule(Index sample, double length) {
    const double share = 2 * options_.penalty / static_cast<double>(y_.rows());
    of_state_ = share * state_;
    if (samples_.dual) {
        of_state_.row(sample) += of_sample_;
        of_fitted_ = share * fitted_ + samples_.columns.col(sample).lazyProduct(of_sample_);
        update(fitted_, of_fitted_, length);
    } else {
        of_state_ += samples_.columns.col(sample).lazyProduct(of_sample_);
    }
    update(state_, of_state_, length);
    if (options_.intercept) update(intercept_, of_intercept_ = of_sample_, length);
}

void LinearDescent::step_on(Index sample) {
    const auto column = samples_.columns.col(sample);
    const double length = options_.step_size * options_.loss.descent_factor;
    for (Index k = 0; k < y_.cols(); ++k)
        of_sample_(0, k) = intercept_[k] + (samples_.dual ? fitted_(sample, k) : column.dot(state_.col(k)));
    options_.loss.differentiate(of_sample_, y_.middleRows(sample, 1));
    if (!options_.rule.plain()) return step_by_rule(sample, length);
    if (options_.penalty > 0) {
        const double kept = 1 - 2 * length * (options_.penalty / static_cast<double>(y_.rows()));
        state_ *= kept;
        if (samples_.dual) fitted_ *= kept;
    }
    for (Index k = 0; k < y_.cols(); ++k) {
        const double change = -length * of_sample_(0, k);
        if (options_.intercept) intercept_[k] += change;
        if (samples_.dual) state_(sample, k) += change;
        (samples_.dual ? fitted_ : state_).col(k) += change * column;
    }
}

}  // namespace descent
