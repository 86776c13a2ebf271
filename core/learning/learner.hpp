// A model with the settings of one fit. Each model derives its typed model from this.
#pragma once

#include <map>
#include <memory>

#include "core/kernels/kernel.hpp"
#include "core/tasks/problem_settings.hpp"

namespace descent {

class Metrics;
class RunData;
class Solver;
struct Quantity;

/// The value of a swept setting at which a model starts to interpolate.
struct Threshold {
    double at;
    bool sharp = true;     ///< Otherwise the peak is broad, and the neighbouring whole numbers add nothing.
    bool certain = false;  ///< The features are independent, so in exact arithmetic the rank reaches n just here.
};

/// Why results may mislead, as a sentence with the cure.
struct FitWarning {
    std::string text;
    const Quantity* about = nullptr;  ///< If it concerns only this metric, and what follows from it.
    bool only_if_everywhere = false;  ///< It is natural at some points of a sweep.
    /// A switch that would cure it, which the window offers to turn on.
    std::string remedy;
};

struct Milestone {
    int step;
    std::string label;
};

class Learner {
public:
    virtual ~Learner() = default;

    [[nodiscard]] virtual std::unique_ptr<Solver> start(const RunData& data) const = 0;
    /// How many numbers are fitted.
    [[nodiscard]] virtual double parameters(const Problem& problem) const = 0;
    /// Without those that others can stand in for on any inputs.
    [[nodiscard]] virtual double independent_parameters(const Problem& problem) const { return parameters(problem); }
    /// A rough number of seconds, to order the work and to guess the time left. A model that iterates has
    /// `steps_left` to go.
    [[nodiscard]] virtual double cost(const Problem& problem, int steps_left) const = 0;
    /// Bytes beyond the data and `input_copies` of it.
    [[nodiscard]] virtual double memory(const Problem& problem) const = 0;
    /// Why it makes no sense on this problem; empty if it does.
    [[nodiscard]] virtual std::string why_not_applicable(const Problem& /*problem*/) const { return {}; }
    /// It may take a moment.
    [[nodiscard]] virtual std::vector<FitWarning> warnings(const Problem& /*problem*/) const { return {}; }
    /// Whether a run that an earlier version of the numerics ended with these metrics may be wrong. A failed run has
    /// none.
    [[nodiscard]] virtual bool was_wrong(int /*numerics*/, const Problem& /*problem*/, const Metrics& /*found*/) const {
        return false;
    }
    /// Along that setting, which is 1 here.
    [[nodiscard]] virtual std::optional<Threshold> threshold(const Problem& /*problem*/,
                                                             const std::string& /*over*/) const {
        return std::nullopt;
    }

    /// Null unless it belongs to that family of families.hpp.
    template <typename Family>
    [[nodiscard]] const Family* as() const {
        return dynamic_cast<const Family*>(this);
    }

    /// How many samples it can fit at most: its independent parameters, or its kernel's modes if those are fewer.
    [[nodiscard]] double capacity(const Problem& problem) const;
    /// The dimension in which it works.
    [[nodiscard]] int embedded_d(const Problem& problem) const { return problem.d() + (bias ? 1 : 0); }

    /// Set if it iterates.
    std::optional<int> steps;
    /// Steps at which the training changes its course.
    std::vector<Milestone> milestones;
    /// Settings that show the descent itself, without whatever follows it.
    Overrides while_training;

    /// Whether its inputs carry Remark 2's constant coordinate.
    bool bias = false;
    /// That of its features, or of its tangent features, at infinite width.
    std::optional<Kernel> kernel;

    /// Set if it learns a truth of its own making in place of the problem's.
    std::optional<SourceNorms> own_truth;
    /// Whether it can predict several numbers for an input, as more than two classes need.
    bool many_outputs = false;
    bool trains_on_samples = true;
    bool reads_sample_size = true;
    /// Tunable settings whose value it works out itself, and reports as chosen.
    std::vector<std::string> chooses;
    /// Tunable settings whose word stands for this list.
    std::map<std::string, std::vector<double>> implied_lists;
    /// Whether it matters on which data listed values are compared.
    bool reads_tuning = false;
    int input_copies = 4;

protected:
    /// Where the independent parameters equal the samples, for a model whose parameters are proportional to p.
    [[nodiscard]] std::optional<Threshold> where_parameters_equal_samples(const Problem& problem,
                                                                          const std::string& over) const;
};

/// Whether version 1 of the numerics, which kept singular values that are only rounding, may have lost more than six
/// digits of a least-squares fit. `feature_power` is the mean square length of a sample's features.
bool amplified_rounding(double ridge, double cutoff, double feature_power, const Problem& problem,
                        const Metrics& found);

/// Seconds for a least-squares solve of this shape.
double solve_cost(double rows, double columns);

}  // namespace descent
