// Bietti et al.'s single-index network, with its settings.
#pragma once

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/batches.hpp"
#include "core/learning/models/model.hpp"

namespace descent {

struct SingleIndexModel : Learner {
    enum class Refit { same, fresh, off };

    static constexpr double usual_step = 0.25;
    static constexpr double usual_step_ratio = 100;

    /// The mean square by which `scale_labels` divides. Only the labels' variance moves the direction, so a large mean
    /// must not shorten the step.
    static double scaled_power(double mean_square, double variance) {
        return variance > 1e-12 * mean_square ? std::min(mean_square, 3 * variance) : mean_square;
    }

    explicit SingleIndexModel(const SettingReader& read);

    // In index_solver.cpp.
    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;

    [[nodiscard]] double parameters(const Problem& problem) const override;
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] int samples_per_step(const Problem& problem) const override { return sampling.size(problem); }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override;

    // In index_warnings.cpp.
    [[nodiscard]] std::vector<FitWarning> warnings(const Problem& problem) const override;

    // The next two are in index_theory.cpp.
    /// The model as Bietti et al.'s theorems see it.
    [[nodiscard]] SharedDirection for_theory() const;
    /// Proposition 6.3's λ′ for a refit on this many samples. Throws SolveError.
    [[nodiscard]] double scheduled_ridge(const Problem& problem, double samples) const;

    [[nodiscard]] bool refits() const { return refit != Refit::off && !known_link; }
    [[nodiscard]] int refit_samples(const Problem& problem) const;

    bool known_link;
    bool population;
    bool aligned_start;
    bool scale_labels;
    Sampling sampling;
    double step_size;
    int p;
    double ridge;
    double step_ratio;
    int warmup;
    double tau;
    double smoothing;
    bool train_biases;
    int start_nonzeros;
    double start_norm;
    Refit refit;
    /// A fit uses the first. Empty for the schedule of Proposition 6.3.
    std::vector<double> refit_ridges;
    std::optional<int> refit_n;
    int refit_p;
    /// All step sizes that tuning tries.
    std::vector<double> step_sizes;
    /// How many pairs of a step size and a ridge tuning tries.
    double descents;

private:
    [[nodiscard]] double refit_rows(const Problem& problem) const;
};

}  // namespace descent
