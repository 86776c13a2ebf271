// The commands that add fits, lines, marks, pins and text to a figure.
#pragma once

#include "ui/compose/mark_tool.hpp"
#include "ui/document/computation.hpp"

namespace descent {

/// The Figure menu, the plot's context menu and the sidebar all offer these commands.
class Composer : public QObject {
    Q_OBJECT
public:
    Composer(Document& document, Computation& computation, FigureView& plot, QLabel& description);

    /// Puts the inspected run under the plots, in the view that `fit` names, or takes it away if it is there.
    void toggleFit(ShownFit fit);
    /// Asks for a formula, and draws it on the panel at that position, or else on the first plot.
    void addFormula(const std::optional<QPointF>& position = {});
    void editFormula(int line);
    void choosePoints(const std::optional<QPointF>& position = {});
    void addPoints(const QString& path, const std::optional<QPointF>& position = {});
    void pin();
    void unpin();
    [[nodiscard]] FigureTextEditor& textEditor() const { return *textEditor_; }
    [[nodiscard]] MarkTool& marks() const { return *marks_; }

signals:
    void warned(const QString& text);
    void fitToggled(bool added);

private:
    [[nodiscard]] PlotAnchor anchorAt(const std::optional<QPointF>& position) const;
    [[nodiscard]] QRect editingPlace() const;
    void removeFit(const ChosenFit& chosen);
    void offerMenu(const QPointF& position);

    Document& document_;
    Computation& computation_;
    FigureView& plot_;
    FigureTextEditor* textEditor_;
    MarkTool* marks_;
};

}  // namespace descent
