// Regression on p features of the input, by least ℓ2 norm, ridge or least ℓ1 norm.
#pragma once

#include "core/learning/models/linear/ridge_fitter.hpp"
#include "core/math/least_squares/growing_features.hpp"

namespace descent {

struct FeatureModel : RidgeModel {
    FeatureModel(const SettingReader& read, On on) : RidgeModel(read, on), p(read.whole("p")) {}

    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return p; }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] std::optional<Threshold> threshold(const Problem& problem, const std::string& over) const override {
        auto found = where_parameters_equal_samples(problem, over);
        // Full rank is not certain for random neurons, which can repeat each other or be inactive on every sample, nor
        // for inputs that can repeat.
        if (found) found->certain = !kernel && problem.space() != nullptr && problem.space()->law->levels == 0;
        return found;
    }
    /// Whether the fit needs a linear program. Up to p = n the solution is unique, and either norm gives least squares.
    [[nodiscard]] bool needs_program(const Problem& problem) const { return regression->least_l1 && p > problem.n; }

    int p;
};

/// Least squares goes through the smaller Gram matrix, in O(n²·p + n³). GrowingFeatures extend it along a sweep over p
/// or n. Least ℓ1 norm is a linear program, which costs O(n·p) for each round of new columns, plus its pivots.
class FeatureSolver : public SolverOf<FeatureModel> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const FeatureModel& model, const Extras& extras) override;
    /// The training features for the width model.p. The features that the previous call returned are no longer in use.
    virtual std::shared_ptr<const Features> features(const FeatureModel& model) = 0;
    /// The weighted sums of the features at x, as a Basis returns them.
    [[nodiscard]] virtual std::vector<Matrix> sums(const Points& x, const WeightList& weights) const = 0;
    /// Gives the fit its basis and weights.
    virtual void expand(const Solutions& solutions, const Features& features, Fit& fit);
    void reserve_for_sweep(GrowingFeatures& features, const FeatureModel& model) const;

private:
    [[nodiscard]] std::vector<Matrix> sums_of_duals(const Points& x, const WeightList& duals) const;

    std::shared_ptr<const Basis> basis_ =
        std::make_shared<Basis>([this](const Points& x, const WeightList& weights) { return sums(x, weights); });
    std::shared_ptr<const Basis> dual_basis_ =
        std::make_shared<Basis>([this](const Points& x, const WeightList& duals) { return sums_of_duals(x, duals); });
    std::pair<int, int> size_;
    std::shared_ptr<const Features> features_;
    std::unique_ptr<RidgeFitter> fitter_;
};

}  // namespace descent
