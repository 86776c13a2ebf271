// The manual, which is built into the program, with a list of its pages.
#pragma once

#include <QDialog>

namespace descent {

class Manual : public QDialog {
public:
    /// The page goes by its file's name in docs.
    Manual(QWidget* parent, const QString& page);
};

}  // namespace descent
