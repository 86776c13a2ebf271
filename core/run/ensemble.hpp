// Averages the fits of an ensemble's members, for any model. A single fit is an ensemble of one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/learning/solver.hpp"
#include "core/spec/fit_spec.hpp"

namespace descent {

/// It has a solver for each member. A later fit may change what a Solver allows, and the number of members.
class Ensemble {
public:
    explicit Ensemble(const RunData& data) : data_(data) {}

    /// The outputs are the members' mean. The weights, the internals and the metrics that describe them are the first
    /// member's. The spec must list no values. Throws what any member's solver throws.
    Fit fit(const FitSpec& spec, const Extras& extras);
    /// As Solver::fit_candidate.
    Fit fit_candidate(const FitSpec& spec);

private:
    struct Member {
        std::unique_ptr<RunData> data;  ///< Null if it is fitted to the run's own data.
        std::unique_ptr<Solver> solver;
        int run_n = 0;  ///< The run's n when `data` was taken.
    };

    Solver& solver_of(std::size_t member, const Learner& learner);
    void add_member(const FitSpec& spec, const Extras& extras);

    const RunData& data_;
    std::vector<Member> members_;

    // The members that are fitted so far, and what they were fitted for.
    std::pair<std::string, Extras> fitted_for_;
    std::optional<Fit> first_;
    std::vector<Predictor> predictors_;
    Vector test_sum_;
    Vector train_sum_;
};

}  // namespace descent
