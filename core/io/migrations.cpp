// | Release | Numerics | Records its version |
// | 1.0     | 1        | no                  |
// | 1.1     | 2        | no                  |
// | 1.2     | 3        | yes                 |
#include "core/io/migrations.hpp"

#include <algorithm>

#include "core/learning/minimisers/batches.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// Releases 1.0 and 1.1 wrote out every setting that they knew, so a file with all of these rare ones is theirs.
bool saved_by_a_release(const Overrides& given) {
    return std::ranges::all_of(std::array{"truth_as", "test_points", "cutoff", "pseudo_truth", "known_link", "tune_on"},
                               [&](const char* key) { return given.contains(key); });
}

/// In release 1.0 only ntk read `solver`, and these models always made the exact fit. Their curves keep that fit, and
/// their labels.
void keep_ignoring_solver(Study& study) {
    const std::set<std::string> ignored_by = {"ntk-infinite", "fourier", "linear", "random-features"};
    const Setting& solver = setting_named("solver");
    Study all_exact = study;
    all_exact.force(solver.key, solver.fallback);
    std::vector<std::size_t> affected;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (!ignored_by.contains(study.resolved(k).model().key)) continue;
        affected.push_back(k);
        if (!study.resolved(k).is_default(solver)) study.curves[k].settings[solver.key] = solver.fallback;
    }
    const std::vector<std::string> before = all_exact.labels();
    const std::vector<std::string> now = study.labels();
    for (const std::size_t k : affected) {
        if (now[k] != before[k]) study.curves[k].label = before[k];
    }
}

/// scale_labels was off by default in 1.1, and 1.0 did not have it. The old default is set only if some curve relies on
/// it. Otherwise it would be reported as unused, or make every curve's label name the setting.
void keep_labels_unscaled(Study& study) {
    const std::string key = "scale_labels";
    if (std::get<bool>(study.settings.try_emplace(key, false).first->second)) return;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.curve_reads(k, key) && !study.curves[k].settings.contains(key)) return;
    }
    study.settings.erase(key);
}

/// Only data read `task`, so a formula was always learned as numbers.
void keep_formulas_as_numbers(Study& study) {
    const Setting& task = setting_named("task");
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (study.resolved(k).task().labels_by_sign()) study.curves[k].settings[task.key] = task.fallback;
    }
}

/// The linear model did not read `online`, so its descent always ran on the training samples.
void keep_linear_on_its_samples(Study& study) {
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const Resolved values = study.resolved(k);
        if (values.model().key == "linear" && !values.learner().trains_on_samples)
            study.curves[k].settings["online"] = false;
    }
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

/// Release 1.0 kept singular values that were only rounding. Says whether that may have cost a least-squares fit more
/// than six digits. `feature_power` is the mean square length of a sample's features.
bool amplified_rounding(double ridge, double cutoff, double feature_power, const Problem& problem,
                        const Metrics& found) {
    // A fit that reproduces noisy labels exactly has full rank, and so no false singular value.
    if (found[metric::train_mse] < 1e-14 * problem.noise_variance()) return false;
    if (ridge == 0) return cutoff < LeastSquares::least_cutoff;
    // A false singular value of 1e-16·‖H‖ adds weights of length 1e-16·‖H‖·‖residual‖/(n·ridge).
    const double added = 1e-16 * std::sqrt(feature_power * found[metric::train_mse]) / ridge;
    return ridge < 1e-10 && !(added <= 1e-7 * found[metric::weight_norm]);
}

/// Release 1.0 measured |m| against x1 whatever the truth's direction, and its integrals missed narrow features.
bool single_index_was_inaccurate(const FitSpec& spec, const Metrics& found) {
    const Resolved& values = spec.values();
    const auto truth = spec.problem().truth();
    if (truth->direction().size() > 0 && truth->direction()[0] != 1) return true;
    std::vector<double> ridges = numbers_of(values["refit_ridge"]);
    const bool population = values.flag("population");
    if ((population || values.flag("aligned_start") || ridges.empty()) && truth->has_narrow_feature()) return true;
    if (!values.reads("refit_ridge") || (population && value_text(values["refit"]) == "same")) return false;
    if (ridges.empty()) ridges = {found[metric::chosen("refit_ridge")]};
    return std::ranges::any_of(ridges, [&](double ridge) {
        return ridge > 0 && amplified_rounding(ridge, 0, 1 + std::pow(values.number("tau"), 2), spec.problem(), found);
    });
}

/// Whether a run that release 1.0 ended with these metrics may be wrong. A failed run has no metrics.
bool was_inaccurate(const FitSpec& spec, const Metrics& found) {
    const Resolved& values = spec.values();
    const Problem& problem = spec.problem();
    const std::string& model = spec.model().key;
    // These three settings build the truth from integrals, which missed narrow features.
    const TruthOptions& truth = *problem.task->truth();
    if ((truth.normalize || truth.drop_below > 0 || truth.given_as_g) && problem.truth()->has_narrow_feature())
        return true;
    if (model == "single-index") return single_index_was_inaccurate(spec, found);
    if (model != "ntk" && model != "random-features" && model != "fourier") return false;
    const double ridge = numbers_of(values["ridge"]).empty() ? 0 : numbers_of(values["ridge"]).front();
    // With a ridge, its SGD was dual coordinate descent.
    if (spec.learner().steps) return value_text(values["solver"]) == "sgd" && ridge > 0;
    const double p = values.number("p");
    // Fourier features are ill conditioned only near the threshold.
    if (model == "fourier" && (3 * p <= problem.n || p >= 3 * problem.n)) return false;
    return amplified_rounding(ridge, values.number("cutoff"), model == "fourier" ? p : 1, problem, found);
}

std::string_view why_wrong_before_1_2(const FitSpec& spec, int run, const Row& row) {
    if (!spec.why_not_applicable().empty())
        return row.status == Status::ok
                   ? "an earlier version fitted these settings, although they cannot be fitted accurately"
                   : "";
    const Problem& problem = spec.problem();
    if (files_of(*problem.task) != nullptr)
        return "an earlier version scaled and centred the data with the test rows too (the old data protocol)";
    if (row.computed_by->numerics == 1 && was_inaccurate(spec, row.metrics))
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

}  // namespace

void migrate_settings(Study& study, const std::string& version) {
    Overrides given = study.settings;
    given.insert(study.cursor.begin(), study.cursor.end());
    if (!version.empty() || !saved_by_a_release(given)) return;
    study.validate();
    if (!given.contains("activation")) keep_ignoring_solver(study);  // Only release 1.0 lacks this setting.
    keep_labels_unscaled(study);
    keep_formulas_as_numbers(study);
    keep_linear_on_its_samples(study);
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

Row migrated_row(Row row, int numerics) {
    constexpr std::string_view warning =
        "These results come from the old data protocol, which scaled and centred with the test rows too, so their "
        "errors "
        "may be too low. With the data file they are computed again.";
    static constexpr std::array versions = {EarlierVersion{1, why_wrong_before_1_2, warning},
                                            EarlierVersion{2, why_wrong_before_1_2, warning}};
    static_assert(versions.size() + 1 == numerics_version, "give the last version an entry, with a rule of its own");
    if (numerics == numerics_version) return row;
    row.computed_by = &versions.at(numerics - 1);
    row.out_of_memory |= row.message.starts_with("the memory ran out");  // It had no status of its own.
    return row;
}

std::vector<std::string> unnamed_extras() {
    return {"min_eig", "error_parts", "probes"};
}

}  // namespace descent
