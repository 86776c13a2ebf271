// Fits a run again for the inspector: to its end, or step by step.
#pragma once

#include "core/learning/fit.hpp"
#include "core/run/trial.hpp"
#include "core/tasks/run_data.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {

/// A fit that was ok, with its anatomy.
struct Refitted {
    const FitSpec& spec;
    const Trial& trial;
    const RunData& data;
    const Fit& fit;
    const std::string& colour;
};

/// What the fit was meant to learn, at any inputs. The problem must have a truth.
Vector true_values(const Refitted& run, const Points& x);

/// The figure that `draw` makes of the finished fit, or a note on how the run ended.
RunView view_finished(const RunRequest& request, const std::stop_token& stop, Figure (*draw)(const Refitted&),
                      Extras extras = {});

/// The descent that the run reports: with the values that tuning chose, and without what follows it.
FitSpec plain_descent(const RunRequest& request, const std::stop_token& stop);

/// Visits that descent at rising step counts, from 0. Returns why it ended early, if it did.
std::string follow_descent(const RunRequest& request, const FitSpec& descent, const std::stop_token& stop,
                           const std::function<void(int step, const Refitted&)>& visit, int visits = 70);

}  // namespace descent
