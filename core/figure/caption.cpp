#include "core/figure/caption.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/figure/study_figure.hpp"
#include "core/study/summary.hpp"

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
    static const std::set<std::string> always = {"truth", "inputs", "d",         "n",    "noise",
                                                 "p",     "steps",  "step_size", "norm", "test_points"};
    const bool nonzero_ridge = setting.key.ends_with("ridge") && resolved[setting.key] != Value(0.0);
    return setting.key != "model" && setting.is_read(resolved.options) &&
           (always.contains(setting.key) || nonzero_ridge ||
            resolved[setting.key] != setting.default_for(resolved.options.model));
}

}  // namespace

std::vector<std::string> helping_switches(const Study& study) {
    bool aligned = false;
    bool on_test = false;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const FitOptions options = study.resolved(k).options;
        if (study.curves[k].hidden || options.model != "single-index") continue;
        aligned = aligned || options.index.aligned_start;
        on_test = on_test || options.index.tune_on == TuneOn::test;
    }
    std::vector<std::string> out;
    if (aligned) out.emplace_back("The starting signs are aligned with the truth (aligned_start).");
    if (on_test) out.emplace_back("Listed values are tuned on the test set (tune_on = test).");
    return out;
}

std::string caption(const Study& study, const Results& results) {
    std::vector<std::string> sentences;
    if (!study.title.empty())
        sentences.push_back(study.title + (study.title.ends_with('.') || study.title.ends_with('?') ? "" : "."));
    std::vector<std::string> plotted;
    for (const PlotView& plot : study.plots()) {
        for (const std::string& quantity : plot.show) plotted.push_back(choice_named(quantities(), quantity, "").name);
    }
    std::vector<std::string> swept;
    for (const Sweep& sweep : study.sweeps)
        swept.push_back(fmt::format("{} from {} to {}", sweep.over, sweep.grid().front(), sweep.grid().back()));
    sentences.push_back(
        fmt::format("{}{}{}.", fmt::join(plotted, "; "), swept.empty() ? "" : ", against ", fmt::join(swept, " and ")));

    std::vector<std::size_t> visible;
    std::vector<std::vector<std::string>> stated;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.curves[k].hidden) continue;
        visible.push_back(k);
        const Resolved resolved = study.resolved(k);
        stated.push_back({"model = " + resolved.options.model});
        for (const Setting& setting : settings()) {
            if (worth_stating(setting, resolved) && !study.sweeps_over(setting.key))
                stated.back().push_back(setting.key + " = " + value_text(resolved[setting.key]));
        }
    }
    std::vector<std::string> shared = stated.empty() ? std::vector<std::string>{} : stated.front();
    for (const auto& own : stated)
        std::erase_if(shared, [&](const std::string& item) { return std::ranges::count(own, item) == 0; });
    if (!shared.empty()) sentences.push_back(fmt::format("Settings: {}.", fmt::join(shared, ", ")));
    const std::vector<std::string> labels = study.labels();
    for (std::size_t k = 0; k < visible.size(); ++k) {
        std::erase_if(stated[k], [&](const std::string& item) { return std::ranges::count(shared, item) > 0; });
        const std::string& summary = summary_of(study, visible[k]);
        if (summary != study.view.summary) stated[k].push_back("shown as " + summary_words(summary, study.view));
        if (!stated[k].empty())
            sentences.push_back(fmt::format("{}: {}.", labels[visible[k]], fmt::join(stated[k], ", ")));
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
    return fmt::format("{}\n", fmt::join(sentences, " "));
}

std::string differences(const Study& before, const Study& after) {
    std::vector<std::string> items;
    for (std::size_t curve = 0; curve < std::min(before.curves.size(), after.curves.size()); ++curve) {
        const Resolved old = before.resolved(curve);
        const Resolved now = after.resolved(curve);
        for (std::size_t k = 0; k < settings().size(); ++k) {
            const Setting& setting = settings()[k];
            if (old.values[k] == now.values[k] || before.sweeps_over(setting.key) || !setting.is_read(old.options))
                continue;
            const std::string text = value_text(old.values[k]);
            const std::string item = text.size() > 30 ? "earlier " + setting.key : setting.key + " = " + text;
            if (std::ranges::count(items, item) == 0) items.push_back(item);
        }
    }
    if (before.seed != after.seed) items.push_back(fmt::format("seed {}", before.seed));
    if (items.size() > 3) {
        items.resize(4);
        items.back() = "…";
    }
    return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace descent
