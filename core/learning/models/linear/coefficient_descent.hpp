// Descent on the coefficients of the first p coordinates, in batches or online.
#pragma once

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/training.hpp"

namespace descent {

/// Descends on the mean loss of a batch plus ridge·‖weights‖², times the loss's descent factor. A model derives from
/// it, and says how its weights give the coefficients.
struct CoefficientModel : Learner {
    explicit CoefficientModel(const SettingReader& read);

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return p * weights_per_coefficient(); }
    [[nodiscard]] double independent_parameters(const Problem& /*problem*/) const override { return p; }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] int samples_per_step(const Problem& problem) const override { return sampling.size(problem); }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override;

    /// How many weights make one coefficient. The weights have p rows for each of them, and a column for each output.
    [[nodiscard]] virtual int weights_per_coefficient() const = 0;
    [[nodiscard]] virtual double first_weight() const = 0;
    /// A coefficient is the sum of one term for each of its weights. Returns those terms, or their first or second
    /// derivatives.
    [[nodiscard]] virtual Matrix terms(const Matrix& weights, int derivative) const = 0;
    /// The step size for `auto`. `label_size` is the root mean square of the labels that the model sees.
    [[nodiscard]] virtual double automatic_step(const RunData& data, double label_size) const = 0;

    int p;
    Sampling sampling;
    std::optional<double> step_size;  ///< None for auto.
    double ridge = 0;
    bool scale_labels = false;
};

/// For a model of the first p inputs: why it does not apply, or an empty text.
std::string why_too_few_inputs(Index p, const Problem& problem);

}  // namespace descent
