// What stands in place of the ground truth when a study is on data: the file, and what it holds.
#pragma once

#include <QLabel>
#include <QWidget>

#include "ui/document/computation.hpp"

namespace descent {

class DataPanel : public QWidget {
public:
    DataPanel(Document& document, Computation& computation);
    void refresh();

private:
    Document& document_;
    Computation& computation_;
    QLabel* file_;
    QLabel* words_;
};

}  // namespace descent
