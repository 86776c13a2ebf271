// A network with any number of hidden layers, of which all weights can be trained.
#pragma once

#include "core/learning/minimisers/optimiser.hpp"
#include "core/learning/models/model.hpp"
#include "core/learning/models/network/layers.hpp"

namespace descent {

/// In the standard scaling, the starting weights have a variance of about 1/fan-in, and the network is the plain
/// composition of its layers. Under µP they are standard Gaussian, the factors √(gain/p) stand between the layers and
/// 1/(γ·p) at the end, and the output at the start is subtracted.
struct MlpModel : Learner {
    struct Shape {
        int depth;
        bool mup;
        /// Whether `inspect` writes a table for each layer. Otherwise it writes one with a row for each neuron.
        bool tables_by_layer;
    };

    MlpModel(const SettingReader& read, const Shape& shape);

    // In mlp_solver.cpp.
    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& problem) const override;
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] int samples_per_step(const Problem& problem) const override { return sampling.size(problem); }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return sampling.why_not_applicable(problem);
    }
    [[nodiscard]] std::vector<FitWarning> warnings(const Problem& problem) const override;

    // The next two are in mlp_start.cpp.
    /// The starting weights, times `scale`.
    [[nodiscard]] Layers first_layers(const RunData& data, double scale) const;
    /// The step size for `auto`, from those weights. `label_size` is the root mean square of the labels that the
    /// network sees.
    [[nodiscard]] double automatic_step(const RunData& data, const Layers& first, double label_size) const;

    /// In the standard scaling all layers have biases or none has, and the output's bias is the intercept.
    [[nodiscard]] bool has_layer_biases() const { return bias && !shape.mup; }
    /// What the embedded inputs are multiplied by. In the standard scaling a coordinate has a mean square of 1.
    [[nodiscard]] double input_scale(const Problem& problem) const {
        return shape.mup ? 1 : std::sqrt(embedded_d(problem));
    }
    [[nodiscard]] Points inputs_of(const Problem& problem, const Points& x) const {
        return input_scale(problem) * embedded(problem, x, bias);
    }
    /// What the sums are multiplied by.
    [[nodiscard]] double output_scale() const { return shape.mup ? 1 / (richness * p) : 1; }
    /// Plain descent moves a weight by the step size times this times its gradient.
    [[nodiscard]] double rate() const { return shape.mup ? richness * richness * p : 1; }

    Shape shape;
    const Activation& activation;
    int p;
    double richness;  ///< 1 in the standard scaling.
    double init_scale;
    double weight_decay;
    const Optimiser& optimiser;
    TrainedLayers trained;
    bool scale_labels;
    std::optional<double> step_size;  ///< None for auto.
    Sampling sampling;
};

/// Adds to a model's description the tuning, sharing and metrics that every MlpModel has.
Model mlp_description(Model model);

}  // namespace descent
