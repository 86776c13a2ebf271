// The singular values of a fit's feature matrix.
#include <fmt/format.h>

#include "core/learning/learner.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/fit_panel.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

Figure conditioning_figure(const InspectedFit& run) {
    const Vector& values = run.fit.singular_values;
    if (values.size() == 0) return {.notes = {"This fit has no singular values to show."}};
    const double n = run.problem().member_n();
    const double ridge = run.fit.ridge;
    const double largest = values[0] > 0 ? values[0] : 1;
    // A fit that cuts nothing off is still limited by rounding.
    const bool cuts = run.spec.values().reads("cutoff") && !std::isnan(run.fit.metrics[metric::rank]);
    const double zero =
        largest * std::max(cuts || ridge > 0 ? run.spec.values().number("cutoff") : 0, LeastSquares::least_cutoff);
    const bool damped = std::sqrt(ridge * n) > zero;
    const double cutoff = damped ? std::sqrt(ridge * n) : zero;
    const Index rank = (values.array() > cutoff).count();
    const std::string zero_label = cuts || ridge > 0 ? "Cutoff" : "Rounding error";
    Panel panel{.x = {"Index, from the largest", false, 0, 1.02 * n + 0.5, true}, .y = {"Singular value", true}};
    span_axis(panel.y,
              {std::max(1e-17 * largest, std::min(cutoff, values.minCoeff()) / 30), 10 * std::max(largest, cutoff)}, 0);
    const Vector numbers = Vector::LinSpaced(values.size(), 1, static_cast<double>(values.size()));
    panel.marks = {
        mark_of(values.size() > 200 ? Kind::line : Kind::dots, {run.colour}, "Singular values", numbers, values),
        {Kind::horizontal,
         {ink, 1, 0.6},
         {{0, cutoff}},
         {},
         damped ? "√(n·λ): ridge shrinks the directions below this" : zero_label},
        {Kind::vertical, {muted, 3, 0.7}, {{n, 0}}, {}, "n"}};
    panel.marks[0].curve = 0;  // As results, exact zeros get arrowheads at the bottom of the log axis.
    panel.title = fmt::format("Rank {} of n = {}", rank, n);
    if (damped) {
        panel.title = fmt::format("{} of n = {} singular values are above √(n·λ)", rank, n);
    } else if (rank > 0 && !std::isnan(run.fit.metrics[metric::rank])) {
        panel.title +=
            fmt::format("; the weakest direction amplifies noise {}-fold", short_number(1 / values[rank - 1]));
    }
    return {.panels = {panel}};
}

std::string why_no_conditioning(const FitSpec& spec) {
    if (spec.learner().regression.has_value()) return {};
    return spec.learner().steps ? "This model's features change in training, so it has no fixed feature matrix to show."
                                : "This model has no feature matrix to show.";
}

}  // namespace

InspectorView conditioning_view() {
    return {.key = "conditioning",
            .name = "Conditioning",
            .help = "The feature matrix's singular values, rank and cutoff.",
            .why_not = why_no_conditioning,
            .shows_one_member = true,
            .show = drawing_finished_fit(conditioning_figure, {work::singular_values})};
}

}  // namespace descent
