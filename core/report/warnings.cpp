#include "core/report/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <span>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

/// A sentence for each way in which runs of these fits went wrong, such as "3 of 40 fits diverged (…)."
std::vector<std::string> failure_sentences(const Results& results, const std::ranges::range auto& units) {
    std::map<Status, std::vector<std::string_view>> messages_by_status;
    for (const int unit : units) {
        for (int run = 0; run < results.plan->runs; ++run) {
            const auto& row = results.rows[results.plan->slot(unit, run)];
            if (row && row->status != Status::ok) messages_by_status[row->status].push_back(row->message);
        }
    }
    const std::size_t fits = units.size() * results.plan->runs;
    std::vector<std::string> out;
    for (const auto& [status, messages] : messages_by_status) {
        const std::string count = messages.size() == fits ? "all" : fmt::format("{} of {}", messages.size(), fits);
        const std::string what = status != Status::not_applicable
                                     ? fmt::format("{} fits {}", count, status_names[static_cast<int>(status)])
                                 : messages.size() == fits ? "does not apply"
                                                           : count + " fits do not apply";
        const bool alike = std::ranges::count(messages, messages.front()) == std::ssize(messages);
        out.push_back(fmt::format("{} ({}{}).", what, alike ? "" : "for example, ", messages.front()));
    }
    return out;
}

/// Completes "remove it, or": one change after which the curve would read that setting.
std::optional<std::string> way_to_read(const Study& study, std::size_t curve, const std::string& key) {
    const Resolved now = study.resolved(curve);
    if (setting_named(key).of_random_samples && !now.own_samples().empty()) return "set samples to none";
    for (const Setting& other : settings()) {
        if (other.key == "model" || !now.reads(other) || study.sweeps_over(other.key)) continue;
        std::vector<Value> values = {other.default_for(now.model().key)};
        if (other.kind == Setting::Kind::flag) values = {false, true};
        if (other.kind == Setting::Kind::choice) values.insert(values.end(), other.words.begin(), other.words.end());
        for (const Value& value : values) {
            if (study.resolved(curve, {{other.key, value}}).reads(key))
                return "set " + other.key + " to " + value_text(value);
        }
    }
    return std::nullopt;
}

struct WarningCollector {
    const Study& study;
    const Results& results;
    std::vector<std::string> labels = study.labels();
    std::vector<int> visible;
    std::vector<Warning> out;

    std::vector<Warning> gather() {
        for (int curve = 0; curve < std::ssize(study.curves); ++curve) {
            if (results.plan) check_fits(curve);
            check_unread_settings(curve);
            if (!study.curves[curve].hidden) visible.push_back(curve);
        }
        add_setting_caveats();
        for (const std::string& key : study.unread(std::nullopt)) add(unread_everywhere(study, key));
        for (const Sweep& sweep : study.sweeps) {
            const auto given = study.cursor.find(sweep.over);
            if (given != study.cursor.end() && setting_named(sweep.over).is_link(given->second))
                add(fmt::format("{0} is swept, so its link {0} = {1} changes nothing: sweep another setting.",
                                sweep.over, value_text(given->second)));
            if (!study.curves.empty() && !study.depends_on(sweep.over))
                add("No curve depends on " + sweep.over + ", which is swept: sweep another setting.");
        }
        if (study.sweeps.size() > 1) check_heat_map();
        if (!results.plan) return std::move(out);

        for (const std::string& note : results.plan->notes) add(note);
        for (const auto& row : results.rows) {
            if (row && row->computed_by != nullptr)
                keep({.text = std::string(row->computed_by->warning), .for_readers = true});
        }
        check_missing_values();
        if (study.view.summary == "recovery" && !plotted(metric::correlation) &&
            std::ranges::none_of(study.plotted(), [](const Quantity* shown) {
                return shown_as(*shown, "recovery").recovery_of() != nullptr;
            }))
            add("The summary \"recovery\" needs a plot of the correlation; other quantities show their median.");
        for (const Overlay& overlay : overlays_named(study.view.overlays)) {
            if (study.sweeps.size() < 2 || overlay.makes_map()) check_overlay(overlay);
        }
        return std::move(out);
    }

    void keep(Warning warning) {
        if (std::ranges::count(out, warning.text, &Warning::text) == 0) out.push_back(std::move(warning));
    }
    void add(std::string text) { keep({std::move(text)}); }
    void add(int curve, const std::string& text, const std::string& remedy = {}) {
        keep({labels[curve] + ": " + text, curve, true, remedy});
    }

