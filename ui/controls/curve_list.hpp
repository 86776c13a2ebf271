// The list of the study's curves, in which the user can select, hide, rename, add, remove and vary them.
#pragma once

#include <QListWidget>

#include "ui/controls/fields.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class CurveList : public QWidget {
public:
    CurveList(Document& document, Computation& computation);
    void refresh();
    /// The selected curve's warnings. The owner places them where their appearing does not shift other controls.
    [[nodiscard]] QWidget* warningBox() const { return warningBox_; }

private:
    void itemEdited(QListWidgetItem* item);
    void add(const std::string& model);
    /// Opens the dialog that turns the selected curve into one curve for each value of a setting.
    void vary();

    Document& document_;
    Computation& computation_;
    QListWidget* list_ = new QListWidget;
    QToolButton* remove_;
    QToolButton* vary_;
    QLabel* warning_ = namedLabel("curves.trouble", QPalette::BrightText);
    QToolButton* remedy_;
    QWidget* warningBox_ = new QWidget;
    std::string remedyKey_;  ///< The flag that `remedy_` turns on; empty if no warning has a remedy.
};

}  // namespace descent
