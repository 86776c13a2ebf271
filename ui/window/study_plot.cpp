#include "ui/window/study_plot.hpp"

#include <QMouseEvent>

#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/views/controls/study_edits.hpp"
#include "ui/text.hpp"

namespace descent {

StudyPlot::StudyPlot(Document& document, Computation& computation) : document_(document), computation_(computation) {
    setObjectName("plot");
    setAccessibleName(tr("Plot"));
    setAccessibleDescription(
        tr("Left and Right move the cursor, Up and Down choose the run, and with Shift they pan."));
    connect(&computation, &Computation::updated, this, &StudyPlot::redraw);
    connect(&document, &Document::replaced, this, [this] {
        lastFigure_ = previousPlanFigure_ = {};
        guesses_.clear();
        sketchedOn_.reset();
        resetZoom();
    });
    connect(this, &FigureView::cursorMoved, this, &StudyPlot::dragTo);
    connect(this, &FigureView::cursorReleased, &document, &Document::endGesture);
    connect(this, &FigureView::runPicked, this, &StudyPlot::pick);
    connect(this, &FigureView::cursorStepped, this, [this](int along, int up) {
        const std::vector<Sweep>& sweeps = computation_.study().sweeps;
        if (sweeps.size() == 2) {
            step(along * static_cast<int>(sweeps[1].grid().size()) + up);
        } else if (along != 0) {
            step(along);
        } else {
            document_.select(document_.curve(), computation_.shownRun() + up);
        }
    });
    redraw();
}

void StudyPlot::redraw() {
    const Study& study = computation_.study();
    const Results& results = computation_.results();
    setStale(!computation_.error().isEmpty());
    if (results.plan != lastPlan_) previousPlanFigure_ = lastFigure_;
    lastPlan_ = results.plan;

    Figure figure = study_figure(study, results, computation_.theory(), computation_.fits());
    const bool finished = computation_.progress().done == computation_.progress().total;
    steady_axes(figure, lastFigure_, finished);
    if (!finished) keep_old_curves(figure, previousPlanFigure_);
    if (computation_.current()) lastFigure_ = figure;
    if (concealed_) figure = concealed(std::move(figure));
    add_guess(figure, guesses_, concealed_);
    setPage(study.view.page);
    setFigure(std::move(figure));
    placeCursor();
    emit redrawn();
}

void StudyPlot::conceal(bool on) {
    if (std::exchange(concealed_, on) == on) return;
    viewport()->setCursor(on ? Qt::CrossCursor : Qt::ArrowCursor);
    redraw();
}

void StudyPlot::clearGuess() {
    guesses_.clear();
    redraw();
}

void StudyPlot::mousePressEvent(QMouseEvent* event) {
    if (!concealed_ || event->button() != Qt::LeftButton) return FigureView::mousePressEvent(event);
    sketchedOn_ = panelAt(event->position());
    if (sketchedOn_) guesses_[*sketchedOn_].push_back({NAN, NAN});
    mouseMoveEvent(event);
}

void StudyPlot::mouseMoveEvent(QMouseEvent* event) {
    if (!sketchedOn_ || *sketchedOn_ >= figure().panels.size()) return FigureView::mouseMoveEvent(event);
    guesses_[*sketchedOn_].push_back(valueAt(*sketchedOn_, event->position()));
    redraw();
}

void StudyPlot::mouseReleaseEvent(QMouseEvent* event) {
    sketchedOn_.reset();
    FigureView::mouseReleaseEvent(event);
}

void StudyPlot::placeCursor() {
    const Study& study = computation_.study();
    const Cell* cell = computation_.cursorCell();
    if (cell == nullptr || study.sweeps.empty() || concealed_) return setSweepCursor(std::nullopt);
    const SweepView view(study, computation_.results(), computation_.theory());
    setSweepCursor(Point{view.x_of(*cell), cell->at[1]}, qt(point_words(study, *cell, 0)));
}

void StudyPlot::moveTo(const Cell& cell, Document::Step undo) {
    const Overrides point = point_of(computation_.study(), cell.at);
    document_.edit(tr("move cursor"), [&](Study& study) { study.cursor = point; }, undo);
}

void StudyPlot::pick(int cell, int run) {
    if (!computation_.current() || cell >= std::ssize(computation_.results().plan->cells)) return;
    const Cell picked = computation_.results().plan->cells[cell];
    document_.select(picked.curve, run);
    moveTo(picked, Document::Step::gesture);
}

bool StudyPlot::step(int along, Document::Step undo) {
    const Cell* cell = computation_.cursorCell();
    if (cell == nullptr) return false;
    const std::vector<Cell>& cells = computation_.results().plan->cells;
    const std::ptrdiff_t next = cell - cells.data() + along;
    if (next < 0 || next >= std::ssize(cells) || cells[next].curve != cell->curve) return false;
    moveTo(cells[next], undo);
    return true;
}

void StudyPlot::rewind() {
    if (const Cell* cell = computation_.cursorCell()) {
        moveTo(*std::ranges::find(computation_.results().plan->cells, cell->curve, &Cell::curve),
               Document::Step::gesture);
    }
}

void StudyPlot::dragTo(const Point& to, int curve) {
    if (!computation_.current()) return;
    if (curve >= 0) document_.select(curve, document_.run());
    const SweepView view(computation_.study(), computation_.results(), computation_.theory());
    const auto panel = std::ranges::find(figure().panels, true, &descent::Panel::follows_sweep);
    const Cell* nearest = panel != figure().panels.end() ? cell_near(view, *panel, document_.curve(), to) : nullptr;
    if (nearest == nullptr) return;
    const Cell closest = *nearest;
    document_.select(closest.curve, document_.run());
    moveTo(closest, Document::Step::gesture);
}

}  // namespace descent
