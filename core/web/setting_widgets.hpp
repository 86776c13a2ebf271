// The controls for a study's settings on a web page. `study_controls` decides which there are, as it does in the
// window.
#pragma once

#include "core/views/controls/task_chooser.hpp"
#include "core/web/page_contents.hpp"
#include "core/web/widgets.hpp"

namespace descent {

/// One object serves one step, for as long as that is on show.
class SettingWidgets {
public:
    /// `edit` applies a change to the state's study.
    using Edit = std::function<void(const std::function<void(Study&)>& change)>;

    SettingWidgets(const PageStep& step, StepState& state, Edit edit)
        : step_(step), state_(state), edit_(std::move(edit)) {}

    /// `plan` is null if the study has none. `verdict` goes under the pad for the truth.
    void add_to(Widgets& widgets, const Plan* plan, const std::string& verdict);

private:
    void set(const std::string& key, const Value& value) const;
    void add_truth(Widgets& widgets, const std::string& verdict);
    void add_setting(Widgets& widgets, const SettingOffer& offer);
    void add_number(Widgets& widgets, const Widgets::Common& common, const SettingOffer& offer);
    void add_curves(Widgets& widgets);
    void add_overlays(Widgets& widgets, const Plan& plan);

    const PageStep& step_;
    StepState& state_;
    Edit edit_;
    TaskChooser tasks_;
    bool more_ = false;
    /// Settings that have been changed. Their controls stay, so that none vanishes when it is set back.
    std::set<const Setting*> kept_;
};

}  // namespace descent
