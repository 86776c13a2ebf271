#include "core/run/ensemble.hpp"

#include <span>

namespace descent {
namespace {

/// Clears the parts of the first member's fit that would be wrong for the average, or for a fit to a subsample.
void clear_single_fit_results(Fit& fit) {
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

Predictor mean_predictor(std::vector<Predictor> members) {
    return [all = std::move(members)](const Points& x) -> Vector {
        Vector sum = all.front()(x);
        for (const Predictor& member : std::span(all).subspan(1)) sum += member(x);
        return sum / static_cast<double>(all.size());
    };
}

}  // namespace

Solver& Ensemble::solver_of(std::size_t member, const Learner& learner) {
    if (member == members_.size()) members_.emplace_back();
    auto& [data, solver, run_n] = members_[member];
    // A member's own samples do not grow with the run's.
    if (std::exchange(run_n, data_.problem().n) != data_.problem().n && data) solver.reset();
    if (solver) return *solver;
    if (member > 0 || data_.problem().subsample < 1) data = std::make_unique<RunData>(data_, static_cast<int>(member));
    return *(solver = learner.start(data ? *data : data_));
}

void Ensemble::add_member(const FitSpec& spec, const Extras& extras) {
    const bool first = predictors_.empty();
    Fit fit = solver_of(predictors_.size(), spec.learner()).fit(spec.learner(), first ? extras : Extras{});
    if (fit.test.size() == 0) fit.test = fit.predict(data_.test().x);
    if (fit.train.size() == 0 || data_.problem().subsample < 1) fit.train = fit.predict(data_.train().x);
    test_sum_ = first ? fit.test : Vector(test_sum_ + fit.test);
    train_sum_ = first ? fit.train : Vector(train_sum_ + fit.train);
    predictors_.push_back(fit.predict);
    if (first) first_ = std::move(fit);
}

Fit Ensemble::fit(const FitSpec& spec, const Extras& extras) {
    const int count = spec.members();
    if (spec.is_single_fit() && data_.sweep_context().setting != "ensemble") {
        predictors_.clear();
        return solver_of(0, spec.learner()).fit(spec.learner(), extras);
    }

    const std::pair wanted(spec.signature("ensemble"), extras);
    if (std::exchange(fitted_for_, wanted) != wanted || std::ssize(predictors_) > count) predictors_.clear();
    while (std::ssize(predictors_) < count) add_member(spec, extras);
    Fit out = first_.value();
    if (spec.is_single_fit()) return out;
    clear_single_fit_results(out);
    if (const auto& own = members_.front().data) out.subsample = &own->train();
    out.test = test_sum_ / count;
    out.train = train_sum_ / count;
    out.predict = mean_predictor(predictors_);
    return out;
}

Fit Ensemble::fit_candidate(const FitSpec& spec) {
    predictors_.clear();
    const Learner& learner = spec.learner();
    if (spec.members() == 1) return solver_of(0, learner).fit_candidate(learner);
    std::vector<Predictor> members(spec.members());
    for (std::size_t k = 0; k < members.size(); ++k) members[k] = solver_of(k, learner).fit_candidate(learner).predict;
    return {.predict = mean_predictor(std::move(members))};
}

}  // namespace descent
