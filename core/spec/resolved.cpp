#include "core/spec/resolved.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/learning/losses/loss.hpp"

namespace descent {

/// Hands out values, and notes which were asked for.
class Resolved::Reading : public SettingReader::Source {
public:
    explicit Reading(const Resolved& values) : values_(values) {}

    const Value& given(std::string_view key) override {
        const Setting& setting = setting_named(key);
        const Value& value = values_[setting];
        const std::string& model = values_.model().key;
        read[setting_index(setting)] = true;
        const auto* list = std::get_if<std::vector<double>>(&value);
        has_choices = has_choices || (list != nullptr && list->size() > 1);
        if (list != nullptr && std::ranges::count(setting.tuned_by, model) == 0)
            refuse(fmt::format("{} may be a list only for {}, not for {}", key, listed(setting.tuned_by), model));
        return value;
    }

    [[nodiscard]] const Value& fallback(std::string_view key) const override {
        return setting_named(key).default_for(values_.model().key);
    }

    void refuse(const std::string& reason) override {
        if (refusal.empty()) refusal = reason;
    }

    std::vector<bool> read = std::vector<bool>(settings().size());
    bool has_choices = false;  ///< Whether a setting that was read lists several values.
    std::string refusal;

private:
    const Resolved& values_;
};

Resolved::Resolved(std::initializer_list<const Overrides*> layers) : Resolved(layers, {}, 0) {
    Overrides lowered;
    for (const auto& entry : model_->default_limits) {
        const std::string& key = entry.first;
        const auto gives_it = [&](const Overrides* layer) { return layer->contains(key); };
        if (std::ranges::any_of(layers, gives_it) || !problem_.task->ready()) continue;
        if (const double limit = entry.second(problem_); limit < number(key)) lowered[key] = limit;
    }
    const int own_n = links_.empty() ? 0 : own_samples().size();
    if (!lowered.empty() || own_n > 0) *this = Resolved(layers, lowered, own_n);
}

Resolved::Resolved(std::initializer_list<const Overrides*> layers, const Overrides& defaults, int own_n)
    : model_(&models().front()) {
    std::vector<const Value*> given(settings().size());
    for (const auto& [key, value] : defaults) given[setting_index(setting_named(key))] = &value;
    for (const Overrides* layer : layers) {
        for (const auto& [key, value] : *layer) given[setting_index(setting_named(key))] = &value;
        if (const auto model = layer->find("model"); model != layer->end())
            model_ = &model_named(value_text(model->second));
    }
    for (std::size_t k = 0; k < given.size(); ++k) {
        const Setting& setting = settings()[k];
        if (given[k] != nullptr && *given[k] != setting.default_for(model_->key))
            changes_.emplace_back(&setting, *given[k]);
    }
    if (std::ranges::any_of(changes_, [](const auto& change) { return change.first->is_link(change.second); }))
        follow_links(own_n);
    Reading reading(*this);
    reading.refuse(refusal_);
    reading.given("model");
    const SettingReader read(reading);
    learner_ = model_->read(read);
    const bool tunes = learner_->reads_tuning || reading.has_choices;
    tunes_on_test_ = read.when(tunes).word("tune_on") == "test";
    problem_ = read_problem(read, {.truth = !learner_->own_truth,
                                   .sample_size = learner_->reads_sample_size,
                                   .plain_classes = learner_->loss->needs_classes,
                                   .validation = tunes && !tunes_on_test_,
                                   .subsample = learner_->trains_on_samples,
                                   .own_samples = learner_->takes_own_samples()});
    ensemble_ = read.whole("ensemble");
    for (const Link& link : links_) {
        if (!reading.read[setting_index(setting_named("d"))] && link.uses("d"))
            reading.refuse(fmt::format(
                "{} = {} cannot use d, because this task fixes the number of inputs: write that number in place of d",
                link.setting->key, link.formula));
    }
    read_ = std::move(reading.read);
    refusal_ = std::move(reading.refusal);
}

void Resolved::follow_links(int own_n) {
    std::vector<Value> values;
    for (const Setting& setting : settings()) values.push_back((*this)[setting]);
    if (own_n > 0) values[setting_index(setting_named("n"))] = 1.0 * own_n;
    WorkedLinks worked = work_out_links(values);
    links_ = std::move(worked.links);
    refusal_ = std::move(worked.refusal);
    for (auto& [setting, value] : changes_) value = values[setting_index(*setting)];
    std::erase_if(changes_,
                  [&](const auto& change) { return change.second == change.first->default_for(model_->key); });
}

Value Resolved::as_given(const Setting& setting) const {
    const auto link = std::ranges::find(links_, &setting, &Link::setting);
    return link != links_.end() ? link->formula : (*this)[setting];
}

bool Resolved::reads(const Setting& setting) const {
    if (read_[setting_index(setting)]) return true;
    // A link stands after those that it uses, so one pass from the end finds all sources.
    std::vector<const Setting*> needed;
    std::for_each(links_.rbegin(), links_.rend(), [&](const Link& link) {
        if (read_[setting_index(*link.setting)] || std::ranges::count(needed, link.setting) > 0)
            needed.insert(needed.end(), link.sources.begin(), link.sources.end());
    });
    return std::ranges::count(needed, &setting) > 0;
}

const Value& Resolved::operator[](const Setting& setting) const {
    for (const auto& [changed, value] : changes_) {
        if (changed == &setting) return value;
    }
    return setting.default_for(model_->key);
}

bool Resolved::is_default(const Setting& setting) const {
    return as_given(setting) == setting.default_for(model_->key);
}

Problem Resolved::stated_problem() const {
    Reading reading(*this);
    return read_problem(SettingReader(reading), {.plain_classes = problem_.plain_classes,
                                                 .validation = problem_.validates,
                                                 .subsample = learner_->trains_on_samples,
                                                 .own_samples = learner_->takes_own_samples()});
}

}  // namespace descent
