// The value of every setting for one curve, including the settings that its model does not read.
#pragma once

#include "core/learning/models/model.hpp"
#include "core/spec/links.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {

/// This is for showing and editing. To be fitted, it must become a FitSpec.
class Resolved {
public:
    /// A later layer overrides an earlier one. All values must have passed `Setting::checked`.
    explicit Resolved(std::initializer_list<const Overrides*> layers);

    /// For a link, the number that it gives.
    [[nodiscard]] const Value& operator[](const Setting& setting) const;
    [[nodiscard]] const Value& operator[](std::string_view key) const { return (*this)[setting_named(key)]; }
    /// For a link, its formula; otherwise the same.
    [[nodiscard]] Value as_given(const Setting& setting) const;
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    /// For a setting whose value is one number.
    [[nodiscard]] double number(std::string_view key) const { return std::get<double>((*this)[key]); }
    [[nodiscard]] bool flag(std::string_view key) const { return std::get<bool>((*this)[key]); }
    /// Whether the fit depends on that setting, directly or through a link.
    [[nodiscard]] bool reads(const Setting& setting) const;
    [[nodiscard]] bool reads(std::string_view key) const { return reads(setting_named(key)); }
    [[nodiscard]] bool is_default(const Setting& setting) const;

    [[nodiscard]] const Model& model() const { return *model_; }
    /// For a setting that is a list, the learner has the first value.
    [[nodiscard]] const Learner& learner() const { return *learner_; }
    /// How many different fits are averaged. Members that would all be the same count as one.
    [[nodiscard]] int members() const { return learner_->draws_weights || problem_.subsample < 1 ? ensemble_ : 1; }
    /// Whether it is one fit to all n samples.
    [[nodiscard]] bool is_single_fit() const { return members() == 1 && problem_.subsample == 1; }
    /// The problem with the truth and n that the settings state, even if the model ignores them.
    [[nodiscard]] Problem stated_problem() const;
    [[nodiscard]] const Task& task() const { return *problem_.task; }
    /// The training set that the settings give; empty if the fit has random samples.
    [[nodiscard]] const NumberRows& own_samples() const { return problem_.samples; }
    /// Whether the task's targets come from a formula.
    [[nodiscard]] bool has_truth() const { return task().truth() != nullptr; }
    /// The formula that the settings state. It needs `has_truth()`.
    [[nodiscard]] TruthOptions stated_truth() const { return *stated_problem().task->truth(); }

    bool operator==(const Resolved& other) const { return changes_ == other.changes_ && links_ == other.links_; }

private:
    friend class FitSpec;
    class Reading;
    /// With these values in place of the model's defaults. If `own_n` is not 0, links take it for n.
    Resolved(std::initializer_list<const Overrides*> layers, const Overrides& defaults, int own_n);
    void follow_links(int own_n);

    const Model* model_;
    /// The values that differ from the model's defaults, in the table's order.
    std::vector<std::pair<const Setting*, Value>> changes_;
    std::vector<Link> links_;
    std::vector<bool> read_;
    std::string refusal_;
    std::shared_ptr<const Learner> learner_;
    Problem problem_;
    bool tunes_on_test_ = false;
    int ensemble_ = 1;
};

}  // namespace descent
