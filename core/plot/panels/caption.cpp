#include "core/plot/panels/caption.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/plot/panels/stacked_figure.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"

namespace descent {
namespace {

/// Completes "Each point is".
std::string point_is(const Study& study, const Quantity& plotted, const std::string& summary) {
    if (const auto* profile = plotted.as<Profile>()) return profile->words;
    if (plotted.as<Scatter>()) return "one run";
    const auto with = [&](const std::string& band) { return study.sweeps.size() > 1 ? "" : ", with " + band; };
    const Quantity& quantity = shown_as(plotted, summary);
    if (const auto* pooled = quantity.as<Pooled>())
        return pooled->words(study.view.recovered_above) + with("its " + pooled->band_words);
    if (study.runs == 1) return "the run's own value";
    if (shown_with_its_parts(study, quantity)) return "the mean";
    if (summary == "mean") return "the mean" + with("one standard deviation");
    return summary == "best" ? "the run with the least test error" : "the median" + with("quartiles");
}

/// Completes "Each point is" for all plotted quantities. If they are summarised differently, it lists each way with its
/// quantities.
std::string points_are(const Study& study, const std::vector<const Quantity*>& plotted, const std::string& summary) {
    std::vector<std::pair<std::string, std::vector<std::string>>> kinds;
    for (const Quantity* quantity : plotted) {
        const std::string words = point_is(study, *quantity, summary);
        auto kind = std::ranges::find(kinds, words, [](const auto& entry) { return entry.first; });
        if (kind == kinds.end()) kind = kinds.insert(kind, {words, {}});
        kind->second.push_back(shown_as(*quantity, summary).name);
    }
    if (kinds.size() == 1) return kinds.front().first;
    std::vector<std::string> parts;
    for (const auto& [words, names] : kinds) parts.push_back(words + " (" + listed(names) + ")");
    return joined(parts, ", or ");
}

std::vector<const Quantity*> plotted_in(const Figure& figure) {
    std::vector<const Quantity*> out;
    for (const Panel& panel : figure.panels) {
        for (const Quantity* quantity : PlotView{panel.shows}.shown()) {
            if (std::ranges::count(out, quantity) == 0) out.push_back(quantity);
            if (panel.heat) break;
        }
    }
    return out;
}

std::string subject_sentence(const Study& study, const std::vector<const Quantity*>& plotted) {
    std::vector<std::string> along;
    std::vector<std::string> own_axis;
    for (const Quantity* quantity : plotted)
        (quantity->has_own_axis() ? own_axis : along).push_back(shown_as(*quantity, study.view.summary).name);
    std::vector<std::string> ranges;
    std::vector<std::string> points;
    for (const Sweep& sweep : study.sweeps) {
        const std::vector<double> grid = sweep.grid();
        grid.size() == 1 ? points.push_back(fmt::format("{} = {}", sweep.over, grid.front()))
                         : ranges.push_back(fmt::format("{} from {} to {}", sweep.over, grid.front(), grid.back()));
    }
    if (!along.empty()) own_axis.push_back(joined(along, "; "));
    return joined(own_axis, "; ") +
           (ranges.empty() ? "" : (along.empty() ? ", from a sweep over " : ", against ") + joined(ranges, " and ")) +
           (points.empty() ? "" : ", at " + joined(points, " and ")) + ".";
}

/// Whether the caption gives this setting's value for that curve.
bool worth_stating(const Study& study, std::size_t curve, const Setting& setting, const Resolved& resolved) {
    using enum Setting::Stated;
    const bool telling = setting.stated == always ||
                         (setting.stated == unless_zero && resolved.as_given(setting) != Value(0.0)) ||
                         !resolved.is_default(setting);
    return telling && setting.stated != never && setting.key != "model" && !study.sweeps_over(setting.key) &&
           study.curve_reads(curve, setting.key);
}

/// The setting's value as given, except for `test_points` on a task that has too few rows for it.
Value value_in_use(const Setting& setting, const Resolved& resolved) {
    const Problem problem = resolved.stated_problem();
    const bool cut_short =
        setting.key == "test_points" && problem.task->ready() && problem.test_size() < problem.test_points;
    return cut_short ? Value(1.0 * problem.test_size()) : resolved.as_given(setting);
}

/// A sentence with the settings that all visible curves share, and then one for each curve with its other settings.
std::vector<std::string> settings_sentences(const Study& study, const std::vector<const Quantity*>& plotted) {
    std::vector<std::size_t> visible;
    std::vector<std::vector<std::string>> stated;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.curves[k].hidden && !plotted.empty()) continue;
        visible.push_back(k);
        const Resolved resolved = study.resolved(k);
        stated.push_back({"model = " + resolved.model().key});
        for (const Setting& setting : settings()) {
            if (worth_stating(study, k, setting, resolved))
                stated.back().push_back(setting.key + " = " +
                                        value_text(setting.shown(value_in_use(setting, resolved))));
        }
        if (const auto end = study.curves[k].sweep_to;
            end && !plotted.empty() && !study.sweeps.empty() && *end < study.sweeps[0].grid().back())
            stated.back().push_back(fmt::format("only up to {} = {}", study.sweeps[0].over, *end));
    }
    std::vector<std::string> shared = stated.empty() ? std::vector<std::string>{} : stated.front();
    for (const auto& own : stated)
        std::erase_if(shared, [&](const std::string& item) { return std::ranges::count(own, item) == 0; });

