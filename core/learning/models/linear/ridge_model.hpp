// The settings shared by all models that are linear in their weights: the ridge and the solver.
#pragma once

#include <optional>

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/model.hpp"

namespace descent {

struct RidgeModel : Learner {
    /// What the model is fitted on. Only features have singular values to which `cutoff` can apply.
    enum class On { kernel, features, features_with_either_norm };

    RidgeModel(const SettingReader& read, On on);

    [[nodiscard]] std::string method(const Problem& /*problem*/, const SweepContext& sweep) const override {
        return sweep.has_many("ridge") ? "many ridges" : sweep.has_many("steps") ? "many steps" : "";
    }
    [[nodiscard]] std::vector<FitWarning> warnings(const Problem& problem) const override;
    [[nodiscard]] int samples_per_step(const Problem& problem) const override { return stochastic ? 1 : problem.n; }
    /// Whether its gradient descent has a closed form.
    [[nodiscard]] bool descends_exactly() const { return !stochastic && loss->quadratic && step_rule.plain(); }

    /// A rough number of seconds to get from this many columns of features to the fit.
    [[nodiscard]] double fitting_cost(const Problem& problem, double columns, int steps_left) const;
    /// Bytes for descent, for Newton's method, for the lasso and for the search of the best ridge.
    [[nodiscard]] double search_memory(const Problem& problem, double columns) const;

    /// The first listed ridge, or 0 for `best`.
    double ridge = 0;
    double cutoff = 0;
    bool stochastic = false;
    std::optional<StepSize> step_size;
};

/// Adds to a model's description the tuning, sharing and metrics that every RidgeModel has.
Model kernel_ridge_model(Model model);
/// The same for a model with finitely many features, which also takes the lasso.
Model ridge_model(Model model);

}  // namespace descent
