// The inspector: refits the run under the cursor in the background, and shows the view of it that the open tab names.
#pragma once

#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include "core/views/inspector/run_view.hpp"
#include "ui/charts/figure_view.hpp"
#include "ui/controls/fields.hpp"
#include "ui/inspector/replay_bar.hpp"
#include "ui/inspector/run_table.hpp"
#include "ui/inspector/sample_editor.hpp"

namespace descent {

class Inspector : public QWidget {
    Q_OBJECT
public:
    Inspector(Document& document, Computation& computation);

    /// Adds a widget at the end of the row of tabs.
    void addControl(QWidget* control) { controls_->addWidget(control); }
    /// Sets the speed at which training is replayed, as a multiple of the usual speed.
    void setSpeed(double speed) { replayBar_->setSpeed(speed); }
    [[nodiscard]] const InspectorView& tab() const;

    /// Opens the tab of the inspector view with that key, such as "spectrum".
    void openTab(const std::string& key);
    [[nodiscard]] FigureView& view() const { return *view_; }
    /// The line that says which run is shown, such as "NTK, p = 100, run 0".
    [[nodiscard]] QString subject() const { return subject_->text(); }
    /// Whether the open tab shows a figure that can be exported.
    [[nodiscard]] bool hasFigure() const;
    /// The view and the step that are on show, for a fit that is put on the figure. Its other fields are empty.
    [[nodiscard]] ShownFit shownView() const;
    [[nodiscard]] bool replays() const { return !current_.frames.empty(); }
    [[nodiscard]] bool busy() const { return refitTask_.busy(); }

signals:
    void runPicked(int cell, int run);
    /// A refit has been drawn.
    void shown();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }
    void resizeEvent(QResizeEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// While the user places samples by hand, the inspector fits them at once, before the study is computed again.
    struct SamplePreview {
        bool active = false;                ///< The last refit is such a preview.
        std::optional<NumberRows> waiting;  ///< Newer samples, which are fitted when that refit ends.
        RunView before;  ///< The view before the last edit of the samples, for as long as nothing else has changed.
    };

    void offerTab(int place, bool offered);
    void offerTabs(const PlannedFit& unit);
    void nameSubject(const Cell& cell);
    void refresh();
    /// Starts the refit and returns true, unless it is the one that was last asked for. `along` names any other fits
    /// that it shows.
    bool refit(const RunRequest& request, const std::string& along = {});
    void cancelRefit();
    /// Shows the fit to the samples that the user is placing, without waiting for the study's computation.
    void preview(const NumberRows& samples);
    void arrangeHeader();
    void offerHint();
    void showRun(const RunView& run);
    void showFrame();

    Document& document_;
    Computation& computation_;
    QTabBar* tabs_ = new QTabBar;
    QLabel* subject_;
    QLabel* hint_;
    QSpinBox* run_ = new QSpinBox;
    QStackedWidget* pages_ = new QStackedWidget;
    FigureView* view_ = new FigureView;
    SampleEditor* editor_;
    RunTable* table_;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    ReplayBar* replayBar_;
    QBoxLayout* header_ = nullptr;
    QBoxLayout* controls_ = nullptr;
    QBoxLayout* subjectRow_ = nullptr;
    bool newStudy_ = false;
    RunView current_;
    /// The refit that was last asked for, and its key, which keeps it from being started again.
    std::optional<RunRequest> request_;
    std::string requestKey_;
    SamplePreview preview_;
    QTimer staleTimer_;
    BackgroundTask refitTask_;
};

}  // namespace descent
