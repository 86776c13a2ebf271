// Where the views stand: the plot over the inspector, or one of them or the drawing pad alone.
#pragma once

#include <QActionGroup>
#include <QSplitter>

#include "ui/inspector/inspector.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {

class ViewArea : public QWidget {
    Q_OBJECT

public:
    ViewArea(Document& document, Computation& computation);

    [[nodiscard]] StudyPlot& plot() const { return *plot_; }
    [[nodiscard]] Inspector& inspector() const { return *inspector_; }
    [[nodiscard]] QSplitter& splitter() const { return *splitter_; }
    /// The words under the plot.
    [[nodiscard]] QLabel& description() const { return *description_; }

    /// Views go by their keys in large_views(), and an empty key stands for none.
    [[nodiscard]] QAction* enlargeAction(const std::string& view) const;
    [[nodiscard]] std::string large() const;
    void enlarge(const std::string& view);
    /// Whether the inspector stands under the plot.
    void showInspector(bool on);
    /// Leaves only the plot's axes, until it is undone and the stage is set again.
    void conceal(bool on);
    /// If the splitter or another view has hidden it.
    void revealPlot();
    /// Beside the one that enlarges the plot.
    QToolButton* addCornerButton(const QString& name, QAction* action);

signals:
    void largeChanged();

private:
    void arrange();

    QActionGroup* enlargeActions_;
    StudyPlot* plot_;
    QLabel* description_;
    Inspector* inspector_;
    QSplitter* splitter_;
    QHBoxLayout* corner_;
    QWidget* pad_ = nullptr;
    bool inspecting_ = true;
};

}  // namespace descent
