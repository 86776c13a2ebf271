// One run of one model: draws the data, fits, and scores the fit.
#pragma once

#include "core/models/solver.hpp"
#include "core/study/row.hpp"

namespace descent {

class Trial {
public:
    Trial(std::uint64_t seed, int run, std::stop_token stop = {}) : seed_(seed), run_(run), stop_(std::move(stop)) {}

    /// Later calls may raise only the settings that the model shares. A failure is a row too; only Stopped is thrown.
    Row fit(const FitOptions& options, const Extras& extras);

    /// The last fit, if it was ok.
    [[nodiscard]] const std::optional<Fit>& last_fit() const { return fit_; }
    /// Null if not even the data could be drawn.
    [[nodiscard]] const RunData* data() const { return data_.get(); }
    /// The values that the last fit was meant to learn.
    [[nodiscard]] Vector truth_at(const Points& x) const;

private:
    Row score(const Extras& extras);

    std::uint64_t seed_;
    int run_;
    std::stop_token stop_;
    std::unique_ptr<RunData> data_;
    std::unique_ptr<Solver> solver_;
    std::optional<Fit> fit_;
};

}  // namespace descent
