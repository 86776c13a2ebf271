#include "core/run/tuner.hpp"

#include <utility>

#include "core/base/errors.hpp"
#include "core/learning/losses/loss.hpp"

namespace descent {

Ensemble& Tuner::solver_for(const FitSpec& candidate, const Overrides& values) {
    const Learner& learner = candidate.learner();
    KeptSolver& kept = solvers_[candidate.model().needing_own_solver(values)];
    if (learner.steps < kept.steps || learner.step_rule != kept.step_rule) kept.solver.reset();
    if (!kept.solver) kept.solver = std::make_unique<Ensemble>(data_);
    kept.steps = learner.steps;
    kept.step_rule = learner.step_rule;
    return *kept.solver;
}

std::size_t Tuner::best_of(const FitSpec& spec, const std::vector<Overrides>& candidates) {
    if (!spec.tunes_on_test() && std::exchange(validated_n_, data_.problem().n) != data_.problem().n)
        validation_ = data_.validation();
    const Sample& held_out = spec.tunes_on_test() ? data_.test() : validation_;
    std::optional<std::size_t> best;
    // Classifiers are compared by their mistakes, and equal ones by their loss.
    const auto errors_of = [&](const Vector& predicted) -> std::pair<double, double> {
        const Vector labels = held_out.labels();
        const Loss& loss = *spec.learner().loss;
        if (!predicted.allFinite()) return {INFINITY, 0};
        if (metric::main_error(spec.problem()) == metric::test_mse)
            return {mean_square(held_out.weighted(predicted - labels)), 0};
        const Index rows = held_out.x.rows();
        return {data_.share_misclassified(predicted, labels),
                loss.value(predicted.reshaped(rows, Eigen::AutoSize), labels.reshaped(rows, Eigen::AutoSize))};
    };
    std::pair<double, double> least;
    std::map<std::size_t, Fit> waiting;
    const auto score_waiting = [&] {
        std::vector<const Fit*> fits;
        for (const auto& entry : waiting) fits.push_back(&entry.second);
        auto entry = waiting.begin();
        for (const Vector& predicted : predict_together(fits, held_out.x)) {
            if (const auto errors = errors_of(predicted); !best || errors < least)
                std::tie(best, least) = std::pair(entry->first, errors);
            ++entry;
        }
        waiting.clear();
    };
    for (std::size_t k = 0; k < candidates.size(); ++k) {
        const FitSpec candidate = spec.with(candidates[k]);
        try {
            const Fit& fit = waiting[k] = solver_for(candidate, candidates[k]).fit_candidate(candidate);
            if (!fit.may_wait() || spec.chooses("steps")) score_waiting();
        } catch (const SolveError&) {
            if (!best && waiting.empty() && k + 1 == candidates.size()) throw;
        }
    }
    score_waiting();
    return best.value();
}

Fit Tuner::fit(const FitSpec& spec, const Extras& extras) {
    const std::vector<Overrides> candidates = spec.candidates();
    if (candidates.size() == 1) return solver_for(spec, {}).fit(spec, extras);
    const std::size_t best = best_of(spec, candidates);
    const FitSpec chosen = spec.with(candidates[best]);
    Fit fit = solver_for(chosen, candidates[best]).fit(chosen, extras);
    // The next fit starts from the fewest steps with a new solver, so this one cannot wait for it.
    if (spec.chooses("steps")) fit.basis.reset();
    for (const auto& [key, value] : candidates[best]) fit.metrics.set(metric::chosen(key), std::get<double>(value));
    return fit;
}

}  // namespace descent
