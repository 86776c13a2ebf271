// File dialogs that start where the last one ended.
#pragma once

#include <QStringList>

class QWidget;

namespace descent {

/// Filters are written "PDF (*.pdf)"; a name without an ending gets the chosen filter's. Empty if cancelled.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters);
QString askWhatToOpen(QWidget* parent, const QString& title, const QString& filter);

}  // namespace descent
