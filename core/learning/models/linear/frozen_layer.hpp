// A layer of random neurons that stay as they are, with only the weights above them fitted.
#pragma once

#include <algorithm>

#include "core/learning/models/linear/feature_solver.hpp"
#include "core/learning/models/linear/rescaled_products.hpp"
#include "core/math/least_squares/growing_features.hpp"
#include "core/math/linear_algebra/single_precision_rows.hpp"

namespace descent {

struct FrozenLayerModel : FeatureModel {
    explicit FrozenLayerModel(const SettingReader& read) : FeatureModel(read, On::features) {
        bias = read.flag("bias");
        draws_weights = true;
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] std::string method(const Problem& problem, const SweepContext& sweep) const override {
        return uses_rescaled_products(problem, sweep) ? "rescaled products" : FeatureModel::method(problem, sweep);
    }
    [[nodiscard]] bool shares_along_n(const Problem& problem) const override {
        return FeatureModel::shares_along_n(problem) || rescales_products(problem);
    }
    [[nodiscard]] bool uses_rescaled_products(const Problem& problem, const SweepContext& sweep) const {
        return sweep.setting == "n" && rescales_products(problem);
    }
    /// Whether a sweep over n would use RescaledProducts. With few inputs it would gain little.
    [[nodiscard]] bool rescales_products(const Problem& problem) const {
        return problem.task->rescales_inputs_alike() && problem.d() >= 100 &&
               8.0 * problem.test_size() * p <= kept_bytes;
    }

    /// The most bytes of outputs on the training inputs that are kept in memory.
    static constexpr double kept_bytes = 2e8;
    /// The cost of one neuron on one input, apart from their inner product.
    double seconds_per_output = 2e-9;
};

/// Feature j is the output of neuron j, divided by √p.
class FrozenLayerSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    Fit solve(const FeatureModel& model, const Extras& extras) final;
    std::shared_ptr<const Features> features(const FeatureModel& model) final;
    [[nodiscard]] std::vector<Matrix> sums(const Points& x, const WeightList& weights) const final;
    void expand(const Solutions& solutions, const Features& features, Fit& fit) final;

    /// Applies the activation in place. `inputs` has a column of inner products for each neuron from `first` on.
    virtual void activate(Matrix& inputs, Index first) const = 0;
    /// The outputs on embedded inputs, added up with these top weights.
    [[nodiscard]] virtual std::vector<Matrix> weighted_outputs(const Points& x, const WeightList& tops) const;
    [[nodiscard]] virtual FitInternals internals(const Points& used) const = 0;
    /// All neurons drawn so far, which may be more than the present width.
    [[nodiscard]] const Points& neurons() const { return neurons_; }

private:
    [[nodiscard]] Matrix outputs(const Factor& x, const Tile& tile) const;
    [[nodiscard]] Matrix outputs(const SinglePrecisionRows& x, const Tile& tile) const;
    /// Whether the inner products are nearly all of the work, as on images, so that single precision pays. Not where
    /// a sweep over n can keep the features, since the choice of precision depends on n.
    [[nodiscard]] bool has_long_inputs() const;
    void choose_precision(Index p);
    [[nodiscard]] std::shared_ptr<const Features> rescaled_features(Index p);
    [[nodiscard]] Matrix activated(Matrix inputs, Index first) const;

    bool bias_ = false;
    Points neurons_;
    Matrix train_;
    std::shared_ptr<GrowingFeatures> outputs_;
    /// The first neuron that is computed in single precision on the training inputs. Empty until that is decided.
    std::optional<Index> single_precision_from_;
    std::optional<SinglePrecisionRows> single_precision_train_;
    std::optional<RescaledProducts> rescaled_;
};

}  // namespace descent
