#include "core/spec/setting_table.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/learning/models/model.hpp"
#include "core/learning/models/model_settings.hpp"

namespace descent {
namespace {

std::vector<Setting> gather_settings() {
    std::vector<Setting> rows = problem_settings();
    rows.push_back(part_choice({.key = "model", .name = "Model", .help = "What is fitted to the data."},
                               as_choices<Model>(models())));
    for (Setting& setting : shared_model_settings()) rows.push_back(std::move(setting));
    for (const Model& model : models()) rows.insert(rows.end(), model.settings.begin(), model.settings.end());
    rows.push_back(tuning_choice());
    std::vector<std::string> numeric;
    for (const Setting& setting : rows) {
        if (setting.numeric()) numeric.push_back(setting.key);
    }
    for (Setting& setting : rows) {
        if (setting.numeric()) setting.linkable = numeric;
        for (const Model& model : models()) {
            if (model.setting_names.contains(setting.key))
                setting.model_names[model.key] = model.setting_names.at(setting.key);
            if (model.defaults.contains(setting.key))
                setting.model_defaults[model.key] = model.defaults.at(setting.key);
            if (std::ranges::count(model.tunes, setting.key) > 0) setting.tuned_by.push_back(model.key);
        }
    }
    return rows;
}

[[noreturn]] void refuse_key(std::string_view key) {
    std::vector<std::string> keys;
    std::string_view meant = key;
    for (const Setting& setting : settings()) {
        keys.push_back(setting.key);
        const bool other_name = key == setting.symbol || lower_case(key) == lower_case(setting.name) ||
                                std::ranges::count(setting.aliases, key) > 0;
        if (!key.empty() && other_name) meant = setting.key;
    }
    throw InputError("unknown setting " + in_quotes(key) + "." + did_you_mean(meant, keys));
}

}  // namespace

const std::vector<Setting>& settings() {
    static const std::vector<Setting> table = gather_settings();
    return table;
}

std::size_t setting_index(const Setting& setting) {
    return static_cast<std::size_t>(&setting - settings().data());
}

const Setting& setting_named(std::string_view key) {
    static const auto by_key = [] {
        std::unordered_map<std::string_view, const Setting*> index;
        for (const Setting& setting : settings()) index.emplace(setting.key, &setting);
        return index;
    }();
    const auto found = by_key.find(key);
    if (found == by_key.end()) refuse_key(key);
    return *found->second;
}

}  // namespace descent
