#include "core/report/inherited_titles.hpp"

#include <algorithm>
#include <cmath>

#include "core/report/summary.hpp"
#include "core/spec/fit_spec.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

bool sweeps_as_far(const Sweep& sweep, const Sweep& original) {
    const std::vector<double> grid = sweep.grid();
    const std::vector<double> wanted = original.grid();
    return sweep.over == original.over && 2 * grid.size() >= wanted.size() && grid.front() <= wanted.front() &&
           grid.back() >= wanted.back();
}

bool has_curve(const Study& study, const Study& original, std::size_t curve) {
    // Neither the cursor nor the size of the test set changes what a curve shows.
    Overrides point = {{"test_points", 1.0}};
    for (const Sweep& sweep : original.sweeps) point[sweep.over] = sweep.grid().back();
    const std::string wanted = FitSpec(original.resolved(curve, point)).signature();
    const std::string& summary = summary_of(original, curve);
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const bool as_long =
            study.curves[k].sweep_to.value_or(INFINITY) >= original.curves[curve].sweep_to.value_or(INFINITY);
        // The summary matters only if the original chose one. The best run also depends on the number of runs.
        const bool summarised_alike = summary == View{}.summary || (summary_of(study, k) == summary &&
                                                                    (summary != "best" || study.runs == original.runs));
        if (!study.curves[k].hidden && as_long && summarised_alike &&
            FitSpec(study.resolved(k, point)).signature() == wanted)
            return true;
    }
    return false;
}

bool plots_all_of(const Study& study, const Study& original) {
    for (const Overlay& overlay : overlays_named(original.view.overlays)) {
        if (!overlay.on_by_default && !overlay.as<Crossing>() && !study.view.overlays.contains(overlay.key))
            return false;
    }
    const std::vector<const Quantity*> plotted = study.plotted();
    return std::ranges::all_of(original.plotted(),
                               [&](const Quantity* quantity) { return std::ranges::count(plotted, quantity) > 0; });
}

}  // namespace

bool shows_all_of(const Study& study, const Study& original) {
    if (!std::ranges::equal(study.sweeps, original.sweeps, sweeps_as_far) || !plots_all_of(study, original))
        return false;
    for (std::size_t curve = 0; curve < original.curves.size(); ++curve) {
        if (!original.curves[curve].hidden && !has_curve(study, original, curve)) return false;
    }
    return true;
}

void update_inherited_title(Study& edited, const Study& before, const Study& original) {
    const bool held = shows_all_of(before, original);
    const bool holds = shows_all_of(edited, original);
    // A title that was already untrue when the file was opened is removed at the first edit that changes the fits.
    if (held == holds && (holds || edited.same_work(before))) return;
    for (std::string StudyContents::* const words : {&StudyContents::title, &StudyContents::description}) {
        if (edited.*words == before.*words && edited.*words == (holds ? "" : original.*words))
            edited.*words = holds ? original.*words : "";
    }
}

}  // namespace descent
