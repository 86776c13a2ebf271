// What is to be learned: where the samples come from, and what is known about their targets.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>
#include "core/inputs/input_law.hpp"
#include "core/settings/setting.hpp"
#include "core/settings/setting_reader.hpp"

namespace descent {

class Encoding;
enum class Purpose : std::uint32_t;
struct Problem;
struct RunId;
struct Sample;

/// A known function on inputs with a known law.
struct TruthOptions {
    InputSpace space;
    std::string formula;
    bool given_as_g = false;  ///< The formula is the g of Ju et al.'s Definition 1.
    int drop_below = 0;
    bool normalize = false;

    bool operator==(const TruthOptions&) const = default;
};

/// The norms of g in Ju et al.'s Definition 1.
struct SourceNorms {
    double sup = 0;
    double l1 = 0;
};

/// A test input is scale·x + shift·e₁, for an x that is drawn like a training input.
struct TestShift {
    double shift = 0;
    double scale = 1;

    [[nodiscard]] bool moves() const { return shift != 0 || scale != 1; }
};

/// A task is immutable, so threads can share it. A new task needs only the first five methods. The defaults of the
/// others describe a generator of endless samples whose targets are numbers.
class Task {
public:
    virtual ~Task() = default;

    /// Completes "this does not apply to", as "Gaussian inputs" does.
    [[nodiscard]] virtual std::string name() const = 0;
    /// The number of coordinates of an input.
    [[nodiscard]] virtual int dimension() const = 0;
    /// E‖x‖², by which the models scale their inputs.
    [[nodiscard]] virtual double mean_square_length() const = 0;
    /// The mean squared error of always predicting `Problem::baseline()`.
    [[nodiscard]] virtual double null_risk() const = 0;
    /// Draws `count` inputs with their targets; `to_outputs` in classes.hpp turns classes into targets. RunData adds
    /// the noise. A smaller training set must be the start of a larger one. `known` holds the inputs of such a start,
    /// which a task may reuse. A task with an encoding gives row numbers in place of inputs.
    [[nodiscard]] virtual Sample draw(const Problem& problem, const RunId& run, Purpose purpose, Index count,
                                      Points known, const std::stop_token& stop) const = 0;

    /// The number of classes, or 0 if the targets are numbers.
    [[nodiscard]] virtual int classes() const { return 0; }
    /// Whether it has classes, or could have once its file is read.
    [[nodiscard]] virtual bool may_have_classes() const { return classes() > 0; }
    /// Whether a fit to its classes under the squared loss is ranked and predicted by its squared error.
    [[nodiscard]] virtual bool ranks_by_squared_error() const { return false; }
    /// The share of all samples that are in the largest class. NaN if that is not known.
    [[nodiscard]] virtual double commonest_share() const { return NAN; }
    /// The least share that any classifier must get wrong (the Bayes error). NaN if that is not known.
    [[nodiscard]] virtual double least_error() const { return NAN; }
    /// Set if the classes are two standard Gaussian clouds, centred at plus and minus this distance along x1.
    [[nodiscard]] virtual std::optional<double> cloud_separation() const { return std::nullopt; }
    /// Whether the setting `samples` can stand in for its training set.
    [[nodiscard]] virtual bool takes_own_samples() const { return true; }
    /// Whether the setting `noise` applies.
    [[nodiscard]] virtual bool takes_noise() const { return true; }
    /// The function that gives the targets. Null unless both it and the law of the inputs are known. If the task has
    /// classes too, `draw` gives the function's values, and RunData takes their signs.
    [[nodiscard]] virtual const TruthOptions* truth() const { return nullptr; }
    /// How many different samples there are.
    [[nodiscard]] virtual double rows() const { return INFINITY; }

