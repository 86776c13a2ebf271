#include "core/study/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/text/spelling.hpp"

namespace descent {
namespace {

using Details = std::vector<std::string>;

std::vector<Resolved> resolved_curves(const Study& study) {
    std::vector<Resolved> all;
    for (std::size_t k = 0; k < study.curves.size(); ++k) all.push_back(study.resolved(k));
    return all;
}

std::string words_among(const std::vector<Resolved>& all, const Resolved& own, const Setting& setting) {
    if (setting.key == "model") return own.model().name;
    std::vector<Value> others;
    for (const Resolved& other : all) others.push_back(other.as_given(setting));
    return setting_words(setting, own.as_given(setting), own.stated_problem(), others);
}

/// The model's name, and the settings that set the curve apart.
Details details_of(const Study& study, const std::vector<Resolved>& all, const Resolved& own) {
    const Overrides model = {{"model", own.model().key}};
    const Resolved shared({&study.settings, &model});
    Details out = {own.model().name};
    for (const Setting& setting : settings()) {
        if (setting.key == "model" || setting.stated == Setting::Stated::never || !own.reads(setting) ||
            study.sweeps_over(setting.key))
            continue;
        // A setting is named if another curve of the same model differs in it, so that a family reads d = 10, d = 20.
        const Value value = own.as_given(setting);
        const auto differs = [&](const Resolved& other) {
            return &other.model() == &own.model() && other.as_given(setting) != value;
        };
        const bool changed = value != shared.as_given(setting);
        if (changed || setting.always_in_label || std::ranges::any_of(all, differs))
            out.push_back(words_among(all, own, setting));
    }
    return out;
}

void add_distinct_label(std::vector<std::string>& labels, const std::string& plain) {
    std::string label = plain;
    for (int copy = 2; std::ranges::count(labels, label) > 0; ++copy) label = fmt::format("{} ({})", plain, copy);
    labels.push_back(label);
}

bool has_setting(const Resolved& values, const Setting& setting) {
    return setting.key == "model" || values.reads(setting);
}

/// Removes from a label that the user typed the part that the row's title already has.
std::string without_part(const std::string& label, const std::string& part) {
    std::string padded = ", " + label + ", ";
    const std::size_t at = padded.find(", " + part + ", ");
    if (at == std::string::npos || label == part) return label;
    padded.erase(at, part.size() + 2);
    return padded.substr(2, padded.size() - 4);
}

class FacetMaker {
public:
    explicit FacetMaker(const Study& study) : study_(study), all_(resolved_curves(study)) {
        for (const Resolved& own : all_) details_.push_back(details_of(study, all_, own));
    }

    /// In the order in which they first come.
    [[nodiscard]] std::vector<Value> values_of(const Setting& setting) const {
        std::vector<Value> values;
        for (const Resolved& own : all_) {
            if (has_setting(own, setting) && std::ranges::count(values, own.as_given(setting)) == 0)
                values.push_back(own.as_given(setting));
        }
        return values;
    }

