// The study's curves: select, hide, rename, add, remove and vary.
#pragma once

#include <QListWidget>

#include "ui/controls/fields.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class CurveList : public QWidget {
public:
    CurveList(Document& document, Computation& computation);
    void refresh();
    /// The selected curve's warnings, for the owner to place where they move no control.
    [[nodiscard]] QWidget* warningBox() const { return warningBox_; }

private:
    void itemEdited(QListWidgetItem* item);
    void add(const std::string& model);
    void vary();

    Document& document_;
    Computation& computation_;
    QListWidget* list_;
    QToolButton* remove_;
    QToolButton* vary_;
    QLabel* trouble_;
    QToolButton* remedy_;
    QWidget* warningBox_ = new QWidget;
    std::string remedyKey_;
};

}  // namespace descent
