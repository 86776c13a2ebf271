#include "core/study/theory_curves.hpp"

#include <algorithm>

#include "core/errors.hpp"

namespace descent {
namespace {

constexpr double seconds_worth_a_redraw = 0.01;

void add_heights(Theory& theory, const Overlay& overlay, const Study& study, const std::stop_token& stop) {
    const Plan& plan = *theory.plan;
    bool applies = false;
    bool shows = false;
    std::vector<Guide> guides;
    for (int index = 0; index < std::ssize(plan.cells); ++index) {
        throw_if_stopped(stop);
        const Cell& cell = plan.cells[index];
        const Unit& unit = plan.units[cell.unit];
        if (guides.empty() || guides.back().curve != cell.curve) guides.push_back({&overlay, cell.curve});
        double value = NAN;
        try {
            if (unit.obstacle.empty()) value = overlay.height({unit.spec, study.seed, study.runs, stop});
        } catch (const std::runtime_error& error) {
            if (std::ranges::count(theory.notes, error.what()) == 0) theory.notes.emplace_back(error.what());
        }
        guides.back().values.emplace_back(index, value);
        applies = applies || !std::isnan(value);
        shows = shows || std::abs(value) > 0;
    }
    theory.guides.insert(theory.guides.end(), guides.begin(), guides.end());
    if (!applies && !overlay.needs.empty() && !plan.cells.empty()) theory.notes.push_back(overlay.why_not());
    if (applies && !shows && !overlay.on_by_default)
        theory.notes.push_back(overlay.name + " is 0 here, and so is not drawn.");
}

void find_uncovered(Theory& theory, const Overlay& overlay, const Study& study, const std::stop_token& stop) {
    std::map<int, const Unit*> last_of_curve;
    for (const Cell& cell : theory.plan->cells) last_of_curve[cell.curve] = &theory.plan->units[cell.unit];
    for (const auto& [curve, unit] : last_of_curve) {
        if (!unit->obstacle.empty() || !overlay.covers({unit->spec, study.seed, study.runs, stop}))
            theory.uncovered.emplace(&overlay, curve);
    }
}

/// Each curve's, at the cursor.
void add_profiles(Theory& theory, const Quantity& quantity, const Study& study, const std::stop_token& stop) {
    const Profile& profile = quantity.profile.value();
    const std::size_t before = theory.profiles.size();
    for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
        try {
            if (auto values = profile.values(FitSpec(study.resolved(curve)), study.seed, stop))
                theory.profiles.push_back({&quantity, curve, std::move(*values)});
        } catch (const InputError&) {
            continue;  // The plan has already said so, beside that curve.
        }
    }
    if (theory.profiles.size() == before) theory.notes.push_back(profile.why_not);
}

std::vector<const Quantity*> profiles_in(const Study& study) {
    std::vector<const Quantity*> shown = study.view.shown();
    std::erase_if(shown, [](const Quantity* quantity) { return !quantity->profile; });
    return shown;
}

}  // namespace

Theory study_theory(const Study& study, const std::shared_ptr<const Plan>& plan, const std::stop_token& stop,
                    const std::function<void(const Theory&)>& publish) {
    std::multimap<double, const Overlay*> quickest_first;
    for (const Overlay& overlay : overlays()) {
        const bool drawn = study.view.overlays.contains(overlay.key) && study.sweeps.size() < 2;
        if ((drawn || overlay.scales_axes) && overlay.height != nullptr)
            quickest_first.emplace(overlay.seconds, &overlay);
    }
    Theory theory{plan};
    for (const auto& [seconds, overlay] : quickest_first) {
        if (seconds > seconds_worth_a_redraw && publish) publish(theory);
        add_heights(theory, *overlay, study, stop);
    }
    for (const std::string& key : study.view.overlays) {
        if (const Overlay& overlay = overlay_named(key); overlay.covers != nullptr)
            find_uncovered(theory, overlay, study, stop);
    }
    for (const Quantity* quantity : profiles_in(study)) {
        if (publish) publish(theory);
        add_profiles(theory, *quantity, study, stop);
    }
    return theory;
}

bool same_theory(const Study& a, const Study& b) {
    return a.view.overlays == b.view.overlays && profiles_in(a) == profiles_in(b) &&
           (profiles_in(a).empty() || a.cursor == b.cursor);
}

}  // namespace descent
