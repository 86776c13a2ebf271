// Every finished run, in a table that can be sorted and copied.
#pragma once

#include <QTableView>

#include "ui/document/computation.hpp"

namespace descent {

class RunTable : public QTableView {
    Q_OBJECT
public:
    explicit RunTable(Computation& computation);

signals:
    void runPicked(int cell, int run);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Rows;
    void refresh();
    /// Copies the selected rows, or all if none is selected, with a header and at full precision.
    void copy() const;

    Computation& computation_;
    Rows* rows_;
    QTimer refreshTimer_;
};

}  // namespace descent
