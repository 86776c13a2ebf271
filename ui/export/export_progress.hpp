// A progress dialog for a long export.
#pragma once

#include <QString>
#include <functional>

#include "ui/document/background_task.hpp"

class QWidget;

namespace descent {

/// Runs the work on this thread, and shows the progress that it reports. If the user cancels, the work's next report
/// throws Stopped.
void withProgress(QWidget* parent, const QString& text, const std::function<void(const ReportProgress&)>& work);

}  // namespace descent
