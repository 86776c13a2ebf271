// Fits a run again for the inspector: to its end, or step by step.
#pragma once

#include "core/learning/fit.hpp"
#include "core/run/trial.hpp"
#include "core/tasks/run_data.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {

/// A fit that succeeded, with its internals, its data and its curve's colour.
struct InspectedFit {
    const FitSpec& spec;
    const Trial& trial;
    const RunData& data;
    const Fit& fit;
    const std::string& colour;

    [[nodiscard]] const Problem& problem() const { return data.problem(); }
    [[nodiscard]] const Task& task() const { return *problem().task; }
};

/// A Gaussian process's variance needs the eigenvectors of the kernel matrix, which take seconds beyond this size.
constexpr int most_samples_for_variance = 1000;

/// A sentence on why a run has no fit.
std::string failure_note(const Row& row);
/// The note under a picture that leaves out the later samples.
std::string first_samples_note(Index count);

/// Reasons that several views give in their `why_not`.
constexpr const char* needs_steps = "This model is solved directly, so there are no steps to watch.";
constexpr const char* needs_trained_neurons =
    "This view needs a network whose hidden neurons are trained individually.";
constexpr const char* needs_one_input =
    "This view needs regression on a formula, with one input or with inputs on the circle.";

/// What the fit was meant to learn, at any inputs. The problem must have a truth.
Vector true_values(const InspectedFit& run, const Points& x);

/// Where a coordinate of the test inputs lies, if that of the training inputs reaches this far to either side.
Axis test_range(const Problem& problem, double reach, int coordinate = 0);

/// The `show` of a view that draws only the finished fit. It fits the run again, with that extra work, and calls
/// `draw`. If the run diverges or fails, it gives a note that says so.
ShowRun drawing_finished_fit(Figure (*draw)(const InspectedFit&), Extras extras = {});
/// The same, for a view that has more than a figure.
ShowRun viewing_finished_fit(std::function<RunView(const InspectedFit&)> view, Extras extras = {});

/// The run's gradient descent alone: with the values that tuning chose, and without what follows the descent, such as a
/// refit.
FitSpec descent_only(const RunRequest& request, const std::stop_token& stop);

/// The x axis of a plot against the steps of this learner.
Axis step_axis(const Learner& learner);

using VisitStep = std::function<void(int step, const InspectedFit&)>;
constexpr int usual_visits = 70;

/// Calls `visit` with the fit at step 0 and at up to `visits` later steps. Returns a sentence if the descent diverged
/// or failed on the way, and otherwise an empty text.
std::string follow_descent(const RunRequest& request, const FitSpec& descent, const std::stop_token& stop,
                           const VisitStep& visit, int visits = usual_visits);

/// The same for a `visit` that adds to the view. The view is published after each visit, and gets that sentence as a
/// note.
void replay_descent(RunView& view, const RunRequest& request, const FitSpec& descent, const std::stop_token& stop,
                    const Publish& publish, const VisitStep& visit, int visits = usual_visits);

}  // namespace descent
