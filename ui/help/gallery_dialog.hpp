// The gallery: every preset and lesson as a picture with a sentence, grouped by the question that it answers.
#pragma once

#include <QAbstractButton>
#include <QDialog>
#include <QGridLayout>
#include <QScrollArea>

#include "ui/controls/fields.hpp"
#include "ui/document/catalogue.hpp"

namespace descent {

class GalleryDialog : public QDialog {
public:
    GalleryDialog(QWidget* parent, const std::function<void(const GalleryEntry&)>& chosen);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { arrange(); }

private:
    struct Section {
        std::string question;
        QLabel* heading;
        /// Each card, with the text in which the search looks for it.
        std::vector<std::pair<QAbstractButton*, QString>> cards;
    };

    void arrange();

    QLineEdit* search_ = new QLineEdit;
    QLabel* nothing_ = plainLabel(tr("No preset or lesson matches your search."));
    QScrollArea* area_ = scrolling(new QWidget);
    QGridLayout* grid_ = nullptr;
    std::vector<Section> sections_;
    QAbstractButton* first_ = nullptr;  ///< The first card that matches the search, which Enter opens.
};

}  // namespace descent
