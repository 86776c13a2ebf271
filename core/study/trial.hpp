// One run of one model: draws the data, fits, and scores the fit.
#pragma once

#include "core/quantities/row.hpp"
#include "core/spec/fit_spec.hpp"

namespace descent {

class Tuner;

class Trial {
public:
    Trial(std::uint64_t seed, int run, std::stop_token stop = {});
    ~Trial();

    /// Later calls may raise only the settings that the model shares. A failure is a row too; only Stopped is thrown.
    Row fit(const FitSpec& spec, const Extras& extras);

    /// Null unless the last fit was ok.
    [[nodiscard]] const Fit* last_fit() const { return fit_.get(); }
    /// Null if not even the data could be drawn.
    [[nodiscard]] const RunData* data() const { return data_.get(); }
    /// The values that the last fit was meant to learn on this sample, without noise.
    [[nodiscard]] Vector targets(const Sample& sample) const;

private:
    Row score(const Learner& learner, const Extras& extras);

    std::uint64_t seed_;
    int run_;
    std::stop_token stop_;
    std::unique_ptr<RunData> data_;
    std::unique_ptr<Tuner> tuner_;
    std::unique_ptr<Fit> fit_;
};

}  // namespace descent
