#include "core/learning/learner.hpp"
#include "core/learning/losses/loss.hpp"

#include <algorithm>
#include <cmath>

namespace descent {

namespace {

double modes_of(const Learner& learner, const Problem& problem) {
    return learner.kernel && problem.space() != nullptr ? learner.kernel->mode_count(*problem.space()) : INFINITY;
}

}  // namespace

void Learner::read_training(const SettingReader& read) {
    steps = read.whole("steps");
    read_loss(read);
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

}  // namespace descent
