// The Play action, which moves the cursor along the sweep. Its speed also applies to the replay of training.
#pragma once

#include <QAction>
#include <QTimer>

#include "ui/inspector/inspector.hpp"
#include "ui/window/study_plot.hpp"

namespace descent {

class PlayAction : public QAction {
public:
    /// Adds the Play button and the choice of speed to the inspector.
    PlayAction(QObject* parent, Document& document, Computation& computation, StudyPlot& plot, Inspector& inspector);

private:
    void play(bool on);

    Document& document_;
    Computation& computation_;
    StudyPlot& plot_;
    QTimer timer_;
};

}  // namespace descent
