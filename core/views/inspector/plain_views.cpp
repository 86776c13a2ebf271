// The views that draw nothing: the table of runs, and the bounds in words.
#include "core/learning/learner.hpp"
#include "core/theory/analysis.hpp"
#include "core/views/inspector/run_view.hpp"

namespace descent {

namespace {

std::string why_no_bounds(const FitSpec& spec) {
    if (spec.problem().task->classes() > 0) return "Ju et al.'s bounds are for regression, not for classification.";
    if (!spec.problem().samples.empty()) return "Ju et al.'s bounds assume random samples, not samples that you gave.";
    if (!spec.problem().on_sphere())
        return "Ju et al.'s bounds need a known truth on the sphere, so they do not apply to " +
               spec.problem().task->name() + ".";
    const auto& tangent = spec.learner().tangent;
    return tangent && tangent->rectified ? "" : "Ju et al.'s bounds hold only for the NTK of ReLU neurons.";
}

}  // namespace

InspectorView numbers_view() {
    return {.key = "numbers",
            .name = "Numbers",
            .help = "Every run, in a table.",
            .page = InspectorView::Page::table_of_runs};
}

InspectorView bounds_view() {
    return {.key = "bounds",
            .name = "Bounds",
            .help = "The terms of Ju et al.'s Theorem 1 and Eq. 11 at these settings.",
            .page = InspectorView::Page::text,
            .why_not = why_no_bounds,
            .show = [](const RunRequest& request, const std::stop_token& stop, const Publish& /*publish*/) {
                return RunView{.text = bounds_text(analyse(request.spec.values(), request.seed, true, stop))};
            }};
}

}  // namespace descent
