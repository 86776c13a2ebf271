// The main plot: draws the computation's results, and turns the cursor's moves into edits.
#pragma once

#include "ui/charts/figure_view.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class StudyPlot : public FigureView {
    Q_OBJECT
public:
    StudyPlot(Document& document, Computation& computation);

    /// Moves the cursor to that cell of the plan, and selects its curve and that run.
    void pick(int cell, int run);
    /// Moves the cursor by that many points of the selected curve. Returns false, and stays, if the curve ends before.
    bool step(int along, Document::Step undo = Document::Step::own);
    /// Moves the cursor to the first point of the selected curve.
    void rewind();

    /// Shows only the axes, on which a drag then sketches a guess. The sketch stays until the study is replaced.
    void conceal(bool on);
    [[nodiscard]] bool hasGuess() const { return !guesses_.empty(); }
    void clearGuess();

signals:
    void redrawn();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void redraw();
    void placeCursor();
    void moveTo(const Cell& cell, Document::Step undo);
    void dragTo(const Point& to, int curve);

    Document& document_;
    Computation& computation_;
    /// The figure that was drawn last. Its axes keep the next one steady while results arrive.
    Figure lastFigure_;
    std::shared_ptr<const Plan> lastPlan_;
    /// The last figure before the latest edit. Its curves stay in view until the new ones are finished.
    Figure previousPlanFigure_;
    bool concealed_ = false;
    std::map<std::size_t, std::vector<Point>> guesses_;  ///< By panel, with a NaN between strokes.
    std::optional<std::size_t> sketchedOn_;
};

}  // namespace descent
