// The manual, which is built into the program, with a list of its pages.
#pragma once

#include <QDialog>

namespace descent {

class Manual : public QDialog {
public:
    /// `page` is the name of a file in docs/, such as "tutorial.md".
    Manual(QWidget* parent, const QString& page);
};

}  // namespace descent
