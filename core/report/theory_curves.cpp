#include "core/report/theory_curves.hpp"

#include <algorithm>
#include <chrono>

#include "core/base/errors.hpp"
#include "core/report/overlay_grid.hpp"
#include "core/report/summary.hpp"

namespace descent {
namespace {

constexpr double seconds_worth_a_redraw = 0.01;

void add_heights(Theory& theory, const Overlay& overlay, const Study& study, const std::stop_token& stop,
                 const std::function<void(const Theory&)>& publish) {
    const Plan& plan = *theory.plan;
    auto shown_at = std::chrono::steady_clock::now();
    const auto progress = [&](const OverlayCurve& partial) {
        if (!publish || std::chrono::steady_clock::now() - shown_at < std::chrono::milliseconds(200)) return;
        Theory so_far = theory;
        so_far.overlay_curves.push_back(partial);
        publish(so_far);
        shown_at = std::chrono::steady_clock::now();
    };
    bool applies = false;
    bool shows = false;
    const std::size_t notes_before = theory.notes.size();
    for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
        const auto cells = plan.cells_of(curve);
        if (cells.empty()) continue;
        theory.overlay_curves.push_back(overlay_along(overlay, study, plan, cells, theory.notes, stop, progress));
        for (const auto& entry : theory.overlay_curves.back().values) {
            applies = applies || !std::isnan(entry.second);
            shows = shows || std::abs(entry.second) > 0;
        }
    }
    const auto does_not_apply = [&](const Cell& cell) {
        return !overlay.why_not_applicable(plan.units[cell.unit].spec).empty();
    };
    // If the overlay gives its own reasons, a warning or a note already says why it is missing.
    if (overlay.why_not_applicable != nullptr && !applies &&
        (theory.notes.size() > notes_before || std::ranges::any_of(plan.cells, does_not_apply)))
        return;
    if (!applies && !overlay.needs.empty() && !plan.cells.empty())
        theory.notes.push_back(overlay.why_not(study.resolved(0)));
    if (applies && !shows && !overlay.on_by_default)
        theory.notes.push_back(overlay.name + " is 0 here, and so is not drawn.");
}

/// Records the curves that the theorem behind this rate does not cover. Each is judged at its last point.
void find_uncovered(Theory& theory, const Overlay& overlay, const Study& study, const std::stop_token& stop) {
    const auto* rate = overlay.as<Rate>();
    if (!rate || !rate->covers) return;
    std::map<int, const PlannedFit*> last_of_curve;
    for (const Cell& cell : theory.plan->cells) last_of_curve[cell.curve] = &theory.plan->units[cell.unit];
    for (const auto& [curve, unit] : last_of_curve) {
        if (!unit->why_not_applicable.empty() || !rate->covers({unit->spec, study.seed, study.runs, stop}))
            theory.uncovered.emplace(&overlay, curve);
    }
}

/// Adds each curve's profile of that quantity, with the swept settings at the cursor.
void add_profiles(Theory& theory, const Quantity& quantity, const Study& study, const std::stop_token& stop) {
    const Profile& profile = std::get<Profile>(quantity.source);
    const std::size_t before = theory.profiles.size();
    for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
        try {
            if (auto values = profile.values(FitSpec(study.resolved(curve)), study.seed, stop))
                theory.profiles.push_back({&quantity, curve, std::move(*values)});
        } catch (const InputError&) {
            continue;  // The plan reports this error for that curve.
        }
    }
    if (theory.profiles.size() == before) theory.notes.push_back(profile.why_not);
}

std::vector<const Quantity*> profiles_in(const Study& study) {
    std::vector<const Quantity*> shown = study.view.shown();
    std::erase_if(shown, [](const Quantity* quantity) { return !quantity->as<Profile>(); });
    return shown;
}

}  // namespace

Theory study_theory(const Study& study, const std::shared_ptr<const Plan>& plan, const std::stop_token& stop,
                    const std::function<void(const Theory&)>& publish, Heights which) {
    std::multimap<double, const Overlay*> quickest_first;
    for (const Overlay& overlay : overlays()) {
        const bool drawn =
            (study.view.overlays.contains(overlay.key) || study.view.overlays.contains(overlay.part_of)) &&
            (study.sweeps.size() < 2 || overlay.makes_map() || which == Heights::all);
        const auto* height = overlay.as<Height>();
        if (height && (drawn || height->scales_axes)) quickest_first.emplace(height->seconds, &overlay);
    }
    Theory theory{plan};
    for (const auto& [seconds, overlay] : quickest_first) {
        if (seconds > seconds_worth_a_redraw && publish) publish(theory);
        add_heights(theory, *overlay, study, stop, publish);
    }
    for (const std::string& key : study.view.overlays) find_uncovered(theory, overlay_named(key), study, stop);
    for (const Quantity* quantity : profiles_in(study)) {
        if (publish) publish(theory);
        add_profiles(theory, *quantity, study, stop);
    }
    for (std::size_t k = 0; k < plan->below.size(); ++k) {
        if (publish) publish(theory);
        theory.below.push_back(study_theory(study.below[k], plan->below[k], stop));
    }
    return theory;
}

bool overlay_applies(const Overlay& overlay, const Study& study, const Plan& plan) {
    const auto part_applies = [&](const Overlay& part) {
        return part.part_of == overlay.key && overlay_applies(part, study, plan);
    };
    if (std::ranges::any_of(overlays(), part_applies)) return true;
    const bool along_sweep = overlay.as<Rate>() || overlay.as<Crossing>();
    if (along_sweep ? study.sweeps.size() != 1 : !study.has_place_for(overlay)) return false;
    if (study.sweeps.size() > 1 && !overlay.makes_map()) return false;
    const std::vector<const Quantity*> plotted = study.plotted();
    const auto applies_at = [&](const Cell& cell) {
        const PlannedFit& unit = plan.units[cell.unit];
        if (!unit.why_not_applicable.empty() || !unit.has_task || !overlay.may_apply(unit.spec)) return false;
        if (overlay.as<Crossing>() && !threshold_of(study, cell.curve)) return false;
        if (const auto* reference = overlay.as<Reference>()) return reference->fit(unit.spec).has_value();
        if (const auto* rate = overlay.as<Rate>()) {
            return std::ranges::any_of(plotted, [&](const Quantity* quantity) {
                return rate->slope(unit.spec, *quantity, study.sweeps[0].over).has_value();
            });
        }
        return overlay.why_not_applicable == nullptr || overlay.why_not_applicable(unit.spec).empty();
    };
    for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
        const auto cells = plan.cells_of(curve);
        if (!cells.empty() && (applies_at(cells.front()) || applies_at(cells.back()))) return true;
    }
    return false;
}

bool same_theory(const Study& a, const Study& b) {
    return a.view.overlays == b.view.overlays && profiles_in(a) == profiles_in(b) &&
           (profiles_in(a).empty() || a.cursor == b.cursor);
}

}  // namespace descent
