// A layer of random neurons that stay as they are, with only the weights above them fitted.
#pragma once

#include <algorithm>

#include "core/models/linear/feature_solver.hpp"
#include "core/numerics/growing_features.hpp"
#include "core/numerics/rough_rows.hpp"

namespace descent {

struct FrozenLayerOptions : FeatureOptions {
    explicit FrozenLayerOptions(const SettingReader& read) : FeatureOptions(read, On::features) {
        bias = read.flag("bias");
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override {
        return FeatureOptions::memory(problem) + 16.0 * p * embedded_d(problem) +
               std::min(8.0 * problem.n * p, kept_bytes);
    }

    /// Of outputs on the training inputs.
    static constexpr double kept_bytes = 2e8;
    /// For one neuron on one input, beyond their inner product.
    double seconds_per_output = 2e-9;
};

/// Feature j is the output of neuron j, divided by √p.
class FrozenLayerSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    Fit solve(const FeatureOptions& options, const Extras& extras) final;
    std::shared_ptr<const Features> features(const FeatureOptions& options) final;
    [[nodiscard]] std::vector<Matrix> sums(const Points& x, const WeightList& weights) const final;

    /// Turns the inner products with the neurons from `first` on, a column for each, into their outputs.
    virtual void activate(Matrix& inputs, Index first) const = 0;
    /// The outputs on embedded inputs, added up with these top weights.
    [[nodiscard]] virtual std::vector<Matrix> weighted_outputs(const Points& x, const WeightList& tops) const;
    [[nodiscard]] virtual Anatomy anatomy(const Points& used) const = 0;
    /// Those of widths to come may be among them.
    [[nodiscard]] const Points& neurons() const { return neurons_; }

private:
    [[nodiscard]] Matrix outputs(const Factor& x, const Tile& tile) const;
    [[nodiscard]] Matrix outputs(const RoughRows& x, const Tile& tile) const;
    /// Whether the inner products are nearly all of the work, as on images, so that single precision pays.
    [[nodiscard]] bool has_long_inputs() const;
    void choose_precision(Index p);

    bool bias_ = false;
    Points neurons_;
    Matrix train_;
    std::shared_ptr<GrowingFeatures> outputs_;
    /// The first neuron whose training inputs are taken in single precision, once that is decided.
    std::optional<Index> rough_from_;
    std::optional<RoughRows> rough_train_;
};

}  // namespace descent
