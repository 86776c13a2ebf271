#include "core/spec/fit_spec.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/errors.hpp"
#include "core/learning/losses/loss.hpp"

namespace descent {

FitSpec::FitSpec(Resolved given) : values_(std::move(given)) {
    if (!values_.refusal_.empty()) throw InputError(values_.refusal_);
    values_.links_.clear();
    std::erase_if(values_.changes_, [&](const auto& change) { return !values_.reads(*change.first); });
}

std::string FitSpec::signature(std::string_view except) const {
    std::string text = model().key;
    for (const auto& [setting, value] : values_.changes_) {
        if (setting->keyed() && setting->key != "model" && setting->key != except)
            text += ";" + setting->key + "=" + value_text(setting->identity_of(value));
    }
    const std::string fingerprint = problem().task->fingerprint();
    return fingerprint.empty() ? text : text + ";" + fingerprint;
}

FitSpec FitSpec::with(const Overrides& changes) const {
    Overrides own;
    for (const auto& [setting, value] : values_.changes_) own[setting->key] = value;
    for (const auto& limited : model().default_limits) own[limited.first] = values_[limited.first];
    return FitSpec(Resolved({&own, &changes}));
}

std::string FitSpec::why_not_applicable() const {
    if (std::string reason = problem().why_not_applicable(); !reason.empty()) return reason;
    if (const Loss& loss = *learner().loss; loss.needs_classes && problem().task->classes() == 0)
        return fmt::format("the {} loss needs classes: set task to classes, or loss to {}", loss.key,
                           losses().front().key);
    if (problem().outputs() > 1 && !learner().many_outputs)
        return fmt::format("{} can tell only two classes apart, and this task has {}: choose another model",
                           model().called, problem().task->classes());
    if (!problem().task->endless() && candidates().size() > 1 && !tunes_on_test() &&
        problem().validation_size() < std::clamp(problem().test_size(), 1, 5))
        return "no rows are left for a validation set, which chooses among the listed values: lower n";
    if (learner().own_truth && (members() > 1 || problem().task->test_shift().moves()))
        return "pseudo_truth does not work with an ensemble or a shifted test set: set it to off";
    return learner().why_not_applicable(problem().of_one_member());
}

std::vector<FitWarning> FitSpec::warnings() const {
    std::vector<FitWarning> out = learner().warnings(problem().of_one_member());
    const auto add = [&](const char* topic, std::string text) { out.push_back({topic, std::move(text)}); };
    if (std::string reason = problem().task->why_tests_mislead(); !reason.empty()) add("test set", std::move(reason));
    if (members() < values_.ensemble_)
        add("same members",
            "the model has no random weights, so all fits of its ensemble are the same: set subsample below 1.");
    if (problem().task->share_of_copies() > 0.02)
        out.push_back({"copies",
                       "a row that is left out may have a copy among the others, so the leave-one-out error is "
                       "too low: remove the repeated rows from the file.",
                       &metric::loo_mse});
    const Redraw redraw = problem().redraw;
    if (redraw == Redraw::weights && !learner().draws_weights && problem().subsample == 1)
        add("same runs",
            "only the weights are redrawn, and the model has no random weights, so all its runs are the same: change "
            "redraw.");
    if (redraw == Redraw::samples && !problem().samples.empty())
        add("same runs", "only the samples are redrawn, and yours are fixed, so all runs are the same: change redraw.");
    if (redraw == Redraw::noise && problem().noise == 0 && problem().label_noise == 0)
        add("same runs",
            "only the noise is redrawn, and there is none, so all runs are the same: add noise, or change redraw.");
    return out;
}

std::vector<double> FitSpec::listed_values(const std::string& key) const {
    if (const auto implied = learner().implied_lists.find(key); implied != learner().implied_lists.end())
        return implied->second;
    const auto* list = std::get_if<std::vector<double>>(&values_[key]);
    return list != nullptr && list->size() > 1 ? *list : std::vector<double>{};
}

std::vector<Overrides> FitSpec::candidates() const {
    std::vector<Overrides> all(1);
    for (const std::string& key : model().tunes) {
        std::vector<double> values = listed_values(key);
        if (key == "steps") std::ranges::sort(values);
        if (values.empty()) continue;
        std::vector<Overrides> longer;
        for (const Overrides& start : all) {
            for (const double value : values) longer.emplace_back(start)[key] = value;
        }
        all = std::move(longer);
    }
    return all;
}

bool FitSpec::chooses(const std::string& key) const {
    return !listed_values(key).empty() || std::ranges::count(learner().chooses, key) > 0;
}

double FitSpec::solvers() const {
    std::set<Overrides> distinct;
    for (const Overrides& values : candidates()) distinct.insert(model().needing_own_solver(values));
    return static_cast<double>(distinct.size());
}

double FitSpec::cost(int steps_taken) const {
    const int steps = learner().steps.value_or(0);
    return members() * solvers() *
           learner().cost(problem().of_one_member(), steps_taken < steps ? steps - steps_taken : steps);
}

double FitSpec::memory() const {
    const Problem member = problem().of_one_member();
    const double copies = is_single_fit() ? 0 : members() * solvers() * member.n;
    const double points = copies + problem().n + problem().test_size();
    // A member's solver may keep a copy of the test inputs, and outputs for them.
    const double held_out = (members() - 1.0) * problem().test_size() * 16 * (problem().d() + problem().outputs());
    const double sectors = problem().d() == 2 ? 200 : 0;
    return 4e6 +
           points *
               (8.0 * learner().input_copies * learner().embedded_d(problem()) + 64.0 * problem().outputs() + sectors) +
           held_out + members() * solvers() * learner().memory(member);
}

}  // namespace descent
