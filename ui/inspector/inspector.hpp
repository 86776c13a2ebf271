// The run under the cursor, refitted in the background and shown from the side that the open tab asks for.
#pragma once

#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include "core/views/inspector/run_view.hpp"
#include "ui/charts/figure_view.hpp"
#include "ui/controls/fields.hpp"
#include "ui/inspector/run_table.hpp"

namespace descent {

class Inspector : public QWidget {
    Q_OBJECT
public:
    Inspector(Document& document, Computation& computation);

    /// At the end of the row of tabs.
    void addControl(QWidget* control);
    /// Of a replay; 1 is the usual one.
    void setSpeed(double speed);
    [[nodiscard]] const InspectorView& tab() const;

    /// By its key in a lesson.
    void openTab(const std::string& key);
    [[nodiscard]] FigureView& view() const { return *view_; }
    /// Which run is shown, in words.
    [[nodiscard]] QString subject() const { return subject_->text(); }
    /// Whether the open tab shows a figure that can be exported.
    [[nodiscard]] bool hasFigure() const;
    [[nodiscard]] bool busy() const { return refitTask_.busy(); }

signals:
    void runPicked(int cell, int run);
    /// A refit has been drawn.
    void shown();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void offerTab(int place, bool offered);
    void offerTabs(const PlannedFit& unit);
    void nameSubject(const Cell& cell);
    void refresh();
    void refit(const RunRequest& request);
    void showRun(const RunView& run);
    void showFrame();

    Document& document_;
    Computation& computation_;
    QTabBar* tabs_;
    QLabel* subject_;
    QSpinBox* run_;
    QStackedWidget* pages_;
    FigureView* view_;
    RunTable* table_;
    QPlainTextEdit* text_;
    QSlider* scrubber_;
    QToolButton* replay_;
    QWidget* replayBar_;  ///< Holds those two.
    QHBoxLayout* top_;
    QTimer replayTimer_;
    /// The median of the last results stands in while new ones arrive, so that the samples stay.
    int shownRun_ = 0;
    bool newStudy_ = false;
    RunView current_;
    std::string requested_;
    QTimer staleTimer_;
    BackgroundTask refitTask_;
};

}  // namespace descent
