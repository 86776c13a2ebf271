// A model together with the settings of one fit. Each model derives a class from Learner, and reads its settings into
// it.
#pragma once

#include <map>
#include <memory>
#include "core/kernels/kernel.hpp"
#include "core/learning/minimisers/step_rule.hpp"
#include "core/learning/structure.hpp"
#include "core/tasks/problem_settings.hpp"
#include "core/tasks/sweep_context.hpp"

namespace descent {

class RunData;
class Solver;
struct Loss;
struct Quantity;

/// The value of a swept setting at which a model starts to interpolate.
struct Threshold {
    double at;
    /// False if the peak is broad, so that computing the neighbouring whole numbers would show nothing new.
    bool sharp = true;
    /// True if the features are independent, so that in exact arithmetic the rank reaches n exactly here.
    bool certain = false;
};

/// Why a fit's results may mislead.
struct FitWarning {
    /// Warnings of one topic differ only in their numbers, so a curve shows just the first of them.
    std::string topic;
    /// A sentence that gives the cause and what to do about it.
    std::string text;
    /// If set, the warning is shown only with a plot of this metric, or of a quantity that follows from it.
    const Quantity* about = nullptr;
    /// If set, the warning is shown only if it holds at every point of the sweep.
    bool only_if_everywhere = false;
    /// The key of a flag that would remove the cause. The window offers to turn it on.
    std::string remedy;
};

/// A step at which the training changes, such as the end of a warm-up. Plots of training mark it.
struct Milestone {
    int step;
    std::string label;
};

class Learner : public std::enable_shared_from_this<Learner> {
public:
    Learner() = default;
    Learner(const Learner&) = delete;
    Learner& operator=(const Learner&) = delete;
    virtual ~Learner() = default;

    /// Makes the solver that fits this model to one run's data.
    [[nodiscard]] virtual std::unique_ptr<Solver> start(const RunData& data) const = 0;
    /// How many numbers are fitted.
    [[nodiscard]] virtual double parameters(const Problem& problem) const = 0;
    /// The same, without the parameters whose effect others can reproduce on any inputs.
    [[nodiscard]] virtual double independent_parameters(const Problem& problem) const { return parameters(problem); }
    /// A rough number of seconds for one fit, used to order the work and to guess the time left. A model that trains
    /// has `steps_left` steps to go.
    [[nodiscard]] virtual double cost(const Problem& problem, int steps_left) const = 0;
    /// The bytes that one fit needs, apart from the data and its `input_copies`.
    [[nodiscard]] virtual double memory(const Problem& problem) const = 0;
    /// How many samples one step of its training uses.
    [[nodiscard]] virtual int samples_per_step(const Problem& problem) const { return problem.n; }
    /// Why the model makes no sense on this problem, as a clause; empty if it does.
    [[nodiscard]] virtual std::string why_not_applicable(const Problem& /*problem*/) const { return {}; }
    /// Why its results may mislead. It may integrate the truth, which takes a moment, so the window's thread must not
    /// call it.
    [[nodiscard]] virtual std::vector<FitWarning> warnings(const Problem& /*problem*/) const { return {}; }
    /// The value of the swept setting `over` at which the model starts to interpolate. For `over` = p, the learner is
    /// made with p = 1.
    [[nodiscard]] virtual std::optional<Threshold> threshold(const Problem& /*problem*/,
                                                             const std::string& /*over*/) const {
        return std::nullopt;
    }

    /// Names the method that its solver uses along this sweep, if that changes the last bits of a fit. The cache of
    /// rows keeps methods apart, so that a study's bits do not depend on which studies were run before it.
    [[nodiscard]] virtual std::string method(const Problem& /*problem*/, const SweepContext& /*sweep*/) const {
        return {};
    }
    /// Whether one solver can follow a sweep over n, if the model shares that setting at all.
    [[nodiscard]] virtual bool shares_along_n(const Problem& problem) const;

