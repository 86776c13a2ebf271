// The settings that all models share which are linear in their weights: the ridge, and the way to the fit.
#pragma once

#include <optional>

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/model.hpp"

namespace descent {

struct RidgeModel : Learner {
    /// Only features have singular values that a cutoff can tell apart.
    enum class On { kernel, features, features_with_either_norm };

    RidgeModel(const SettingReader& read, On on);

    [[nodiscard]] std::string method(const SweepContext& sweep) const override {
        return sweep.has_many("ridge") ? "many ridges" : sweep.has_many("steps") ? "many steps" : "";
    }
    /// Seconds from the features to the fit, for this many columns.
    [[nodiscard]] double fitting_cost(const Problem& problem, double columns, int steps_left) const;
    /// Bytes for descent and for the search of the best ridge.
    [[nodiscard]] double search_memory(const Problem& problem, double columns) const;

    /// The first of `ridges`, or 0.
    double ridge = 0;
    double cutoff = 0;
    bool stochastic = false;
    std::optional<StepSize> step_size;
};

/// Adds to a model's description what follows from these model.
Model ridge_model(Model model);

}  // namespace descent
