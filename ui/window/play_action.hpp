// Play: moves the cursor along the sweep, at a chosen speed that a replay of training shares.
#pragma once

#include <QAction>
#include <QTimer>

#include "ui/inspector/inspector.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {

class PlayAction : public QAction {
public:
    /// Puts its button and its speed into the inspector.
    PlayAction(QObject* parent, Document& document, Computation& computation, StudyPlot& plot, Inspector& inspector);

private:
    void play(bool on);

    Document& document_;
    Computation& computation_;
    StudyPlot& plot_;
    QTimer timer_;
    /// The median run is another at each point, so the one at the start is held, and the samples stay.
    std::optional<int> heldRun_;
};

}  // namespace descent
