// The fit that Fourier, linear and random features share: least ℓ2 norm, ridge, or least ℓ1 norm.
#pragma once

#include "core/models/solver.hpp"

namespace descent {

class FeatureSolver : public Solver {
public:
    using Solver::Solver;
    Fit fit(const FitOptions& options, const Extras& extras) override;

protected:
    /// The training features of width options.p.
    virtual std::unique_ptr<Features> features(const FitOptions& options) = 0;
    virtual Predictor predictor(const LinearSolution& solution, const Features& features) = 0;

private:
    int width_ = 0;
    std::unique_ptr<Features> features_;
    std::optional<LeastSquares> system_;
};

double feature_cost(const FitOptions& options);
double feature_memory(const FitOptions& options);
double feature_count(const FitOptions& options);

}  // namespace descent
