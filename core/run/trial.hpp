// One run of one model: draws the data, fits, and scores the fit.
#pragma once

#include <functional>
#include <span>

#include "core/quantities/quantities.hpp"
#include "core/quantities/row.hpp"
#include "core/spec/fit_spec.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

class Tuner;

class Trial {
public:
    /// It measures the probes among `metrics`.
    Trial(std::uint64_t seed, int run, std::stop_token stop = {}, SweepContext sweep_context = {},
          const QuantityList& metrics = descent::metrics());
    ~Trial();

    /// Fits and scores. Later calls may change only the model's shared settings, and only upwards. A failed fit gives a
    /// row too; only Stopped is thrown.
    Row fit(const FitSpec& spec, const Extras& extras);

    /// The first half of `fit`. Returns true if more fits may be begun before `finish`, which then scores them all in
    /// one pass over the test points. The bits are the same either way.
    bool begin(const FitSpec& spec, const Extras& extras);
    /// Returns a row for each fit that was begun.
    std::vector<Row> finish();

    /// Null unless the last fit was ok.
    [[nodiscard]] const Fit* last_fit() const { return fit_.get(); }
    /// Null if not even the data could be drawn.
    [[nodiscard]] const RunData* data() const { return data_.get(); }
    /// The values that the last fit was meant to learn on this sample, without noise.
    [[nodiscard]] Vector targets(const Sample& sample) const;

private:
    struct PendingFit;

    /// Draws the run's data, or brings it to the spec's n.
    void prepare_data(const FitSpec& spec);
    /// The metrics whose probes are to be measured on a fit, either on the test set or off it.
    [[nodiscard]] std::vector<const Quantity*> wanted_probes(const Extras& extras, bool on_test_set) const;
    void score_training(const Learner& learner, PendingFit& pending) const;
    void score_test(PendingFit& pending) const;
    /// Runs `work`. If that throws, the affected fits become failed rows.
    void guarded(std::span<PendingFit> affected, const std::function<void()>& work);

    std::uint64_t seed_;
    int run_;
    std::stop_token stop_;
    SweepContext sweep_context_;
    const QuantityList& metrics_;
    std::unique_ptr<RunData> data_;
    std::shared_ptr<Tuner> tuner_;
    std::vector<PendingFit> pending_;
    std::unique_ptr<Fit> fit_;
};

}  // namespace descent
