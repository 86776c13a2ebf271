// File dialogs that start where the last one ended.
#pragma once

#include <QStringList>
#include <string>

class QWidget;

namespace descent {

struct Study;

struct SaveTarget {
    QString path;    ///< Empty if the user cancelled.
    QString filter;  ///< The one that was chosen.
};

/// The end of a filter for CSV that Excel on Windows reads as UTF-8.
inline const QString forExcel = "for Excel, with a byte order mark (*.csv)";

/// Filters are written "PDF (*.pdf)"; a name without an ending gets the chosen filter's, and one with another program's
/// ending is asked for again.
SaveTarget askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters);
/// Throws FileError, and InputError if the target is the study's data.
void writeTable(const SaveTarget& target, const Study& study, const std::string& csv);

enum class Replace { yes, elsewhere, no };
/// `loss` says what replacing the file would lose.
Replace askToReplace(QWidget& window, const QString& loss);
/// That sentence for a file that another program has changed.
QString changedOnDisk(const QString& path);

/// Returns the chosen files: none if the user cancels, and at most one unless `several`. "All files" is added to the
/// filter.
QStringList askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several = false);

}  // namespace descent
