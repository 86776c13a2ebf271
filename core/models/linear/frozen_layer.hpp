// A layer of random neurons that stay as they are, with only the weights above them fitted.
#pragma once

#include <algorithm>
#include "core/models/linear/feature_solver.hpp"
#include "core/models/linear/growing_gram.hpp"

namespace descent {

struct FrozenLayerOptions : FeatureOptions {
    explicit FrozenLayerOptions(const SettingReader& read) : FeatureOptions(read, On::features) {
        bias = read.flag("bias");
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override {
        return FeatureOptions::memory(problem) + 16.0 * (p + 64) * embedded_d(problem) +
               std::min(8.0 * problem.n * p, most_kept_bytes);
    }

    static constexpr double most_kept_bytes = 5e7;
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
    Predictor predictor(const LinearSolution& solution, const Features& features) final {
        return joint_predictor({solution}, features);
    }
    Predictor joint_predictor(const Solutions& solutions, const Features& features) final;

    /// Turns the inner products with the neurons from `first` on, a column for each, into their outputs.
    virtual void activate(Matrix& inputs, Index first) const = 0;
    /// The outputs on embedded inputs, added up with each column of weights.
    [[nodiscard]] virtual Matrix weighted_outputs(const Points& x, const Matrix& top) const;
    [[nodiscard]] virtual Anatomy anatomy() const = 0;
    [[nodiscard]] Eigen::Ref<const Points> neurons() const { return neurons_.topRows(width_); }

private:
    class Outputs;
    [[nodiscard]] Matrix outputs(const Eigen::Ref<const Points>& x, Index first, Index count) const;

    template <typename Scalar>
    [[nodiscard]] Matrix weighted_in(const Eigen::Ref<const Points>& x, const Matrix& top) const;
    /// The outputs on the training inputs, from the tiles as far as those reach.
    Matrix training_outputs(Index first, Index count);

    bool bias_ = false;
    Index width_ = 0;
    Points neurons_;  ///< Whole tiles of them.
    Points train_;
    /// Outputs on the training inputs that are dear enough to keep. Each is computed whole, so that its bits do not
    /// depend on the widths that a sweep visits.
    std::vector<Matrix> tiles_;
    GrowingGram gram_;
};

}  // namespace descent
