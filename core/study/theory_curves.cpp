#include "core/study/theory_curves.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/numerics/memo.hpp"
#include "core/study/summary.hpp"
#include "core/study/trial.hpp"
#include "core/system/machine.hpp"

namespace descent {
namespace {

constexpr double seconds_worth_a_redraw = 0.01;

double twin_error(const FitSpec& twin, const Study& study, const Cell& cell, const std::stop_token& stop) {
    if (twin.memory() > memory_budget() / 2) return NAN;
    static Memo<std::tuple<std::string, std::uint64_t, int>, std::vector<double>> memo(256);
    const auto errors = memo.get({twin.signature(), study.seed, study.runs}, [&] {
        std::vector<double> found;
        for (int run = 0; run < study.runs; ++run) {
            const Row row = Trial(study.seed, run, stop).fit(twin, {});
            found.push_back(row.status == Status::ok ? row.metrics[metric::test_mse()] : INFINITY);
        }
        return found;
    });
    const std::string& summary = summary_of(study, cell.curve);
    if (summary == "best") return std::ranges::min(*errors);
    return (summary == "mean" ? mean_and_deviation(*errors) : median_and_quartiles(*errors)).centre;
}

double height_at(const Overlay& overlay, const FitSpec& spec, const Study& study, const Cell& cell,
                 const std::stop_token& stop) {
    if (overlay.height != nullptr) return overlay.height({spec, study.seed, study.runs, stop});
    const std::optional<FitSpec> twin = overlay.twin(spec);
    return twin ? twin_error(*twin, study, cell, stop) : NAN;
}

void add_heights(Theory& theory, const Overlay& overlay, const Study& study, const std::stop_token& stop) {
    const Plan& plan = *theory.plan;
    bool applies = false;
    std::vector<Guide> guides;
    for (int index = 0; index < std::ssize(plan.cells); ++index) {
        throw_if_stopped(stop);
        const Cell& cell = plan.cells[index];
        const Unit& unit = plan.units[cell.unit];
        if (guides.empty() || guides.back().curve != cell.curve) guides.push_back({&overlay, cell.curve});
        double value = NAN;
        try {
            if (unit.obstacle.empty()) value = height_at(overlay, unit.spec, study, cell, stop);
        } catch (const std::runtime_error& error) {
            if (std::ranges::count(theory.notes, error.what()) == 0) theory.notes.emplace_back(error.what());
        }
        guides.back().values.emplace_back(index, value);
        applies = applies || !std::isnan(value);
    }
    theory.guides.insert(theory.guides.end(), guides.begin(), guides.end());
    if (!applies && !overlay.needs.empty() && !plan.cells.empty()) theory.notes.push_back(overlay.why_not());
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
        if ((drawn || overlay.scales_axes) && (overlay.height != nullptr || overlay.twin != nullptr))
            quickest_first.emplace(overlay.seconds, &overlay);
    }
    Theory theory{plan};
    for (const auto& [seconds, overlay] : quickest_first) {
        if (seconds > seconds_worth_a_redraw && publish) publish(theory);
        add_heights(theory, *overlay, study, stop);
    }
    for (const Quantity* quantity : profiles_in(study)) {
        if (publish) publish(theory);
        add_profiles(theory, *quantity, study, stop);
    }
    return theory;
}

bool same_theory(const Study& a, const Study& b) {
    for (std::size_t curve = 0; curve < a.curves.size(); ++curve) {
        if (summary_of(a, curve) != summary_of(b, curve)) return false;
    }
    return a.view.overlays == b.view.overlays && profiles_in(a) == profiles_in(b) &&
           (profiles_in(a).empty() || a.cursor == b.cursor);
}

}  // namespace descent
