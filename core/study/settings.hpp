// The table of settings. Controls, files, --set, help texts and cache keys all come from it.
#pragma once

#include "core/models/options.hpp"
#include "core/study/value.hpp"

namespace descent {

constexpr std::size_t longest_list = 32;

struct Range {
    double least = 0;
    double most = 0;
};

struct Setting {
    enum class Kind { flag, whole, real, choice, formula };
    /// Where the window puts it.
    enum class Group { truth, data, curve, advanced };

    std::string key;
    std::string name;
    std::string symbol;
    std::string help;
    Kind kind;
    Group group;
    Value fallback;
    Range range;
    /// The part of the range that a slider covers, and that a new sweep starts with.
    Range usual;
    bool logarithmic = false;
    /// The choices, or the words that may stand in place of a number.
    std::vector<std::string> words;
    /// Whether the single-index network takes a list of values to choose from.
    bool tunable = false;
    std::optional<Value> single_index_fallback;
    /// Whether a fit with these options depends on it; null if every fit does.
    bool (*read_by)(const FitOptions&) = nullptr;
    void (*apply)(FitOptions&, const Value&) = nullptr;

    [[nodiscard]] bool numeric() const { return kind == Kind::whole || kind == Kind::real; }
    [[nodiscard]] bool is_read(const FitOptions& options) const { return read_by == nullptr || read_by(options); }
    [[nodiscard]] const Value& default_for(const std::string& model) const {
        return single_index_fallback && model == "single-index" ? *single_index_fallback : fallback;
    }
    /// The symbol, where its meaning depends on the other settings.
    [[nodiscard]] std::string symbol_in(const FitOptions& options) const;
    /// "Samples n".
    [[nodiscard]] std::string title(const FitOptions& options) const;
    /// What it accepts, in words.
    [[nodiscard]] std::string rule() const;
    /// The value in its proper type; text is read as --set gives it. Throws InputError.
    [[nodiscard]] Value checked(const Value& value) const;
};

const std::vector<Setting>& settings();
/// Throws InputError, with the nearest key.
const Setting& setting_named(const std::string& key);

/// Every setting with its value for one fit.
struct Resolved {
    std::vector<Value> values;  ///< In the table's order.
    FitOptions options;

    [[nodiscard]] const Value& operator[](const std::string& key) const;
    /// Puts the settings that the model does not read back to their defaults. Throws InputError for a value that
    /// only another model takes.
    void forget_unread();
    /// The settings that differ from their defaults, but for `except`. Equal texts mean equal fits.
    [[nodiscard]] std::string signature(const std::string& except = {}) const;
};

/// Later layers win.
Resolved resolve(std::initializer_list<const Overrides*> layers);

}  // namespace descent
