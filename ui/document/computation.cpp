#include "ui/document/computation.hpp"

#include <algorithm>

#include "core/report/summary.hpp"
#include "core/study/placed_samples.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr int quickPollMs = 4;
constexpr int steadyPollMs = 25;
constexpr int reportEveryMs = 90;

}  // namespace

Computation::Computation(Document& document, Runner& runner)
    : document_(document), runner_(runner), study_(document.study()) {
    poller_.setTimerType(Qt::PreciseTimer);
    connect(&poller_, &QTimer::timeout, this, &Computation::poll);
    connect(&document, &Document::changed, this, &Computation::follow);
    // A file that is opened may hold results for the very study that is being computed. A restart takes them up.
    connect(&document, &Document::replaced, this, [this] {
        markSaved();
        if (document_.savedRows()) restart();
    });
    sinceReport_.start();
    restart();
}

void Computation::follow() {
    if (!document_.study().same_plan(requested_)) return restart();
    requested_ = document_.study();
    if (!current()) return;
    const bool sameTheory = same_theory(study_, requested_);
    study_ = requested_;
    if (!sameTheory) refreshTheory();
    refreshFits();
    emit updated();
}

void Computation::restart() {
    requested_ = document_.study();
    job_.reset();
    job_ = runner_.start(requested_, {.saved = {document_.savedRows()}, .known_only = paused_});
    planning_ = true;
    sinceFit_.start();
    poller_.start(quickPollMs);
}

void Computation::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused && !complete()) restart();
    emit updated();
}

void Computation::poll() {
    bool urgent = false;
    try {
        Results fresh;
        const bool news = job_->collect(planning_ ? fresh : results_);
        if (planning_ && !news) return;
        const std::size_t computed = planning_ ? 0 : progress_.computed;
        progress_ = job_->progress();
        if (progress_.computed > computed) unsavedSeconds_ += 1e-3 * static_cast<double>(1 + sinceFit_.restart());
        if (std::exchange(planning_, false)) {
            results_ = std::move(fresh);
            study_ = requested_;
            error_.clear();
            firstRows_ = true;
            sinceReport_.restart();
            refreshTheory();
            refreshFits();
            emit planned();
        }
        unreported_ = unreported_ || news;
        urgent = progress_.finished || (firstRows_ && progress_.done > 0 && sinceReport_.elapsed() >= 2 * quickPollMs);
    } catch (const std::exception& error) {
        error_ = qt(error.what());
        planning_ = false;
        progress_.finished = urgent = true;
    }
    if (progress_.finished) {
        poller_.stop();
        job_.reset();
        // Samples that were placed by hand stay with the run, and so with the random weights, that they were placed on.
        if (complete() && own_sample_count(study_, document_.curve()) == 0)
            typicalRun_ = typical_run(results_).value_or(typicalRun_);
    }
    // Large studies take longer to draw, and are drawn less often.
    const qint64 interval = reportEveryMs + static_cast<qint64>(progress_.total) / 100;
    if (!urgent && !(unreported_ && sinceReport_.elapsed() >= interval)) return;
    if (std::exchange(firstRows_, false) && job_) poller_.start(steadyPollMs);
    unreported_ = false;
    sinceReport_.restart();
    emit updated();
}

void Computation::refreshTheory() {
    theoryTask_.start([this, study = study_, plan = results_.plan](const std::stop_token& stop,
                                                                   const BackgroundTask::Deliver& deliver) {
        const auto publish = [&](const Theory& theory) {
            deliver([this, theory] {
                theory_ = theory;
                unreported_ = true;
                // During a job, the theory is drawn with the next rows. A predicted curve gets a redraw of its own,
                // because it is ready long before the fits.
                const auto comesBeforeFits = [](const OverlayCurve& curve) {
                    return curve.overlay->as<Height>()->spare_points != nullptr;
                };
                if (!job_ || std::ranges::any_of(theory.overlay_curves, comesBeforeFits)) emit updated();
            });
        };
        publish(study_theory(study, plan, stop, publish));
    });
}

void Computation::refreshFits() {
    std::vector<std::string> wanted;
    for (const ChosenFit& fit : chosen_fits(study_, results_)) wanted.push_back(fit.key);
    for (std::size_t k = 0; k < results_.below.size(); ++k) {
        for (const ChosenFit& fit : chosen_fits(study_.below[k], results_.below[k])) wanted.push_back(fit.key);
    }
    if (std::exchange(wantedFits_, wanted) == wanted) return;
    fitsTask_.start([this, study = study_, plan = results_.plan, known = fits_](
                        const std::stop_token& stop, const BackgroundTask::Deliver& deliver) {
        deliver([this, fits = fit_panels(study, Results(plan), known, stop)] {
            fits_ = fits;
            emit updated();
        });
    });
}

int Computation::shownRun() const {
    return std::min(document_.run().value_or(typicalRun_), study_.runs - 1);
}

const Cell* Computation::cursorCell() const {
    if (!results_.plan || !current()) return nullptr;
    ShownFit here;
    for (const Sweep& sweep : study_.sweeps) here.at[sweep.over] = number_or_zero(document_.value(sweep.over));
    const auto cells = results_.plan->cells_of(document_.curve());
    return cell_of(study_, {cells.begin(), cells.end()}, here);
}

}  // namespace descent
