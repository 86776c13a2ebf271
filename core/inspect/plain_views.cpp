// The views that draw nothing: the table of runs, and the bounds in words.
#include "core/inspect/run_view.hpp"
#include "core/theory/analysis.hpp"

namespace descent {

InspectorView numbers_view() {
    return {.key = "numbers",
            .name = "Numbers",
            .help = "Every run, in a table.",
            .page = InspectorView::Page::table_of_runs};
}

InspectorView bounds_view() {
    return {.key = "bounds",
            .name = "Bounds",
            .help = "The terms of paper A's Theorem 1 and Eq. 11 at these settings.",
            .page = InspectorView::Page::text,
            .why_not = [](const FitSpec& spec) -> std::string {
                return spec.values().on_data()
                           ? "Paper A's bounds need a known truth on the sphere, which data does not have."
                           : "";
            },
            .show =
                [](const RunRequest& request, const std::stop_token& stop, const Publish& /*publish*/) {
                    return RunView{.text = bounds_text(analyse(request.spec.values(), request.seed, true, stop))};
                }};
}

}  // namespace descent
