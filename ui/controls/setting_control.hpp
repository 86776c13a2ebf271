// The control for one row of the settings table: a tick box, a list, or a slider with a number box.
#pragma once

#include <QCheckBox>
#include <QSlider>

#include "core/views/controls/setting_controls.hpp"
#include "core/views/controls/study_edits.hpp"
#include "ui/controls/fields.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SettingControl : public QWidget {
public:
    /// `offer` is an entry of `all_setting_offers()`.
    SettingControl(Document& document, const SettingOffer& offer);
    /// Shows the document's value. `offer` is this setting's entry in `study_controls()`.
    void display(const SettingOffer& offer);

private:
    void addNumber(const QString& name, const QString& help);
    [[nodiscard]] SliderScale scale() const { return {setting_, range_, document_.study().sweeps_over(setting_.key)}; }
    /// Moves the value up (+1) or down (−1). A swept setting moves to the next value at which the curve is computed.
    void stepBy(int direction);
    void showValue();

    Document& document_;
    const Setting& setting_;
    Range range_;  ///< Of the slider.
    /// For `SettingOffer::slider_end`: the value that the study was opened with, or the last one that was typed beyond
    /// the slider's end.
    std::optional<double> start_;
    QLabel* label_ = nullptr;
    QCheckBox* tick_ = nullptr;
    ChoiceBox* choice_ = nullptr;
    QSlider* slider_ = nullptr;
    Field* field_ = nullptr;
};

}  // namespace descent
