// The button that takes a study from samples placed by hand back to random ones.
#pragma once

#include <QToolButton>

#include "ui/document/document.hpp"

namespace descent {

/// It shows only while the selected curve has samples of its own.
QToolButton* randomSamplesButton(Document& document, const QString& objectName);

}  // namespace descent
