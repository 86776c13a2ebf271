// The quantities about the search for a hidden direction.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/learning/learner.hpp"
#include "core/math/statistics.hpp"
#include "core/quantities/quantities.hpp"
#include "core/quantities/row.hpp"
#include "core/spec/fit_spec.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

Interval recovered_share(const PointRuns& runs, const Quantity& correlation) {
    if (!runs.spec.model().reports_on(correlation) || !runs.spec.values().has_truth()) return {};
    int recovered = 0;
    for (const Row* row : runs.rows) {
        if (std::isnan(row->metrics[correlation])) return {};
        recovered += row->metrics[correlation] > runs.recovered_above ? 1 : 0;
    }
    return wilson_interval(recovered, static_cast<int>(runs.rows.size()) + runs.failures);
}

std::optional<Profile::Values> landscape_of(const FitSpec& spec, std::uint64_t seed, const std::stop_token& stop) {
    if (!spec.learner().has_landscape(spec.problem())) return std::nullopt;
    std::vector<double> m;
    for (int k = -100; k <= 100; ++k) m.push_back(k / 100.0);
    const Landscape landscape = spec.learner().shared_direction->landscape(spec.problem(), {seed, 0}, m, stop);
    return Profile::Values{m, landscape.own, landscape.ideal};
}

}  // namespace

const Quantity& misalignment() {
    static const Quantity it = {
        .key = "misalignment",
        .name = "1 − |m|",
        .help = "1 minus the correlation. It is 0 if the learned direction is exactly the true one.",
        .group = metric::of_direction,
        .needs = metric::correlation.needs,
        .follows_from = &metric::correlation,
        .source = Derived{[](const Metrics& metrics) { return 1 - metrics[metric::correlation]; }}};
    return it;
}

Quantity recovery_in(const Quantity& correlation, const std::string& key, const std::string& name) {
    return {
        .key = key,
        .name = name,
        .help = "The share of runs that find the direction, with its 95% Wilson interval.",
        .group = metric::of_direction,
        .kind = Quantity::Kind::share,
        .better = Quantity::Better::higher,
        .needs = correlation.needs,
        .together = "Share of runs that recover",
        .follows_from = &correlation,
        .source = Pooled{.from = [&correlation](const PointRuns& runs) { return recovered_share(runs, correlation); },
                         .csv_name = "recovery",
                         .words = [](double above) { return "the share of runs with |m| > " + number_text(above); },
                         .band_words = "95% Wilson interval",
                         .recovery_of = &correlation}};
}

Quantity landscape_quantity() {
    return {.key = "landscape",
            .name = "Population landscape",
            .help = "L̄(m): the least population loss at each correlation. It has an x axis of its own.",
            .group = metric::of_direction,
            .suits = [](const Learner& learner, const Problem& problem) { return learner.has_landscape(problem); },
            .needs = "the single-index network, Gaussian inputs and a truth that depends only on u",
            .source = Profile{.x_label = "Correlation m",
                              .x_from = -1,
                              .x_to = 1,
                              .y_label = "Population loss L̄(m)",
                              .reference_label = "Ideal limit (Theorem 5.3)",
                              .why_not = Landscape::needs,
                              .words = "theory, for the neurons of run 0",
                              .values = landscape_of}};
}

Quantity risk_against_misalignment_quantity() {
    return {.key = "risk_against_misalignment",
            .name = "Test error against 1 − |m|",
            .help = "Every run as a dot (Bietti et al., Proposition 6.3). It has an x axis of its own.",
            .group = metric::of_direction,
            .needs = metric::correlation.needs,
            .follows_from = &metric::correlation,
            .source = Scatter{&misalignment(), &metric::test_mse, "Proportional to 1 − |m| (Proposition 6.3)"}};
}

}  // namespace descent
