// The progress of a long export.
#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace descent {

/// Shows a bar for the share that the work reports. Throws Stopped if the user cancels.
void withProgress(QWidget* parent, const QString& text,
                  const std::function<void(const std::function<void(double)>&)>& work);

}  // namespace descent
