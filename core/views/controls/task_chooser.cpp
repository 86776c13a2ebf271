#include "core/views/controls/task_chooser.hpp"

#include "core/base/errors.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/problem_settings.hpp"

namespace descent {
namespace {

std::pair<const TaskKind*, const TaskChoice*> task_entry(const std::string& key) {
    for (const TaskKind& kind : task_kinds()) {
        const auto choice = std::ranges::find(kind.choices, key, &TaskChoice::name);
        if (choice != kind.choices.end()) return {&kind, &*choice};
    }
    throw InputError("there is no task called " + key);
}

/// The first of the kind's inputs that allows this dimension.
std::string first_inputs(const TaskKind& kind, double d) {
    return std::ranges::find_if(kind.inputs,
                                [&](const Choice& inputs) {
                                    const Overrides settings = {{"inputs", inputs.key}};
                                    const Resolved values({&settings});
                                    return !values.has_truth() || values.task().truth()->space.law->least_d <= d;
                                })
        ->key;
}

/// Swaps the squared errors for the shares misclassified, or the other way round.
void follow_with_plots(View& view, bool classes) {
    using namespace metric;
    for (const auto& [squared, share] : {std::pair(&test_mse, &test_error), {&train_mse, &train_error}}) {
        const auto [from, to] = classes ? std::pair(squared, share) : std::pair(share, squared);
        const std::vector<const Quantity*> shown = view.shown();
        if (std::ranges::count(shown, to) > 0) continue;
        for (PlotView& plot : view.plots) {
            if (std::ranges::count(plot.show, from->key) > 0) plot.y = {.scale = plot.y.scale};
            std::ranges::replace(plot.show, from->key, to->key);
        }
    }
}

}  // namespace

std::vector<Choice> task_choices() {
    std::vector<Choice> out;
    for (const TaskKind& kind : task_kinds()) {
        for (const TaskChoice& choice : kind.choices) out.push_back({choice.name, choice.name, choice.help});
    }
    return out;
}

std::string chosen_task(const Resolved& values) {
    const std::vector<TaskChoice>& choices = task_kind_of(value_text(values["inputs"])).choices;
    const auto found = std::ranges::find_if(choices, [&](const TaskChoice& choice) {
        return std::ranges::all_of(choice.settings,
                                   [&](const auto& entry) { return values[entry.first] == entry.second; });
    });
    return (found != choices.end() ? *found : choices.front()).name;
}

bool lacks_file_for(const Resolved& values, const std::string& key) {
    return files_of(Resolved({&task_entry(key).second->settings}).task()) != nullptr &&
           value_text(values["data"]).empty();
}

void TaskChooser::choose(Study& study, const std::string& key) {
    const auto [kind, choice] = task_entry(key);
    const Resolved before({&study.parked, &study.settings, &study.cursor});
    const Resolved first_curve = study.resolved(0);
    left_[&task_kind_of(value_text(first_curve["inputs"]))] = {{"inputs", first_curve["inputs"]},
                                                               {"task", first_curve["task"]}};
    Overrides settings = choice->settings;
    settings.insert(left_[kind].begin(), left_[kind].end());
    settings.insert(
        {{"inputs", first_inputs(*kind, number_or_zero(before["d"]))}, {"task", setting_named("task").fallback}});
    for (const auto& [name, value] : settings) study.force(name, value);
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        // Polynomial features use only the first input. Without a formula, the target may depend on all of them.
        if (const Resolved values = study.resolved(k); values.learner().features == FeatureKind::polynomials &&
                                                       !values.has_truth() && values.task().ready() &&
                                                       values.task().dimension() > 1)
            study.choose_model(k, models().front().key);
        for (const auto& [name, value] : choice->for_curves) {
            if (study.curve_reads(k, name)) study.curves[k].settings[name] = value;
        }
    }

    const Resolved after = study.resolved(0);
    if (!after.task().ready()) return;
    const bool classes = after.task().classes() > 0;
    if (!classes) study.force("loss", losses().front().key);
    follow_with_plots(study.view, classes);
}

}  // namespace descent
