// How a model describes itself, and the list of models.
#pragma once

#include <memory>

#include "core/learning/learner.hpp"
#include "core/learning/probes/metrics.hpp"

namespace descent {

struct Model {
    static constexpr const char* fixed_features = "Fixed features, and networks that act like them";
    static constexpr const char* special_networks = "Special networks from theory";
    std::string key;
    std::string name;
    std::string help;
    /// Its heading in the window's list: `usual_group`, one of the two above, or a new one.
    std::string group = "Others";
    /// What a sentence calls it, such as "the linear model".
    std::string called = "this model";
    /// Makes the learner, and asks for exactly the settings that the fit depends on. It must not throw.
    std::shared_ptr<const Learner> (*read)(const SettingReader& read);

    /// The settings that only this model has.
    std::vector<Setting> settings;
    /// The two or three settings that the window shows first, if they are read. The others are behind More.
    std::vector<std::string> main_settings;
    /// Its own names for shared settings, by their keys. A polynomial's p, for example, is its number of terms.
    std::map<std::string, std::string> setting_names;
    /// Its own defaults for shared settings.
    Overrides defaults;
    /// Upper limits on defaults that depend on the problem, as d limits the p of linear regression.
    std::map<std::string, double (*)(const Problem&)> default_limits;
    /// The settings that a curve gets when this model is chosen in the window, where the defaults would be a poor
    /// start.
    Overrides fresh_curve;
    /// By the swept setting: the value at which such a curve ends, because its fits beyond that would be too slow.
    std::map<std::string, double> fresh_sweep_ends;
    /// Settings along whose rising values one solver can reuse its work. If two are swept, the one listed first is
    /// used.
    std::vector<std::string> shared_settings;
    /// Settings that may be a list, of which tuning chooses the best. All combinations are tried, the last setting
    /// changing fastest. A model that trains lists `steps` first, so that its training goes on from one to the next.
    std::vector<std::string> tunes;
    /// True if one solver tries all combinations, and the learner's cost and memory cover them all. Otherwise each
    /// combination of the settings that are not shared gets its own solver.
    bool one_solver_tunes = false;

    /// The metrics that its solver may set, beside the test and training errors.
    std::vector<const Quantity*> reports;
    /// If true, its correlation is plotted only on request, since it is mostly used for other questions.
    bool direction_on_request = false;
    /// The names of the arrays that its fits' internals may have.
    std::vector<std::string> arrays;
    /// For a model that can be trained step by step: what a sentence calls it then.
    std::string when_trained;

    /// Of a combination of tuned values, those that set its solver apart from the others.
    [[nodiscard]] Overrides needing_own_solver(Overrides values) const;
    [[nodiscard]] bool reports_on(const Quantity& metric) const;
    [[nodiscard]] bool seeks_direction() const { return reports_on(metric::correlation); }
    /// Whether a study shows its correlation, and its runs as dots, without being asked.
    [[nodiscard]] bool plots_direction() const { return seeks_direction() && !direction_on_request; }
};

/// For `Model::read`, if the learner's constructor does the reading.
template <typename ModelType>
std::shared_ptr<const Learner> read_as(const SettingReader& read) {
    return std::make_shared<ModelType>(read);
}

/// The first is the default.
const std::vector<Model>& models();
/// Throws InputError.
const Model& model_named(std::string_view key);

}  // namespace descent
