#include "core/run/tuner.hpp"

#include <utility>

#include "core/base/errors.hpp"

namespace descent {

Solver& Tuner::solver_for(const FitSpec& candidate, std::size_t number) {
    std::unique_ptr<Solver>& solver = solvers_[candidate.model().one_solver_tunes ? 0 : number];
    if (!solver) solver = candidate.learner().start(data_);
    return *solver;
}

std::size_t Tuner::best_of(const FitSpec& spec, const std::vector<Overrides>& candidates) {
    if (!spec.tunes_on_test() && std::exchange(validated_n_, data_.problem().n) != data_.problem().n)
        validation_ = data_.validation();
    const Sample& held_out = spec.tunes_on_test() ? data_.test() : validation_;
    std::optional<std::size_t> best;
    double least = INFINITY;
    std::map<std::size_t, Fit> waiting;
    const auto score_waiting = [&] {
        std::vector<const Fit*> fits;
        for (const auto& entry : waiting) fits.push_back(&entry.second);
        auto entry = waiting.begin();
        for (const Vector& predicted : predict_together(fits, held_out.x)) {
            const double error = mean_square(held_out.weighted(predicted - held_out.labels()));
            if (!best || error < least) best = entry->first;
            least = std::fmin(least, error);
            ++entry;
        }
        waiting.clear();
    };
    for (std::size_t k = 0; k < candidates.size(); ++k) {
        const FitSpec candidate = spec.with(candidates[k]);
        try {
            const Fit& fit = waiting[k] = solver_for(candidate, k).fit_candidate(candidate.learner());
            if (!fit.may_wait()) score_waiting();
        } catch (const SolveError&) {
            if (!best && waiting.empty() && k + 1 == candidates.size()) throw;
        }
    }
    score_waiting();
    return best.value();
}

Fit Tuner::fit(const FitSpec& spec, const Extras& extras) {
    const std::vector<Overrides> candidates = spec.candidates();
    if (candidates.size() == 1) return solver_for(spec, 0).fit(spec.learner(), extras);
    const std::size_t best = best_of(spec, candidates);
    const FitSpec chosen = spec.with(candidates[best]);
    Fit fit = solver_for(chosen, best).fit(chosen.learner(), extras);
    for (const auto& [key, value] : candidates[best]) fit.metrics.set(metric::chosen(key), std::get<double>(value));
    return fit;
}

}  // namespace descent
