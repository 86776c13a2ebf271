// Edits the figure's words where they stand: title, description, axis labels, legend entries and marks.
#pragma once

#include <QLabel>

#include "ui/charts/figure_view.hpp"
#include "ui/document/document.hpp"

namespace descent {

class FigureTextEditor : public QObject {
public:
    /// A double click on the plot's words, or on the description, opens them.
    FigureTextEditor(Document& document, FigureView& plot, QLabel& description);

    /// Returns whether the study has such words.
    bool edit(const Owner& owner, const QRect& over, const std::string& shown = {});
    void editTitle();
    void editDescription();
    /// Those of the plot that can be edited; null if none are there.
    [[nodiscard]] const Words* wordsAt(const QPointF& position) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] bool editable(const Owner& owner) const;

    Document& document_;
    FigureView& plot_;
    QLabel& description_;
};

}  // namespace descent
