#include "core/learning/probes/metrics.hpp"
#include "core/learning/learner.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/probes/subspace.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <mutex>

namespace descent {

namespace {

template <int count>
bool hides_directions(const Learner& /*learner*/, const Problem& problem) {
    return hidden_directions(problem).cols() >= count;
}

}  // namespace

bool metric::has_hidden_direction(const Learner& learner, const Problem& problem) {
    return learner.shared_direction ? problem.task->truth() != nullptr : hides_directions<1>(learner, problem);
}

bool metric::has_own_truth(const Learner& learner, const Problem& /*problem*/) {
    return learner.own_truth.has_value();
}

bool metric::has_l2_penalty(const Learner& learner, const Problem& problem) {
    // With no more weights than samples there is only one best fit, so the choice of norm changes nothing.
    return learner.regression && !learner.regression->has_lasso() &&
           (!learner.regression->least_l1 || learner.parameters(problem) <= problem.member_n());
}

bool metric::is_linear_in_labels(const Learner& learner, const Problem& problem) {
    return has_l2_penalty(learner, problem) && learner.loss->quadratic;
}

bool metric::is_exact_least_squares(const Learner& learner, const Problem& /*problem*/) {
    return learner.regression && learner.loss->quadratic && !learner.steps && learner.regression->ridgeless();
}

const Quantity& metric::correlation_of(int coordinate) {
    static const auto all = [] {
        constexpr std::array hides = {hides_directions<1>, hides_directions<2>, hides_directions<3>,
                                      hides_directions<4>};
        std::array<Quantity, most_hidden_coordinates> out;
        for (int k = 0; k < most_hidden_coordinates; ++k) {
            const std::string number = std::to_string(k + 1);
            out.at(k) = {
                .key = "correlation_" + number,
                .name = "Correlation, direction " + number,
                .help =
                    "How well the neurons have found that hidden direction: the length of its projection onto theirs.",
                .group = of_direction,
                .suits = hides.at(k),
                .kind = Kind::share,
                .better = Better::higher,
                .needs =
                    "the two-layer or the deep network, and a truth that varies along that many directions but not all",
                .together = "Correlation"};
        }
        return out;
    }();
    return all.at(coordinate);
}

const Quantity& metric::chosen(const std::string& setting) {
    static std::mutex mutex;
    static std::map<std::string, Quantity> made;
    const std::scoped_lock lock(mutex);
    const auto [place, fresh] = made.try_emplace(setting);
    if (fresh) place->second = {.key = "chosen_" + setting, .better = Better::neither, .source = Chosen{setting}};
    return place->second;
}

double Metrics::operator[](const Quantity& metric) const {
    const auto found = std::ranges::find(entries_, &metric, &Entry::first);
    return found != entries_.end() ? found->second : NAN;
}

void Metrics::set(const Quantity& metric, double value) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.first == &metric; });
    if (!std::isnan(value)) entries_.emplace_back(&metric, value);
}

}  // namespace descent
