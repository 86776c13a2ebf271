// How far the computation is, and how long it will take.
#pragma once

#include <QLabel>
#include <QProgressBar>

#include "ui/document/computation.hpp"

namespace descent {

class ProgressLine : public QWidget {
public:
    explicit ProgressLine(Computation& computation);

private:
    void refresh();

    Computation& computation_;
    QProgressBar* bar_;
    QLabel* text_;
    QLabel* note_;
};

}  // namespace descent
