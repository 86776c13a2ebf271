// The status bar's display of how far the computation is, and how long it will take.
#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "ui/document/computation.hpp"

namespace descent {

class ProgressLine : public QWidget {
public:
    explicit ProgressLine(Computation& computation);
    /// Starts polling for a data file that is being read, to show its progress. Polling stops when all work has ended.
    void watchReading() { watch_.start(100); }

private:
    void refresh();

    Computation& computation_;
    QProgressBar* bar_ = new QProgressBar;
    QLabel* text_ = new QLabel;
    QTimer watch_;
};

}  // namespace descent
