#include "core/learning/learner.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/training.hpp"

#include <algorithm>
#include <cmath>

namespace descent {

namespace {

double modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->mode_count(*problem.space()) : INFINITY;
}

}  // namespace

void Learner::read_training(const SettingReader& read, bool adaptive) {
    const std::vector<double> listed = read.list("steps");
    steps = listed.empty() ? 0 : static_cast<int>(std::ranges::max(listed));
    step_rule.momentum = read.when(!adaptive).real("momentum");
    if (read.word("step_schedule") == "cosine") {
        const std::optional<double> end = read.number("schedule_steps");
        step_rule.schedule_end = end ? static_cast<int>(*end) : steps;
        step_rule.ends_with_steps = !end;
    }
    const std::optional<double> step_size = StepSize(read).given();
    if (step_size && read.list("step_size").size() < 2 && !adaptive && !step_rule.schedule_end)
        stable_below = (2 + 2 * step_rule.momentum) / *step_size;
    read_loss(read);
}

void Learner::read_final_ridge(const SettingReader& read) {
    final_ridge = read.number("final_ridge");
    while_training["final_ridge"] = std::string("off");
}

void Learner::read_loss(const SettingReader& read) {
    loss = &loss_named(read.word("loss"));
}

void Learner::read_intercept(const SettingReader& read) {
    if (!loss->needs_classes) return;
    const std::string word = read.word("intercept");
    intercept_ = word == "auto" ? std::nullopt : std::optional(word == "yes");
}

bool Learner::read_scale_labels(const SettingReader& read) const {
    return !loss->needs_classes && read.flag("scale_labels");
}

const Loss* Learner::usual_loss() {
    return &losses().front();
}

double Learner::capacity(const Problem& problem) const {
    return std::min(independent_parameters(problem), modes_of(*this, problem));
}

std::optional<Threshold> Learner::where_parameters_equal_samples(const Problem& problem,
                                                                 const std::string& over) const {
    if (over == "n" && std::isfinite(capacity(problem))) return Threshold{capacity(problem)};
    if (over != "p" || std::isinf(parameters(problem)) || modes_of(*this, problem) < problem.n) return std::nullopt;
    return Threshold{std::ceil(problem.n / parameters(problem))};
}

double solve_cost(double rows, double columns) {
    const double side = std::min(rows, columns);
    return 1e-4 + 2e-10 * side * side * std::min(std::max(rows, columns), std::max(rows, 4 * side));
}

bool Learner::shares_along_n(const Problem& problem) const {
    return problem.task->samples_are_nested();
}

}  // namespace descent