    /// For a solver that keeps the learner which started it.
    template <typename ModelType>
    [[nodiscard]] std::shared_ptr<const ModelType> shared_as() const {
        return std::static_pointer_cast<const ModelType>(shared_from_this());
    }
    /// How many samples it can fit exactly: its independent parameters, or its kernel's modes if those are fewer.
    [[nodiscard]] double capacity(const Problem& problem) const;
    /// Whether its outputs get a constant that is fitted, but not penalised.
    [[nodiscard]] bool has_intercept(const Problem& problem) const {
        return intercept_.value_or(problem.task->standardizes());
    }
    /// The number of coordinates of its inputs, with the constant one that a bias adds.
    [[nodiscard]] int embedded_d(const Problem& problem) const { return problem.d() + (bias ? 1 : 0); }
    /// Whether it can be fitted to a training set that the user gives.
    [[nodiscard]] bool takes_own_samples() const { return trains_on_samples && !own_truth; }
    /// Whether `shared_direction` can give a landscape and an approximation error on this problem.
    [[nodiscard]] bool has_landscape(const Problem& problem) const {
        return shared_direction && shared_direction->landscape && problem.standard_normal() && problem.has_link() &&
               problem.task->classes() == 0;
    }

    // How it trains.
    const Loss* loss = usual_loss();
    std::optional<int> steps;  ///< None for an exact fit. Of a list, the largest.
    StepRule step_rule;
    /// The sharpness up to which its steps are stable, if that is known beforehand.
    std::optional<double> stable_below;
    /// The ridge with which the output layer is fitted again after the training. Of a list, the first.
    std::optional<double> final_ridge;
    std::vector<Milestone> milestones;
    /// Settings that switch off whatever follows the descent, such as a refit. The replay of training uses them.
    Overrides while_training;
    bool trains_on_samples = true;  ///< False if it trains online or on the population loss.
    bool reads_sample_size = true;
    /// False if the samples alone decide its fit: it has no random weights, and takes no samples in a random order.
    bool draws_weights = true;

    // What it is, for theory and for the inspector.
    bool bias = false;  ///< Its inputs get a constant coordinate (Ju et al., Remark 2).
    /// The kernel of its features, or of its tangent features, at infinite width.
    std::optional<Kernel> kernel;
    /// The settings that turn it into the exact fit with that kernel. Empty if it is that fit, or does not tend to it.
    Overrides wide_limit;
    FeatureKind features = FeatureKind::other;
    std::optional<RidgeRegression> regression;
    std::optional<OnlineRegression> online_regression;
    std::optional<TangentFeatures> tangent;
    std::optional<SharedDirection> shared_direction;
    bool averages_nearby = false;  ///< It predicts from the labels of nearby samples alone.
    bool trains_neurons = false;   ///< Each neuron moves on its own, and the fit's internals have them as trained.
    bool kernel_moves = false;     ///< Its fits give a tangent kernel that changes in training.
    /// Set if it makes a truth of its own, and learns that in place of the task's.
    std::optional<SourceNorms> own_truth;
    /// Whether it can predict several numbers for an input, as more than two classes need.
    bool many_outputs = false;

    // How it is tuned.
    /// Settings whose value the solver finds by itself, and reports as chosen.
    std::vector<std::string> chooses;
    /// For a setting that is given as a word such as `best`: the values that tuning tries.
    std::map<std::string, std::vector<double>> implied_lists;
    /// Set if `tune_on` is read even when no setting is a list. With a list, it always is.
    bool reads_tuning = false;

    int input_copies = 4;  ///< How many copies of the inputs a fit holds, for the estimate of memory.

protected:
    /// For the constructor of a model that trains: reads the steps, the momentum, the schedule and the loss. Pass
    /// `adaptive` if the model's optimiser is adaptive, and so has no momentum.
    void read_training(const SettingReader& read, bool adaptive = false);
    void read_final_ridge(const SettingReader& read);
    void read_loss(const SettingReader& read);
    /// For a model that can fit an intercept, once it has read the loss.
    void read_intercept(const SettingReader& read);
    /// Reads `scale_labels`, once the loss is known. A loss for classes needs the labels as they are.
    [[nodiscard]] bool read_scale_labels(const SettingReader& read) const;
    /// The threshold of a model whose parameters are proportional to p: where the independent ones equal n.
    [[nodiscard]] std::optional<Threshold> where_parameters_equal_samples(const Problem& problem,
                                                                          const std::string& over) const;

private:
    static const Loss* usual_loss();

    std::optional<bool> intercept_ = false;  ///< None for auto.
};

/// A rough number of seconds for a least-squares solve of this shape.
double solve_cost(double rows, double columns);

}  // namespace descent