    /// The share of the rows that are copies of another row.
    [[nodiscard]] virtual double share_of_copies() const { return 0; }
    /// Whether the test set is all the rows that a run does not train on, so that `test_points` does not apply.
    [[nodiscard]] virtual bool tests_on_the_rest() const { return false; }
    /// Whether it has a test set apart from its `rows`, so that `test_points` does not apply. It reads no file.
    [[nodiscard]] virtual bool has_own_test_set() const { return false; }
    /// The size of that test set, or 0 if there is none.
    [[nodiscard]] virtual int own_test_rows() const { return 0; }
    [[nodiscard]] virtual TestShift test_shift() const { return {}; }
    /// Fits the scaling of inputs and targets to one run's training samples. Null if samples are used as drawn.
    [[nodiscard]] virtual std::shared_ptr<const Encoding> fit_encoding(const Problem& /*problem*/,
                                                                       const Sample& /*train*/,
                                                                       const std::stop_token& /*stop*/) const {
        return nullptr;
    }
    /// Whether that encoding subtracts the means, and scales the inputs to variance 1.
    [[nodiscard]] virtual bool standardizes() const { return false; }
    /// Whether a model sees the same test set and the same first training inputs whatever n is. If so, a solver can
    /// keep its work along a sweep over n.
    [[nodiscard]] virtual bool samples_are_nested() const { return true; }
    /// Whether a larger n has the same test rows and the same first training rows, and its encoding only shifts their
    /// inputs, drops some, and gives all others one scale.
    [[nodiscard]] virtual bool rescales_inputs_alike() const { return false; }

    /// Throws InputError or FileError if the task's formula or files are wrong.
    virtual void check() const {}
    /// Why the task cannot give that problem's samples, as a clause; empty if it can.
    [[nodiscard]] virtual std::string why_not_applicable(const Problem& /*problem*/) const { return {}; }
    /// Why the test errors cannot be trusted and what to do about it, as a sentence; empty if they can.
    [[nodiscard]] virtual std::string why_tests_mislead() const { return {}; }
    /// Why the predicted error does not hold for this task, as a clause; empty if it does.
    [[nodiscard]] virtual std::string why_no_prediction() const { return "it has not been checked on " + name(); }
    /// Sentences that the user should read, such as which columns of a file were left out.
    [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }

    /// False while the methods above would have to read a file first. The window must not wait for that.
    [[nodiscard]] virtual bool ready() const { return true; }
    /// A sentence, if the task is known only from a saved study and cannot draw samples; otherwise empty.
    [[nodiscard]] virtual std::string absence() const { return {}; }
    /// What the samples depend on beyond the settings, such as the hash of a file. It is part of a saved row's key.
    [[nodiscard]] virtual std::string fingerprint() const { return {}; }
    /// For caches of the predicted error: two tasks with equal texts must give equal samples. A task without a truth
    /// that has settings must override this if it allows that prediction.
    [[nodiscard]] virtual std::string cache_key() const { return name(); }

    /// Whether it can always draw new samples.
    [[nodiscard]] bool endless() const { return std::isinf(rows()); }
    /// Whether its classes are the signs of a truth.
    [[nodiscard]] bool labels_by_sign() const { return truth() != nullptr && classes() > 0; }
};

/// An entry in the window's list of what can be learned.
struct TaskChoice {
    std::string name;
    std::string help;
    /// The settings that choose it. Without `inputs`, the study keeps its inputs if they are of this kind of task.
    Overrides settings;
    /// Settings of the models that the task calls for.
    Overrides for_curves;
};

/// How a kind of task describes itself to the settings.
struct TaskKind {
    /// The values of the setting `inputs` that choose it. Each help text completes "the inputs are".
    std::vector<Choice> inputs;
    std::vector<TaskChoice> choices;
    /// Settings that not every kind reads. A study that does not read them neither shows nor saves them.
    std::vector<Setting> settings;
    /// Asks for the settings that the task depends on. `truth` is the reader for those that decide the targets: it
    /// reads nothing if the model brings a truth of its own.
    std::shared_ptr<const Task> (*read)(const SettingReader& read, const SettingReader& truth);
};

/// For `TaskKind::read`, if the task's constructor does the reading.
template <typename TaskType>
std::shared_ptr<const Task> read_task_as(const SettingReader& read, const SettingReader& /*truth*/) {
    return std::make_shared<const TaskType>(read);
}

/// The first is the default.
const std::vector<TaskKind>& task_kinds();

}  // namespace descent
