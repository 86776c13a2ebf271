#include "core/run/ensemble.hpp"

namespace descent {
namespace {

/// Removes all that holds only for the first member's own outputs, or only if it saw every sample.
void keep_only_its_insides(Fit& fit) {
    const Metrics own = fit.metrics;
    for (const auto& [metric, value] : own.entries()) {
        if (metric->squared_error()) fit.metrics.set(*metric, NAN);
    }
    fit.basis.reset();
    fit.linear_in_weights = false;
    fit.support.clear();
    fit.leave_one_out = {};
    fit.variance = {};
}

}  // namespace

Tuner& Ensemble::tuner_of(int member) {
    if (member == std::ssize(members_)) {
        const bool same_data = member == 0 && data_.problem().subsample == 1;
        members_.emplace_back(same_data ? nullptr : std::make_unique<RunData>(data_, member), data_);
    }
    return members_[member].tuner;
}

void Ensemble::add_member(const FitSpec& spec, const Extras& extras) {
    const auto member = static_cast<int>(predictors_.size());
    Fit fit = tuner_of(member).fit(spec, member == 0 ? extras : Extras{});
    if (fit.test.size() == 0) fit.test = fit.predict(data_.test().x);
    if (fit.train.size() == 0 || data_.problem().subsample < 1) fit.train = fit.predict(data_.train().x);
    test_sum_ = member == 0 ? fit.test : Vector(test_sum_ + fit.test);
    train_sum_ = member == 0 ? fit.train : Vector(train_sum_ + fit.train);
    predictors_.push_back(fit.predict);
    if (member == 0) first_ = std::move(fit);
}

Fit Ensemble::fit(const FitSpec& spec, const Extras& extras) {
    // Only a member on the run's own data sees that data grow.
    if (std::exchange(members_n_, data_.problem().n) != data_.problem().n) {
        while (!members_.empty() && members_.back().data) members_.pop_back();
    }
    const int count = spec.members();
    if (spec.is_single_fit() && data_.sweep_context().setting != "ensemble") {
        predictors_.clear();
        return tuner_of(0).fit(spec, extras);
    }

    const std::pair wanted(spec.signature("ensemble"), extras);
    if (std::exchange(fitted_for_, wanted) != wanted || std::ssize(predictors_) > count) predictors_.clear();
    while (std::ssize(predictors_) < count) add_member(spec, extras);
    Fit out = first_.value();
    if (spec.is_single_fit()) return out;

    keep_only_its_insides(out);
    out.test = test_sum_ / count;
    out.train = train_sum_ / count;
    out.predict = [all = predictors_](const Points& x) -> Vector {
        Vector sum = all.front()(x);
        for (const Predictor& member : std::span(all).subspan(1)) sum += member(x);
        return sum / static_cast<double>(all.size());
    };
    return out;
}

}  // namespace descent
