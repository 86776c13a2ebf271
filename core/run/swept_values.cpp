// The values at which a curve is computed: the sweep's grid, and more of them near the interpolation threshold.
#include <algorithm>
#include <cmath>

#include "core/learning/losses/loss.hpp"
#include "core/run/plan.hpp"

namespace descent {
namespace {

/// The curve's threshold, and a few values to either side.
std::vector<double> around_threshold(const Study& study, std::size_t curve) {
    const auto found = threshold_of(study, curve);
    // Where classes become separable depends on their labels, so that is not known beforehand.
    if (!found || study.resolved(curve).learner().loss->needs_classes) return {};
    const double threshold = found->at;
    std::vector<double> values = {threshold};
    if (found->sharp) values.insert(values.end(), {threshold - 2, threshold + 2});
    const std::vector<double> grid = study.sweeps[0].grid();
    for (const double factor : {0.8, 0.9, 1.1, 1.25}) {
        const double value = std::round(factor * threshold);
        // A point very close to one of the grid could not be clicked on the plot.
        if (std::ranges::none_of(grid, [&](double other) { return std::abs(other - value) < 0.02 * value; }))
            values.push_back(value);
    }
    return values;
}

}  // namespace

std::optional<Threshold> threshold_of(const Study& study, std::size_t curve) {
    const std::string& over = study.sweeps[0].over;
    const Resolved at_one = study.resolved(curve, {{over, std::max(1.0, setting_named(over).range.least)}});
    if (!at_one.stated_problem().task->ready()) return std::nullopt;
    const auto in_link = [&](const Link& link) { return link.uses(over); };
    if (std::ranges::none_of(at_one.links(), in_link)) {
        const Problem problem = at_one.stated_problem();
        auto found = at_one.learner().threshold(problem.of_one_member(), over);
        if (found && over == "n") found->at = std::round(found->at / problem.subsample);
        return found;
    }

    // With a link, any swept setting can change the width or the samples, so the threshold is found by bisection.
    const auto interpolates = [&](double value) {
        const Resolved here = study.resolved(curve, {{over, value}});
        return here.learner().capacity(here.stated_problem()) >= here.stated_problem().member_n();
    };
    const std::vector<double> grid = study.sweeps[0].grid();
    const auto change =
        std::ranges::adjacent_find(grid, [&](double a, double b) { return interpolates(a) != interpolates(b); });
    if (change == grid.end() || setting_named(over).kind != Setting::Kind::whole) return std::nullopt;
    double inside = change[0];
    double outside = change[1];
    if (!interpolates(inside)) std::swap(inside, outside);
    while (std::abs(inside - outside) > 1) {
        const double middle = std::round((inside + outside) / 2);
        (interpolates(middle) ? inside : outside) = middle;
    }
    const Resolved there = study.resolved(curve, {{over, inside}});
    auto found = there.learner().threshold(there.stated_problem(), "n");
    if (found) found->at = inside;
    return found;
}

std::vector<double> swept_values(const Study& study, std::size_t curve, std::size_t axis) {
    if (axis >= study.sweeps.size()) return {NAN};
    std::vector<double> values = study.sweeps[axis].grid();
    if (axis > 0 || curve >= study.curves.size()) return values;
    if (study.sweeps[0].refine && study.sweeps.size() == 1) {
        const Range range = {values.front(), values.back()};
        for (const double value : around_threshold(study, curve)) {
            if (value > range.least && value < range.most) values.push_back(value);
        }
        std::ranges::sort(values);
        values.erase(std::unique(values.begin(), values.end()), values.end());
    }
    std::erase_if(values, [&](double value) { return value > study.curves[curve].sweep_to.value_or(INFINITY); });
    return values;
}

}  // namespace descent
