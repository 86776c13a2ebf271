// Arranges the views: the plot above or beside the inspector, or the plot, the inspector or the drawing pad alone.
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
    /// The label under the plot that shows the study's description.
    [[nodiscard]] QLabel& description() const { return *description_; }

    /// Returns the checkable action that lets a view fill the window. Here and below, a view is named by its key in
    /// large_views, such as "plot".
    [[nodiscard]] QAction* enlargeAction(const std::string& view) const;
    /// The view that fills the window; empty if none does.
    [[nodiscard]] std::string large() const;
    /// An empty key returns to the usual arrangement.
    void enlarge(const std::string& view);
    /// Shows or hides the inspector under the plot.
    void showInspector(bool on);
    /// Puts the plot and the inspector beside each other, at equal widths.
    void setSideBySide(bool on);
    /// Hides the inspector and all of the plot but its axes, for a guess. Turning it off brings back the curves, but
    /// the caller must arrange the views again.
    void conceal(bool on);
    /// Makes the plot visible, if the splitter has collapsed it or another view fills the window.
    void revealPlot();
    /// Gives the plot more of the height, since it now has fits under it.
    void makeRoomForFits();
    /// Adds a button in the plot's top right corner, beside the one that enlarges the plot.
    QToolButton* addCornerButton(const QString& name, QAction* action);

signals:
    void largeChanged();

private:
    void arrange();
    void orient();

    QActionGroup* enlargeActions_ = new QActionGroup(this);
    StudyPlot* plot_;
    QLabel* description_ = namedLabel("description");
    Inspector* inspector_;
    QSplitter* splitter_ = new QSplitter(Qt::Vertical);
    QHBoxLayout* corner_ = new QHBoxLayout;
    QWidget* pad_ = nullptr;
    bool inspecting_ = true;
    bool sideBySide_ = false;
    bool fitIsSquare_ = false;
};

}  // namespace descent
