// The control for one row of the settings table: a tick box, a list, or a slider with a number box.
#pragma once

#include <QCheckBox>
#include <QSlider>

#include "ui/controls/fields.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SettingControl : public QWidget {
public:
    SettingControl(Document& document, const Setting& setting);
    [[nodiscard]] const Setting& setting() const { return setting_; }
    void refresh();

private:
    void addNumber(const QString& name, const QString& help);
    [[nodiscard]] double valueAt(int position) const;
    [[nodiscard]] int positionOf(double value) const;
    /// For a swept setting, the values that the selected curve is computed at, and the one that the cursor stands on.
    [[nodiscard]] std::pair<std::vector<double>, std::ptrdiff_t> cursorStops() const;
    void stepBy(int direction);

    Document& document_;
    const Setting& setting_;
    Range span_;
    /// The value that the study was opened with, or the largest one typed beyond the slider since.
    std::optional<double> anchor_;
    QLabel* label_ = nullptr;
    QCheckBox* tick_ = nullptr;
    ChoiceBox* choice_ = nullptr;
    QSlider* slider_ = nullptr;
    Field* field_ = nullptr;
};

}  // namespace descent
