// One run of one model: draws the data, fits, and scores the fit.
#pragma once

#include <functional>
#include <span>

#include "core/quantities/row.hpp"
#include "core/spec/fit_spec.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

class Tuner;

class Trial {
public:
    Trial(std::uint64_t seed, int run, std::stop_token stop = {}, SweepContext sweep_context = {});
    ~Trial();

    /// Later calls may raise only the settings that the model shares. A failure is a row too; only Stopped is thrown.
    Row fit(const FitSpec& spec, const Extras& extras);

    /// The first half of `fit`. Returns whether more may be begun before they are finished, which scores them all in
    /// one pass over the test points, to the same bits.
    bool begin(const FitSpec& spec, const Extras& extras);
    /// A row for each that was begun.
    std::vector<Row> finish();

    /// Null unless the last fit was ok.
    [[nodiscard]] const Fit* last_fit() const { return fit_.get(); }
    /// Null if not even the data could be drawn.
    [[nodiscard]] const RunData* data() const { return data_.get(); }
    /// The values that the last fit was meant to learn on this sample, without noise.
    [[nodiscard]] Vector targets(const Sample& sample) const;

private:
    struct Begun;

    void score_training(const Learner& learner, Begun& begun) const;
    void score_test(Begun& begun) const;
    /// Runs the work, and turns what it throws into the failure of these.
    void guarded(std::span<Begun> affected, const std::function<void()>& work);

    std::uint64_t seed_;
    int run_;
    std::stop_token stop_;
    SweepContext sweep_context_;
    std::unique_ptr<RunData> data_;
    std::shared_ptr<Tuner> tuner_;
    std::vector<Begun> begun_;
    std::unique_ptr<Fit> fit_;
};

}  // namespace descent
