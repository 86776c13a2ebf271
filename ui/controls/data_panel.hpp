// The sidebar's panel for a task that reads a data file: the file's name, and a sentence on what the file holds.
#pragma once

#include <QLabel>
#include <QWidget>

#include "ui/controls/fields.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class DataPanel : public QWidget {
public:
    DataPanel(Document& document, Computation& computation);
    /// Does nothing if the selected curve's task reads no file.
    void refresh();

private:
    Document& document_;
    Computation& computation_;
    QLabel* file_ = plainLabel();
    QLabel* description_ = namedLabel("file.words");
    std::string path_;  ///< Of the file that is described.
};

}  // namespace descent
