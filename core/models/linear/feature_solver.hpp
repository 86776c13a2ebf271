// The fit on p features of one input each: least ℓ2 norm, ridge, or least ℓ1 norm.
#pragma once

#include "core/models/linear/ridge_fitter.hpp"
#include "core/numerics/least_squares.hpp"

namespace descent {

struct FeatureOptions : RidgeOptions {
    FeatureOptions(const SettingReader& read, On on) : RidgeOptions(read, on), p(read.whole("p")) {}

    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return p; }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] std::optional<Threshold> threshold(const Problem& problem, const std::string& over) const override {
        auto found = where_parameters_equal_samples(problem, over);
        // Random neurons can repeat each other, or be silent on every sample, and samples can repeat too.
        if (found) found->certain = !kernel && problem.space() != nullptr && problem.space()->law->levels == 0;
        return found;
    }
    /// Up to p = n there is nothing to choose between, and either norm gives least squares.
    [[nodiscard]] bool needs_program(const Problem& problem) const { return least_l1 && p > problem.n; }

    int p;
};

class FeatureSolver : public SolverOf<FeatureOptions> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const FeatureOptions& options, const Extras& extras) override;
    /// The training features of width options.p.
    virtual std::unique_ptr<Features> features(const FeatureOptions& options) = 0;
    virtual Predictor predictor(const LinearSolution& solution, const Features& features) = 0;
    /// A model overrides it if its features are worth computing only once for all outputs.
    virtual Predictor joint_predictor(const Solutions& solutions, const Features& features);

private:
    int width_ = 0;
    std::unique_ptr<Features> features_;
    std::unique_ptr<RidgeFitter> fitter_;
};

}  // namespace descent
