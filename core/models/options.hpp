// The typed settings of one fit. Their keys, defaults and ranges are in study/settings.cpp.
#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.hpp"

namespace descent {

enum class Norm { l2, l1 };
enum class PseudoTruth { off, delta, constant };
enum class Method { exact, gd, sgd };
enum class StepRule { given, automatic, paper };
enum class Refit { same, fresh, off };
enum class TuneOn { validation, test };

/// The single-index network. Where a list has several values, the best is chosen.
struct IndexOptions {
    std::vector<double> step_sizes = {0.25};
    std::vector<double> ridges = {1e-4};
    std::vector<double> refit_ridges = {1e-7};  ///< Empty for Proposition 6.3's schedule.
    double step_ratio = 100;
    int warmup = 500;
    double tau = 2;
    Refit refit = Refit::same;
    int refit_n = 0;  ///< 0 for n.
    int refit_p = 0;  ///< 0 for p.
    int start_nonzeros = 0;
    double start_norm = 1;
    double smoothing = 1;
    bool population = false;
    bool aligned_start = false;
    bool train_biases = false;
    bool known_link = false;
    TuneOn tune_on = TuneOn::validation;
};

struct FitOptions {
    Problem problem;
    std::string model = "ntk";
    int p = 100;
    double ridge = 0;
    double cutoff = 1e-12;
    Norm norm = Norm::l2;
    bool bias = false;
    PseudoTruth pseudo_truth = PseudoTruth::off;
    Method solver = Method::exact;
    int steps = 2000;
    StepRule step_rule = StepRule::automatic;
    double step_size = 0;
    IndexOptions index;

    /// The dimension that the two-layer models work in.
    [[nodiscard]] int embedded_d() const { return problem.space().d + (bias ? 1 : 0); }
    /// The ridge as a weight on the sum of squares, in place of their mean.
    [[nodiscard]] double penalty() const { return ridge * problem.n; }
};

}  // namespace descent
