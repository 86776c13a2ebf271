// The quantities about the search for a hidden direction.
#include <algorithm>

#include "core/models/families.hpp"
#include "core/numerics/statistics.hpp"
#include "core/quantities/quantities.hpp"
#include "core/quantities/row.hpp"
#include "core/spec/fit_spec.hpp"

namespace descent {
namespace {

Interval recovered_share(const PointRuns& runs) {
    if (!runs.spec.model().seeks_direction() || runs.spec.values().on_data()) return {};
    const auto recovered = std::ranges::count_if(
        runs.rows, [&](const Row* row) { return row->metrics[metric::correlation()] > runs.recovered_above; });
    return wilson_interval(static_cast<int>(recovered), static_cast<int>(runs.rows.size()) + runs.failures);
}

std::optional<Profile::Values> landscape_of(const FitSpec& spec, std::uint64_t seed, const std::stop_token& stop) {
    const auto* features = spec.learner().as<FrozenFeatures>();
    if (features == nullptr || !features->has_landscape(spec.problem())) return std::nullopt;
    std::vector<double> m;
    for (int k = -100; k <= 100; ++k) m.push_back(k / 100.0);
    const Landscape landscape = features->landscape(spec.problem(), seed, 0, m, stop);
    return Profile::Values{m, landscape.own, landscape.ideal};
}

}  // namespace

const Quantity& misalignment() {
    static const Quantity it = {.key = "misalignment",
                                .name = "1 − |m|",
                                .help = "What is missing from a perfect direction.",
                                .needs = metric::correlation().needs,
                                .follows_from = &metric::correlation(),
                                .derive = [](const Metrics& metrics) { return 1 - metrics[metric::correlation()]; }};
    return it;
}

const Quantity& recovery_quantity() {
    static const Quantity it = {
        .key = "recovery",
        .name = "Share of runs that recover",
        .help = "The share of runs that find the direction, with its 95% Wilson interval.",
        .kind = Quantity::Kind::share,
        .better = Quantity::Better::higher,
        .needs = metric::correlation().needs,
        .follows_from = &metric::correlation(),
        .pool = recovered_share,
        .pooled_as = "recovery",
        .pooled_words = [](double above) { return "the share of runs with |m| > " + number_text(above); },
        .band_words = "its 95% Wilson interval",
        .recovery_of = &metric::correlation()};
    return it;
}

const Quantity& landscape_quantity() {
    static const Quantity it = {
        .key = "landscape",
        .name = "Population landscape",
        .help = "L̄(m): the least population loss at each correlation. It has an x axis of its own.",
        .profile = Profile{.x_label = "Correlation m",
                           .x_from = -1,
                           .x_to = 1,
                           .y_label = "Population loss L̄(m)",
                           .reference_label = "Ideal limit (Theorem 5.3)",
                           .why_not = FrozenFeatures::landscape_needs,
                           .words = "theory, for the neurons of run 0",
                           .values = landscape_of}};
    return it;
}

const Quantity& risk_against_misalignment_quantity() {
    static const Quantity it = {
        .key = "risk_against_misalignment",
        .name = "Test error against 1 − |m|",
        .help = "Every run as a dot (Proposition 6.3). It has an x axis of its own.",
        .needs = metric::correlation().needs,
        .follows_from = &metric::correlation(),
        .scatter = Scatter{&misalignment(), &metric::test_mse(), "Proportional to 1 − |m| (Proposition 6.3)"}};
    return it;
}

}  // namespace descent
