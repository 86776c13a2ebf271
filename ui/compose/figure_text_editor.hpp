// Edits a figure's text in place: title, description, axis labels, legend entries and marks.
#pragma once

#include <QLabel>

#include "ui/charts/figure_view.hpp"
#include "ui/document/document.hpp"

namespace descent {

class FigureTextEditor : public QObject {
public:
    /// From then on, a double click on any text of the plot, or on the description, opens an edit box.
    FigureTextEditor(Document& document, FigureView& plot, QLabel& description);

    /// Opens an edit box at `over` for the text that belongs to `owner`. Returns false if the study has no such text.
    /// For a curve, `shown` is its name as the legend shows it.
    bool edit(const Owner& owner, const QRect& over, const std::string& shown = {});
    void editTitle();
    void editDescription();
    /// Returns the editable text at that position of the plot, or null.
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
