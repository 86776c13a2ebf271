// The progress of a long export.
#pragma once

#include <QString>
#include <functional>

#include "ui/document/background_task.hpp"

class QWidget;

namespace descent {

/// Shows a bar for the share that the work reports. Throws Stopped if the user cancels.
void withProgress(QWidget* parent, const QString& text, const std::function<void(const ReportProgress&)>& work);

}  // namespace descent