    [[nodiscard]] std::span<const Cell> cells_of(int curve) const { return results.plan->cells_of(curve); }

    [[nodiscard]] bool plotted(const Quantity& metric) const {
        return std::ranges::any_of(
            study.plotted(), [&](const Quantity* shown) { return shown == &metric || shown->follows_from == &metric; });
    }

    void check_fits(int curve) {
        if (cells_of(curve).empty()) return add(curve, "it ends before the sweep begins: raise its sweep_to.");
        std::vector<int> units;
        for (const Cell& cell : cells_of(curve)) units.push_back(cell.unit);
        for (const std::string& sentence : failure_sentences(results, units)) add(curve, sentence);

        if (const FitSpec& first = results.spec(cells_of(curve).front());
            study.view.x_is_compute() && study.sweeps.size() == 1 && results.plan->units[units.front()].has_task &&
            (!first.learner().steps || std::isinf(first.learner().parameters(first.problem()))))
            add(curve, "it cannot be plotted against compute, which needs training steps and a finite width.");

        // Along a sweep the same warning comes with different numbers, so only the first of each topic is shown.
        std::map<std::string_view, const FitWarning*> first_of_topic;
        std::map<std::string_view, std::vector<double>> places_of_topic;
        for (const Cell& cell : cells_of(curve)) {
            for (const FitWarning& warning : results.plan->units[cell.unit].warnings) {
                first_of_topic.try_emplace(warning.topic, &warning);
                places_of_topic[warning.topic].push_back(cell.at[0]);
            }
        }
        for (const auto& [topic, warning] : first_of_topic) {
            const std::vector<double>& places = places_of_topic[topic];
            const bool everywhere = places.size() == cells_of(curve).size();
            if ((warning->about != nullptr && !plotted(*warning->about)) ||
                (warning->only_if_everywhere && !everywhere))
                continue;
            add(curve, (everywhere ? "" : places_words(places) + ", ") + warning->text, warning->remedy);
        }
    }

    [[nodiscard]] std::string places_words(const std::vector<double>& places) const {
        if (study.sweeps.size() > 1) return "on some tiles";
        const std::string start = fmt::format("at {} = {}", study.sweeps[0].over, brief_text(places.front(), {}));
        return places.size() == 1 ? start : start + " to " + brief_text(places.back(), {});
    }

    void check_unread_settings(int curve) {
        for (const std::string& key : study.unread(curve)) {
            const std::string given =
                key + " = " + brief_text(setting_named(key).shown(study.curves[curve].settings.at(key)), {});
            add(curve,
                study.sweeps_over(key)
                    ? fmt::format("{} is swept, so its own {} changes nothing: remove it, or sweep another setting.",
                                  key, given)
                    : fmt::format("{} does not use {} here, so {} changes nothing: remove it, or {}.",
                                  study.resolved(curve).model().key, key, given,
                                  way_to_read(study, curve, key).value_or("choose another model")));
        }
    }

    void add_setting_caveats() {
        for (const int curve : visible) {
            const Resolved resolved = study.resolved(curve);
            for (const Setting& setting : settings()) {
                if (!setting.caveat.empty() && resolved.reads(setting) && !resolved.is_default(setting))
                    keep({.text = setting.caveat, .for_readers = true});
            }
        }
    }

    void check_heat_map() {
        std::vector<std::string> lost;
        for (const Overlay& overlay : overlays_named(study.view.overlays)) {
            if (!overlay.on_by_default && !overlay.makes_map()) lost.push_back(overlay.name);
        }
        if (study.view.slope) lost.emplace_back("a fitted slope");
        if (study.view.dots == "on") lost.emplace_back("runs as dots");
        if (study.view.rescales_x()) lost.emplace_back("a rescaled x axis");
        if (!lost.empty()) add("A heat map cannot show " + listed(lost) + ": remove the second sweep.");
        for (const PlotView& plot : study.plots()) {
            if (plot.show.size() > 1)
                add("A heat map shows only its first quantity, " + plot.shown().front()->name +
                    ": give each other one a plot of its own.");
        }
    }

    /// Whether the curve has no value of that quantity anywhere, although at some point all of its runs succeeded.
    [[nodiscard]] bool lacks_values(int curve, const Quantity& shown) const {
        const auto* scatter = shown.as<Scatter>();
        const Quantity& quantity = scatter ? *scatter->x : shown;
        bool finished = false;
        for (const Cell& cell : cells_of(curve)) {
            if (quantity.as<Profile>() || !results.plan->units[cell.unit].why_not_applicable.empty()) continue;
            const Summary point = summarise(results, cell, quantity, "mean");
            if (point.arrived < results.plan->runs || !std::isnan(point.centre)) return false;
            finished = finished || point.failures == 0;
        }
        return finished;
    }