    /// The row for one value, which some curve must have. A curve that does not read the setting appears in every row.
    [[nodiscard]] Facet row(const Setting& setting, const Value& value) const {
        Facet out{.subject = setting.key + " = " + value_text(setting.shown(value))};
        for (int k = 0; k < std::ssize(all_); ++k) {
            if (has_setting(all_[k], setting) && all_[k].as_given(setting) != value) continue;
            out.curves.push_back(k);
            if (has_setting(all_[k], setting)) out.title = words_among(all_, all_[k], setting);
        }
        const std::string own_words = out.title;
        const auto in_whole_row = [&](const std::string& detail) {
            return detail == own_words ||
                   std::ranges::all_of(out.curves, [&](int k) { return std::ranges::count(details_[k], detail) > 0; });
        };
        const bool typed = std::ranges::none_of(out.curves, [&](int k) { return study_.curves[k].label.empty(); });
        for (const std::string& detail : details_[out.curves.front()]) {
            const auto has_it = [&](const Details& own) { return std::ranges::count(own, detail) > 0; };
            if (!typed && detail != own_words && in_whole_row(detail) && !std::ranges::all_of(details_, has_it))
                out.title += ", " + detail;
        }
        for (const int k : out.curves) {
            Details left = details_[k];
            std::erase_if(left, in_whole_row);
            const std::string& given = study_.curves[k].label;
            add_distinct_label(out.labels, !given.empty() ? without_part(given, own_words)
                                           : left.empty() ? details_[k].front()
                                                          : joined(left, ", "));
        }
        return out;
    }

private:
    const Study& study_;
    std::vector<Resolved> all_;
    std::vector<Details> details_;
};

}  // namespace

std::string setting_words(const Setting& setting, const Value& value, const Problem& problem,
                          const std::vector<Value>& others) {
    const auto phrase = setting.label_phrases.find(value_text(value));
    if (phrase != setting.label_phrases.end()) return phrase->second;
    const auto choice = std::ranges::find(setting.choices, value_text(value), &Choice::key);
    if (choice != setting.choices.end()) return choice->name;
    if (setting.kind == Setting::Kind::flag) return (std::get<bool>(value) ? "" : "no ") + lower_case(setting.name);
    const bool short_symbol = (setting.numeric() || setting.kind == Setting::Kind::formula) && !setting.symbol.empty();
    return (short_symbol ? setting.symbol_in(problem) : setting.key) + " = " + brief_text(setting.shown(value), others);
}

std::vector<std::string> Study::labels() const {
    const std::vector<Resolved> all = resolved_curves(*this);
    const bool one_model =
        std::ranges::all_of(all, [&](const Resolved& own) { return &own.model() == &all[0].model(); });
    std::vector<std::string> out;
    for (std::size_t k = 0; k < curves.size(); ++k) {
        Details details = curves[k].label.empty() ? details_of(*this, all, all[k]) : Details{curves[k].label};
        if (one_model && all.size() > 2 && details.size() > 1) details.erase(details.begin());
        add_distinct_label(out, joined(details, ", "));
    }
    return out;
}

std::vector<Facet> facets_of(const Study& study) {
    std::vector<Facet> rows;
    if (!study.view.facet.empty() && !study.sweeps_over(study.view.facet)) {
        const FacetMaker maker(study);
        const Setting& setting = setting_named(study.view.facet);
        for (const Value& value : maker.values_of(setting)) rows.push_back(maker.row(setting, value));
        for (const auto& [key, value] : study.view.extra_rows) {
            if (!rows.empty() && !study.sweeps_over(key) &&
                std::ranges::count(maker.values_of(setting_named(key)), value) > 0)
                rows.push_back(maker.row(setting_named(key), value));
        }
    }
    if (!rows.empty()) return rows;
    Facet all{.curves = std::vector<int>(study.curves.size()), .labels = study.labels()};
    std::iota(all.curves.begin(), all.curves.end(), 0);
    return {all};
}

std::string label_in_figure(const Study& study, int curve, const std::string& shown) {
    std::vector<std::string> own;
    for (const Facet& row : facets_of(study)) {
        const auto place = std::ranges::find(row.curves, curve);
        if (place != row.curves.end()) own.push_back(row.labels[place - row.curves.begin()]);
    }
    const auto like = std::ranges::find_if(own, [&](const std::string& label) { return shown.starts_with(label); });
    return like == own.end() ? own.front() : *like;
}

void rename_in_figure(Study& study, const std::string& before, const std::string& after) {
    const std::vector<std::string> whole = study.labels();
    for (const Facet& row : facets_of(study)) {
        for (std::size_t k = 0; k < row.curves.size(); ++k) {
            if (row.labels[k] != before) continue;
            std::string label = ", " + whole[row.curves[k]] + ", ";
            const std::size_t at = label.find(", " + before + ", ");
            if (at != std::string::npos) label.replace(at + 2, before.size(), after);
            study.curves[row.curves[k]].label =
                after.empty() || at == std::string::npos ? after : label.substr(2, label.size() - 4);
        }
    }
}

std::vector<const Setting*> facet_choices(const Study& study) {
    const FacetMaker maker(study);
    std::vector<const Setting*> out;
    for (const Setting& setting : settings()) {
        if (setting.stated != Setting::Stated::never && !study.sweeps_over(setting.key) &&
            maker.values_of(setting).size() > 1)
            out.insert(setting.key == "model" ? out.begin() : out.end(), &setting);
    }
    return out;
}

}  // namespace descent