    std::vector<std::string> sentences;
    if (!shared.empty()) sentences.push_back(fmt::format("Settings: {}.", joined(shared, ", ")));
    const std::vector<std::string> labels = study.labels();
    const std::string usual = points_are(study, plotted, study.view.summary);
    for (std::size_t k = 0; k < visible.size(); ++k) {
        std::erase_if(stated[k], [&](const std::string& item) { return std::ranges::count(shared, item) > 0; });
        const std::string own = points_are(study, plotted, summary_of(study, visible[k]));
        if (own != usual) stated[k].push_back("shown as " + own);
        if (!stated[k].empty())
            sentences.push_back(fmt::format("{}: {}.", labels[visible[k]], joined(stated[k], ", ")));
    }
    return sentences;
}

std::string outcome_sentence(const Study& study, const Results& results) {
    const bool failures = std::ranges::any_of(results.plan->cells, [&](const Cell& cell) {
        return !study.curves[cell.curve].hidden && summarise(results, cell, metric::test_mse, "mean").failures > 0;
    });
    const std::string rule =
        "A run that diverged or failed counts as the worst in a median and as not recovered, and is left out of a "
        "mean.";
    if (results.complete()) return failures ? rule : "No fit failed.";
    return (failures ? rule + " " : "") + "The computation was not finished.";
}

/// All but the figure's notes.
std::vector<std::string> sentences_on(const Study& study, const Results& results, const Figure& figure) {
    std::vector<std::string> sentences;
    const auto add = [&](const std::vector<std::string>& more) {
        sentences.insert(sentences.end(), more.begin(), more.end());
    };
    if (const std::string& title = figure.of_one_run ? figure.title : study.title; !title.empty())
        add({with_full_stop(title)});
    if (figure.of_one_run) {
        for (const Panel& panel : figure.panels)
            add({with_full_stop(panel.y.label + " against " + panel.x.label +
                                (panel.title.empty() ? "" : ": " + panel.title))});
        add(settings_sentences(study, {}));
        add({fmt::format("The seed is {}.", study.seed)});
    } else {
        const std::vector<const Quantity*> plotted = plotted_in(figure);
        add({subject_sentence(study, plotted)});
        add(settings_sentences(study, plotted));
        const bool of_runs =
            std::ranges::any_of(plotted, [](const Quantity* quantity) { return !quantity->as<Profile>(); });
        add({fmt::format("Each {} is {}{} (seed {}).", study.sweeps.size() > 1 ? "tile" : "point",
                         points_are(study, plotted, study.view.summary),
                         of_runs ? fmt::format(", over {} run{}", study.runs, study.runs == 1 ? "" : "s") : "",
                         study.seed),
             outcome_sentence(study, results)});
        std::vector<std::string> lines;
        for (const Line& line : study.view.lines) {
            const std::string what = line.formula.empty() ? "given points" : line.formula;
            lines.push_back(line.label.empty() ? what : fmt::format("{} ({})", line.label, what));
        }
        if (!lines.empty()) add({"Added by the author: " + joined(lines, "; ") + "."});
        if (!study.view.pins.empty())
            add({"Pinned curves were computed earlier, and their labels give the settings that differed."});
        std::vector<std::string> fits;
        for (const Panel& panel : figure.panels) {
            if (panel.inset) fits.push_back(panel.heading());
        }
        if (!fits.empty())
            add({"The lower panels show single fits (run 0 unless stated): " + joined(fits, "; ") + "."});
    }
    return sentences;
}

}  // namespace

std::string caption(const Study& study, const Results& results, const Figure& figure) {
    const bool stacked = std::ranges::any_of(figure.panels, [](const Panel& panel) { return panel.study > 0; });
    std::vector<std::string> sentences = stacked ? std::vector<std::string>{} : sentences_on(study, results, figure);
    for (std::size_t k = 0; stacked && k <= study.below.size(); ++k) {
        const Figure part = part_of_study(figure, static_cast<int>(k));
        if (part.panels.empty()) continue;
        const std::string last = part.panels.size() > 1 ? "–" + part.panels.back().letter : "";
        sentences.push_back(fmt::format("({}{})", part.panels.front().letter, last));
        std::ranges::move(sentences_on(k == 0 ? study : study.below[k - 1], *results.of_each_study()[k], part),
                          std::back_inserter(sentences));
    }
    for (const auto* notes : {&figure.notes, &figure.author_notes})
        sentences.insert(sentences.end(), notes->begin(), notes->end());
    return as_typed(joined(sentences, " ")) + "\n";
}

}  // namespace descent
