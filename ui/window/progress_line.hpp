// How far the computation is, and how long it will take.
#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QTimer>

#include "ui/document/computation.hpp"

namespace descent {

class ProgressLine : public QWidget {
public:
    explicit ProgressLine(Computation& computation);
    /// Looks out for a file being read, until all work has ended.
    void watchReading() { watch_.start(100); }

private:
    void refresh();

    Computation& computation_;
    QProgressBar* bar_;
    QLabel* text_;
    QTimer watch_;
};

}  // namespace descent
