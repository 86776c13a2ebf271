// Keeps results in step with the document. It pulls from the current job, and never solves, waits or joins.
#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "core/plot/panels/shown_fits.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/runner.hpp"
#include "ui/document/background_task.hpp"
#include "ui/document/document.hpp"

namespace descent {

class Computation : public QObject {
    Q_OBJECT
public:
    Computation(Document& document, Runner& runner);

    /// The study that the results belong to. It trails the document while an edit is being planned, or is wrong.
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const Theory& theory() const { return theory_; }
    /// Those of the fits under the plots that have arrived.
    [[nodiscard]] const FitPanels& fits() const { return fits_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    /// Why the document's study cannot be computed; empty if it can.
    [[nodiscard]] const QString& error() const { return error_; }
    /// Whether the results are those of the document's study.
    [[nodiscard]] bool current() const { return error_.isEmpty() && !planning_; }
    [[nodiscard]] bool running() const { return job_ != nullptr; }
    [[nodiscard]] bool complete() const { return current() && progress_.done == progress_.total; }

    /// How long fits have been computed since the study was opened or saved.
    [[nodiscard]] double unsavedSeconds() const { return unsavedSeconds_; }
    void markSaved() { unsavedSeconds_ = 0; }

    [[nodiscard]] bool paused() const { return paused_; }
    /// Pausing drops the job, so the cores are free at once; finished fits stay, and resuming goes on from them.
    void setPaused(bool paused);

    /// Also for when something outside the study has changed, such as its data.
    void restart();

    /// The selected curve's cell nearest to the cursor; null if it has none.
    [[nodiscard]] const Cell* cursorCell() const;
    /// The chosen run, or else the median one of that cell; none while that is not known.
    [[nodiscard]] std::optional<int> cursorRun() const;

signals:
    /// Gathered, so that a stream of rows costs a few redraws a second.
    void updated();
    /// The results now belong to the document's study.
    void planned();

private:
    void follow();
    void poll();
    void refreshTheory();
    void refreshFits();

    Document& document_;
    Runner& runner_;
    std::unique_ptr<Job> job_;
    Study study_;
    Study requested_;
    Results results_;
    Theory theory_;
    Progress progress_;
    QString error_;
    bool planning_ = false;
    bool paused_ = false;
    bool unreported_ = false;
    bool firstRows_ = false;
    QTimer poller_;
    QElapsedTimer sinceReport_;
    QElapsedTimer sinceFit_;
    double unsavedSeconds_ = 0;
    BackgroundTask theoryTask_;
    FitPanels fits_;
    std::vector<std::string> wantedFits_;
    BackgroundTask fitsTask_;
};

}  // namespace descent
