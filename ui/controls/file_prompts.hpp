// File dialogs, which start in the folder where the last one ended, and the prompt before a file is replaced.
#pragma once

#include <QStringList>
#include <string>

class QWidget;

namespace descent {

struct Study;

struct SaveTarget {
    QString path;    ///< Empty if the user cancelled.
    QString filter;  ///< The name filter that was chosen.
};

/// The last words of the name filter for CSV with a byte order mark, which Excel on Windows needs to read UTF-8.
inline const QString forExcel = "for Excel, with a byte order mark (*.csv)";

/// Asks for a file to write. Filters are written like "PDF (*.pdf)". A name without an ending gets that of the chosen
/// filter. A name with the ending of another kind of file is refused, and the dialog opens again.
SaveTarget askWhereToSave(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
                          int chosenFilter = 0);
/// Writes the CSV. Throws FileError, or InputError if the target is one of the study's data files.
void writeTable(const SaveTarget& target, const Study& study, const std::string& csv);

enum class Replace { yes, elsewhere, no };
/// Asks whether to replace a file or to save elsewhere. `loss` is a sentence on what replacing it would lose.
Replace askToReplace(QWidget& window, const QString& loss);
/// Returns the `loss` for a file that another program has changed.
QString changedOnDisk(const QString& path);

/// Returns the chosen files: none if the user cancels, and at most one unless `several`. "All files" is added to the
/// filter.
QStringList askWhatToOpen(QWidget* parent, const QString& title, const QString& filter, bool several = false);

}  // namespace descent
