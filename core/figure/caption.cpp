#include "core/figure/caption.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/study_figure.hpp"
#include "core/study/summary.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

std::string summary_words(const std::string& summary, const View& view) {
    if (summary == "mean") return "the mean, with one standard deviation";
    if (summary == "best") return "the run with the least test error";
    if (summary == "median") return "the median, with quartiles";
    return fmt::format(
        "the share of runs with |m| > {}, with its 95% Wilson interval, and for other quantities the median, with "
        "quartiles",
        view.recovered_above);
}

bool worth_stating(const Setting& setting, const Resolved& resolved) {
    using enum Setting::Stated;
    return setting.key != "model" && resolved.reads(setting) &&
           (setting.stated == always || (setting.stated == unless_zero && resolved[setting] != Value(0.0)) ||
            !resolved.is_default(setting));
}

}  // namespace

std::vector<std::string> helping_switches(const Study& study) {
    std::set<const Setting*> switched;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.curves[k].hidden) continue;
        const Resolved resolved = study.resolved(k);
        for (const Setting& setting : settings()) {
            if (!setting.caveat.empty() && resolved.reads(setting) && !resolved.is_default(setting))
                switched.insert(&setting);
        }
    }
    std::vector<std::string> out;
    for (const Setting* setting : switched) out.push_back(setting->caveat);
    return out;
}

std::string caption(const Study& study, const Results& results) {
    std::vector<std::string> sentences;
    if (!study.title.empty())
        sentences.push_back(study.title + (study.title.ends_with('.') || study.title.ends_with('?') ? "" : "."));
    std::vector<std::string> plotted;
    for (const PlotView& plot : study.plots()) {
        for (const Quantity* quantity : plot.shown()) plotted.push_back(quantity->name);
    }
    std::vector<std::string> swept;
    for (const Sweep& sweep : study.sweeps)
        swept.push_back(fmt::format("{} from {} to {}", sweep.over, sweep.grid().front(), sweep.grid().back()));
    sentences.push_back(
        fmt::format("{}{}{}.", joined(plotted, "; "), swept.empty() ? "" : ", against ", joined(swept, " and ")));

    std::vector<std::size_t> visible;
    std::vector<std::vector<std::string>> stated;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.curves[k].hidden) continue;
        visible.push_back(k);
        const Resolved resolved = study.resolved(k);
        stated.push_back({"model = " + resolved.model().key});
        for (const Setting& setting : settings()) {
            if (worth_stating(setting, resolved) && !study.sweeps_over(setting.key))
                stated.back().push_back(setting.key + " = " + value_text(resolved[setting.key]));
        }
    }
    std::vector<std::string> shared = stated.empty() ? std::vector<std::string>{} : stated.front();
    for (const auto& own : stated)
        std::erase_if(shared, [&](const std::string& item) { return std::ranges::count(own, item) == 0; });
    if (!shared.empty()) sentences.push_back(fmt::format("Settings: {}.", joined(shared, ", ")));
    const std::vector<std::string> labels = study.labels();
    for (std::size_t k = 0; k < visible.size(); ++k) {
        std::erase_if(stated[k], [&](const std::string& item) { return std::ranges::count(shared, item) > 0; });
        const std::string& summary = summary_of(study, visible[k]);
        if (summary != study.view.summary) stated[k].push_back("shown as " + summary_words(summary, study.view));
        if (!stated[k].empty())
            sentences.push_back(fmt::format("{}: {}.", labels[visible[k]], joined(stated[k], ", ")));
    }
    sentences.push_back(fmt::format("Each point is {}, over {} run{} (seed {}).",
                                    summary_words(study.view.summary, study.view), study.runs,
                                    study.runs == 1 ? "" : "s", study.seed));
    for (const std::string& sentence : helping_switches(study)) sentences.push_back(sentence);

    const std::vector<std::string> troubles = curve_troubles(study, results);
    const std::size_t before = sentences.size();
    for (const std::size_t k : visible) {
        if (!troubles[k].empty()) sentences.push_back(labels[k] + ": " + troubles[k]);
    }
    if (sentences.size() == before) sentences.emplace_back("No fit failed.");
    if (std::ranges::any_of(results.rows, [](const auto& row) { return !row; }))
        sentences.emplace_back("The computation was not finished.");
    return joined(sentences, " ") + "\n";
}

std::string differences(const Study& before, const Study& after) {
    std::vector<std::string> items;
    for (std::size_t curve = 0; curve < std::min(before.curves.size(), after.curves.size()); ++curve) {
        const Resolved old = before.resolved(curve);
        const Resolved now = after.resolved(curve);
        for (const Setting& setting : settings()) {
            if (old[setting] == now[setting] || before.sweeps_over(setting.key) || !old.reads(setting)) continue;
            const std::string text = value_text(old[setting]);
            const std::string item = text.size() > 30 ? "earlier " + setting.key : setting.key + " = " + text;
            if (std::ranges::count(items, item) == 0) items.push_back(item);
        }
    }
    if (before.seed != after.seed) items.push_back(fmt::format("seed {}", before.seed));
    if (items.size() > 3) {
        items.resize(4);
        items.back() = "…";
    }
    return joined(items, ", ");
}

}  // namespace descent
