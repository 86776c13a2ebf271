// How a model describes itself, and the list of models.
#pragma once

#include <memory>

#include "core/learning/learner.hpp"
#include "core/learning/probes/metrics.hpp"

namespace descent {

struct Model {
    std::string key;
    std::string name;
    std::string help;
    /// How a sentence calls it.
    std::string called = "this model";
    /// Asks for the settings that it depends on. It must not throw.
    std::shared_ptr<const Learner> (*read)(const SettingReader& read);

    /// Those that no other model knows.
    std::vector<Setting> settings;
    /// The two or three that the window shows at first, as far as they are read. The others stand behind More.
    std::vector<std::string> main_settings;
    /// Where its default differs from the setting's own.
    Overrides defaults;
    /// For a setting that the user has not given, the most that its default may be on that problem.
    std::map<std::string, double (*)(const Problem&)> default_limits;
    /// What a curve starts with when this model is chosen in the window, where the defaults would start it badly.
    Overrides fresh_curve;
    /// Settings along whose rising values one solver reuses its work. Of two that are swept, the earlier counts.
    std::vector<std::string> shared_settings;
    /// Settings that take a list, of which the best is chosen. Each combination is tried, the last changing fastest.
    std::vector<std::string> tunes;
    /// Whether one solver tries all combinations, and the learner's estimates cover them all. If not, each has its own.
    bool one_solver_tunes = false;

    /// The metrics that its solver may set, beside the test and training errors.
    std::vector<const Quantity*> reports;
    /// The names of the arrays that its fits may carry.
    std::vector<std::string> arrays;
    /// For a model that can iterate, how a sentence calls it when it does.
    std::string when_trained;

    [[nodiscard]] bool reports_on(const Quantity& metric) const;
    [[nodiscard]] bool seeks_direction() const { return reports_on(metric::correlation()); }
};

/// For `Model::read`, if the learner's constructor does the reading.
template <typename ModelType>
std::shared_ptr<const Learner> read_as(const SettingReader& read) {
    return std::make_shared<const ModelType>(read);
}

/// The first is the default.
const std::vector<Model>& models();
/// Throws InputError.
const Model& model_named(std::string_view key);

}  // namespace descent
