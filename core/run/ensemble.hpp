// Averages the fits of an ensemble's members, for any model. A single fit is an ensemble of one.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/run/tuner.hpp"

namespace descent {

/// It keeps its members, so a later fit may raise their number, or the settings that the model shares.
class Ensemble {
public:
    explicit Ensemble(const RunData& data) : data_(data) {}

    /// Each member is tuned on its own. The outputs are the members' mean; the weights, the internals and the metrics
    /// that describe them are the first member's. Throws what any member's solver throws.
    Fit fit(const FitSpec& spec, const Extras& extras);

private:
    struct Member {
        /// `data` is null for a member that is fitted to the run's own data.
        Member(std::unique_ptr<RunData> own, const RunData& run) : data(std::move(own)), tuner(data ? *data : run) {}
        std::unique_ptr<RunData> data;
        Tuner tuner;
    };

    Tuner& tuner_of(int member);
    void add_member(const FitSpec& spec, const Extras& extras);

    const RunData& data_;
    std::deque<Member> members_;
    int members_n_ = 0;  ///< The run's n when the members took their samples.

    // The members that are fitted so far, and what they were fitted for.
    std::pair<std::string, Extras> fitted_for_;
    std::optional<Fit> first_;
    std::vector<Predictor> predictors_;
    Vector test_sum_;
    Vector train_sum_;
};

}  // namespace descent
