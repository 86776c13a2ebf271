// One setting. Its control, its place in files, --set, help texts and cache keys all come from here.
#pragma once

#include "core/base/text/choice.hpp"
#include "core/base/text/value.hpp"

namespace descent {

struct Problem;

constexpr std::size_t longest_list = 32;

constexpr int most_rows_of_setting = 10000;

struct Range {
    double least = 0;
    double most = 0;
};

/// Saved results are keyed by the differences from the defaults, so a changed default needs a migration.
struct Setting {
    enum class Kind { flag, whole, real, choice, formula, text, path, names, rows };
    /// The window's section for the setting. The groups truth and advanced show only after a click on More, and file
    /// shows in the preview of the data.
    enum class Group { truth, file, data, curve, advanced };
    /// When a caption states the value of a setting that is read. A setting that is never stated must not change any
    /// fit.
    enum class Stated { if_changed, unless_zero, always, never };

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
    /// True if the words are keys of other settings, and stand for their values, as in refit_n = n.
    bool words_are_keys = false;
    /// Names and help texts for the window's list and for labels, where the words alone would say too little.
    std::vector<Choice> choices;
    /// What a curve's label says for a word, in place of "key = word".
    std::map<std::string, std::string> label_phrases;
    /// If true, a curve's label names the setting even if no other curve differs in it.
    bool always_in_label = false;
    Stated stated = Stated::if_changed;
    /// If set, any value but the default uses knowledge that a learner would not have. Plots and captions then show
    /// this sentence.
    std::string caveat;
    /// Whether it belongs to one kind of task, as `target` belongs to data. Other studies neither show nor save it.
    bool of_one_task = false;
    /// Whether it applies only to random samples. A study with the user's own samples still keeps the value, in case it
    /// returns to random ones.
    bool of_random_samples = false;
    /// If true, the setting shows only after a click on More, although the rest of its group always shows.
    bool rare = false;
    /// Where a sweep that is chosen in the window ends, if the whole usual range would take minutes.
    std::optional<double> quick_sweep_end;
    /// Other names that people try.
    std::vector<std::string> aliases;
    /// Optional: gives the symbol, if that depends on the problem.
    std::string (*symbol_for)(const Problem&) = nullptr;

    // setting_table.cpp fills the next four: the names and defaults of single models, the models that can tune this
    // setting, and the settings that a link may use.
    std::map<std::string, std::string> model_names;
    std::map<std::string, Value> model_defaults;
    std::vector<std::string> tuned_by;
    std::vector<std::string> linkable;

    [[nodiscard]] bool numeric() const { return kind == Kind::whole || kind == Kind::real; }
    /// Whether it is a setting of the model, and not of the problem.
    [[nodiscard]] bool of_curve() const { return group == Group::curve || group == Group::advanced; }
    /// Whether saved results are keyed by it. A file counts by its contents, and not by its path.
    [[nodiscard]] bool keyed() const { return kind != Kind::path && stated != Stated::never; }
    /// The value as labels and captions give it: a file without its folder, and of rows only their number.
    [[nodiscard]] Value shown(const Value& value) const;
    /// The same, but rows are given by their hash, so that different rows stay different.
    [[nodiscard]] Value identity_of(const Value& value) const;
    [[nodiscard]] const Value& default_for(const std::string& model) const;
    [[nodiscard]] std::string symbol_in(const Problem& problem) const;
    /// The name with the symbol, such as "Samples n". It is the model's own name for the setting, if it has one.
    [[nodiscard]] std::string title(const Problem& problem, const std::string& model) const;
    /// What it accepts, in words.
    [[nodiscard]] std::string rule() const;
    /// Whether that checked value is a formula in other settings.
    [[nodiscard]] bool is_link(const Value& value) const;
    /// A formula's result as a value of this setting: rounded if the setting is whole, and none if it is out of range.
    [[nodiscard]] std::optional<double> from_formula(double result) const;
    /// The value in its proper type; text is read as --set gives it. Throws InputError.
    [[nodiscard]] Value checked(const Value& value) const;
};

}  // namespace descent
