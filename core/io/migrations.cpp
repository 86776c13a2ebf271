// Versions of the numerics: 1 is the first release, 2 is release 1.1, and 3 is today's.
#include "core/io/migrations.hpp"

#include <algorithm>
#include <array>

#include "core/learning/minimisers/batches.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// A release writes out every setting that it knows. A file with all of these rare ones was not written by hand.
bool saved_by_a_release(const Overrides& given) {
    return std::ranges::all_of(std::array{"truth_as", "test_points", "cutoff", "pseudo_truth", "known_link", "tune_on"},
                               [&](const char* key) { return given.contains(key); });
}

/// Some models ignored a setting in the first release, and read it now. Their curves keep their fits and labels.
void keep_ignoring(Study& study) {
    Study ignoring = study;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const Resolved values = study.resolved(k);
        for (const std::string& key : values.model().once_ignored) {
            const Setting& setting = setting_named(key);
            ignoring.force(key, setting.fallback);
            if (!values.is_default(setting)) study.curves[k].settings[key] = setting.fallback;
        }
    }
    const std::vector<std::string> before = ignoring.labels(Wording::keys);
    const std::vector<std::string> now = study.labels(Wording::keys);
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (!study.resolved(k).model().once_ignored.empty() && now[k] != before[k]) study.curves[k].label = before[k];
    }
}

/// scale_labels was off by default, and the first release did not have it. Where nothing reads it, the old default
/// would now be reported as an unused setting.
void keep_labels_unscaled(Study& study) {
    const std::string key = "scale_labels";
    study.settings.try_emplace(key, false);
    if (std::ranges::count(study.unread(std::nullopt), key) > 0) study.settings.erase(key);
}

bool measured_other_directions(const FitSpec& spec) {
    return spec.model().reports_on(metric::correlation_of(0)) &&
           hidden_directions(spec.problem()).cols() != std::ssize(named_coordinates(spec.problem()));
}

/// scale_labels used to count the labels' mean in full, also where it dwarfs their variance.
bool stepped_too_slowly(const FitSpec& spec) {
    if (spec.model().key != "single-index" || !spec.values().flag("scale_labels")) return false;
    const double mean = spec.problem().truth()->moments().mean;
    return 3 * mean * mean > 2 * label_power(spec.problem());
}

}  // namespace

void migrate_settings(Study& study) {
    Overrides given = study.settings;
    given.insert(study.cursor.begin(), study.cursor.end());
    if (!saved_by_a_release(given)) return;
    study.validate();
    if (!given.contains("activation")) keep_ignoring(study);  // Only the first release lacks it.
    keep_labels_unscaled(study);
}

// A key is the model, and then ";setting=value" for all that differs from the defaults, in the order of the settings.
std::string migrated_key(std::string key, int numerics) {
    if (numerics >= 3) return key;
    const std::string scaled = ";scale_labels=true";
    if (const std::size_t at = key.find(scaled); at != std::string::npos) return key.erase(at, scaled.size());
    const std::string model = key.substr(0, key.find(';'));
    if (model != "network" && model != "two-layer" && model != "single-index") return key;
    std::size_t place = std::min(key.rfind(";data="), key.rfind(";seed="));
    for (const Setting* later = &setting_named("scale_labels"); later <= &settings().back(); ++later)
        place = std::min(place, key.find(";" + later->key + "="));
    return key.insert(std::min(place, key.size()), ";scale_labels=false");
}

std::string_view why_wrong(const FitSpec& spec, int run, const Row& row) {
    if (row.numerics >= 3) return {};
    const Problem& problem = spec.problem();
    if (problem.task->request() != nullptr)
        return "an earlier version scaled and centred the data with the test rows too (the old data protocol)";
    if (problem.task->was_wrong(row.numerics) || spec.learner().was_wrong(row.numerics, problem, row.metrics))
        return "the first release did not compute them accurately";
    if (problem.truth()->tail_points().needed())
        return "an earlier version's test set missed the rare inputs at which this truth is large";
    if (measured_other_directions(spec))
        return "an earlier version measured the correlation with coordinates, and not with the truth's own directions";
    if (stepped_too_slowly(spec))
        return "an earlier version took steps that were too short for labels with a large mean";
    if (!row.shared_errors.empty() && run >= runs_per_shared_set)
        return "an earlier version estimated bias² and variance on too few points";
    return {};
}

}  // namespace descent
