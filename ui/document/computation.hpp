// Keeps the results in step with the document. It polls the runner's job, and never computes or waits itself.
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

    /// The study that the results belong to. It is older than the document's study while an edit is still being
    /// planned, and while the document's study cannot be computed.
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const Theory& theory() const { return theory_; }
    /// The panels of the single fits that are shown under the plots, as far as they have been computed.
    [[nodiscard]] const FitPanels& fits() const { return fits_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    /// Why the document's study cannot be computed; empty if it can.
    [[nodiscard]] const QString& error() const { return error_; }
    /// Whether the results are those of the document's study.
    [[nodiscard]] bool current() const { return error_.isEmpty() && !planning_; }
    [[nodiscard]] bool running() const { return job_ != nullptr; }
    [[nodiscard]] bool complete() const { return current() && progress_.done == progress_.total; }

    /// The time spent on computing fits since the study was opened or last saved.
    [[nodiscard]] double unsavedSeconds() const { return unsavedSeconds_; }
    void markSaved() { unsavedSeconds_ = 0; }

    [[nodiscard]] bool paused() const { return paused_; }
    /// Pausing stops the job, so the cores are free at once. Finished fits are kept, and resuming goes on from them.
    void setPaused(bool paused);

    /// Starts a new job for the document's study. Edits do this by themselves; call it when something outside the study
    /// has changed, such as a data file.
    void restart();

    /// The selected curve's cell nearest to the cursor; null if it has none.
    [[nodiscard]] const Cell* cursorCell() const;
    /// The run that the user has chosen, or else the typical one. It does not depend on the cursor. While new results
    /// arrive, the earlier typical run stays, so that the samples on show do not change.
    [[nodiscard]] int shownRun() const;

signals:
    /// The results, the theory or the progress have changed. Changes are batched into a few signals a second.
    void updated();
    /// A new job has been planned, so the results belong to the document's study again.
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
    int typicalRun_ = 0;
    Theory theory_;
    Progress progress_;
    QString error_;
    /// The job has started, but has not delivered its plan yet.
    bool planning_ = false;
    bool paused_ = false;
    /// Something has arrived since `updated` was last emitted.
    bool unreported_ = false;
    /// No rows of this job have been reported yet. The first ones are polled for quickly, and reported at once.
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
