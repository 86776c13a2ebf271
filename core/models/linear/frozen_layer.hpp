// A layer of random neurons that stay as they are, with only the weights above them fitted.
#pragma once

#include "core/models/linear/feature_solver.hpp"
#include "core/models/linear/growing_gram.hpp"

namespace descent {

struct FrozenLayerOptions : FeatureOptions {
    explicit FrozenLayerOptions(const SettingReader& read) : FeatureOptions(read, On::features) {
        bias = read.flag("bias");
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override {
        return FeatureOptions::memory(problem) + 16.0 * p * embedded_d(problem);
    }

    /// For one neuron on one input, beyond their inner product.
    double seconds_per_output = 2e-8;
};

/// Feature j is the output of neuron j, divided by √p.
class FrozenLayerSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    Fit solve(const FeatureOptions& options, const Extras& extras) final;
    std::unique_ptr<Features> features(const FeatureOptions& options) final;
    Predictor predictor(const LinearSolution& solution, const Features& features) final;

    /// Turns the inner products with the neurons from `first` on, a column for each, into their outputs.
    virtual void activate(Matrix& inputs, Index first) const = 0;
    /// The outputs on embedded inputs, added up with these weights.
    [[nodiscard]] virtual Vector weighted_outputs(const Points& x, const Vector& top) const;
    [[nodiscard]] virtual Anatomy anatomy() const = 0;
    [[nodiscard]] const Points& neurons() const { return neurons_; }

private:
    class Outputs;
    [[nodiscard]] Matrix outputs(const Eigen::Ref<const Points>& x, Index first, Index count) const;

    bool bias_ = false;
    Points neurons_;
    GrowingGram gram_;
};

}  // namespace descent