    [[nodiscard]] std::string needs_of(const Quantity& quantity, int curve) const {
        const bool single = results.spec(cells_of(curve).back()).is_single_fit();
        return quantity.needs + (single || !quantity.of_single_fit ? "" : ", with no ensemble or subsample");
    }

    void check_missing_values() {
        const std::vector<const Quantity*> shown = study.view.shown();
        std::map<int, std::size_t> lacking;
        std::size_t empty_quantities = 0;
        for (const Quantity* quantity : shown) {
            const auto curves = std::ranges::count_if(visible, [&](int curve) {
                const bool lacks_it = lacks_values(curve, *quantity);
                if (lacks_it) ++lacking[curve];
                return lacks_it;
            });
            if (curves == 0 || curves < std::ssize(visible)) continue;
            add(fmt::format("{} has no values: it needs {}.", quantity->name, needs_of(*quantity, visible.front())));
            ++empty_quantities;
        }
        for (const auto& [curve, count] : lacking) {
            if (count == shown.size() && empty_quantities < count)
                add(curve, fmt::format("it has nothing to plot, since {} needs {}.", shown.front()->name,
                                       needs_of(*shown.front(), curve)));
        }
    }

    void check_where_overlay_applies(const Overlay& overlay) {
        if (overlay.why_not_applicable == nullptr) return;
        std::map<std::string, std::vector<std::string>> curves_by_reason;
        for (const int curve : visible) {
            std::string reason;
            std::size_t count = 0;
            for (const Cell& cell : cells_of(curve)) {
                if (std::string found = overlay.why_not_applicable(results.spec(cell)); !found.empty()) {
                    reason = std::move(found);
                    ++count;
                }
            }
            if (count > 0)
                curves_by_reason[reason].push_back((count < cells_of(curve).size() ? "some points of " : "") +
                                                   in_quotes(labels[curve]));
        }
        for (const auto& [reason, curves] : curves_by_reason) {
            const std::string which =
                curves.size() > 2 ? fmt::format("{} of the curves", curves.size()) : listed(curves);
            add(fmt::format("{} does not apply to {}: {}.", overlay.name, which, reason));
        }
    }

    void check_overlay(const Overlay& overlay) {
        if (overlay.on_by_default || visible.empty()) return;
        if ((overlay.as<Height>() || overlay.as<Reference>()) && !study.has_place_for(overlay)) {
            const Problem problem = study.resolved(visible.front()).stated_problem();
            const Quantity& place = *std::ranges::find_if(
                quantities(), [&](const Quantity& shown) { return overlay.is_drawn_on(shown, problem); });
            return add(overlay.name + " needs a plot of the " + lower_case(place.name) + ".");
        }
        check_where_overlay_applies(overlay);
        for (const int curve : visible) {
            if (overlay.as<Height>() && overlay.caveats != nullptr &&
                study.resolved(curve).stated_problem().redraw != Redraw::all)
                add(overlay.name +
                    " is a mean over random samples, noise and weights, but these runs keep some of them fixed.");
            if (overlay.caveats == nullptr || cells_of(curve).empty()) continue;
            for (const Cell* end : {&cells_of(curve).front(), &cells_of(curve).back()}) {
                for (const std::string& caveat :
                     overlay.caveats(results.spec(*end), summary_of(study, curve, metric::test_mse)))
                    add(overlay.name + " " + caveat);
            }
        }
        if (!overlay.as<Reference>()) return;

        std::set<int> units;
        for (const ReferenceFit& reference : results.plan->references) {
            if (reference.overlay == &overlay) units.insert(reference.unit);
        }
        if (units.empty()) add(overlay.why_not(study.resolved(0)));
        for (const std::string& sentence : failure_sentences(results, units))
            keep({.text = overlay.name + ": " + sentence, .for_readers = true});
    }
};

}  // namespace

std::vector<Warning> warnings(const Study& study, const Results& results) {
    return WarningCollector{study, results}.gather();
}

std::string unread_everywhere(const Study& study, const std::string& key) {
    return fmt::format("Unused setting: no curve uses {}, so setting it changes nothing. Remove it, or {}.", key,
                       way_to_read(study, 0, key).value_or("choose a model that uses it"));
}

}  // namespace descent
