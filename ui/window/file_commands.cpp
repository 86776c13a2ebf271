#include "ui/window/file_commands.hpp"

#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

#include "core/figure/tables.hpp"
#include "core/numerics/errors.hpp"
#include "core/study/files.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/file_prompts.hpp"
#include "ui/text.hpp"

namespace descent {

FileCommands::FileCommands(QWidget& window, Document& document, Computation& computation)
    : window_(window), document_(document), computation_(computation) {}

bool FileCommands::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::runtime_error& error) {
        emit failed(qt(error.what()));
        return false;
    }
}

QStringList FileCommands::recentFiles() {
    return QSettings().value("recent").toStringList();
}

void FileCommands::remember(const QString& path) {
    QStringList recent = recentFiles();
    recent.prepend(QFileInfo(path).absoluteFilePath());
    recent.removeDuplicates();
    QSettings().setValue("recent", recent.mid(0, 10));
}

QString FileCommands::savePathFor(const QString& opened) {
    return opened.endsWith(".json", Qt::CaseInsensitive) ? QFileInfo(opened).absoluteFilePath() : QString();
}

bool FileCommands::mayDiscard() {
    if (!document_.modified()) return true;
    const auto answer =
        QMessageBox::question(&window_, tr("Unsaved changes"), tr("Save the changes to this study?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::maySwitch() {
    return document_.path().isEmpty() || mayDiscard();
}

void FileCommands::open() {
    const QString path =
        askWhatToOpen(&window_, tr("Open a study or a figure"), tr("Studies and figures (*.json *.png *.svg *.pdf)"));
    if (!path.isEmpty()) openPath(path);
}

void FileCommands::openPath(const QString& path) {
    attempt([&] {
        const bool preset = isPreset(path.toStdString());
        StudyFile file = openStudy(path.toStdString());
        const bool asks = document_.modified() && !preset;
        if (!(preset ? maySwitch() : mayDiscard())) return;
        if (asks) file = openStudy(path.toStdString());  // The prompt may just have saved to this very file.
        const bool outdated = file.outdated;
        emit opening();
        document_.load(std::move(file), savePathFor(path));
        if (!preset) remember(path);
        if (outdated) emit failed(tr(outdatedNotice));
    });
}

void FileCommands::restore(const QString& path) {
    attempt([&] {
        StudyFile file = load_study(path.toStdString());
        emit opening();
        document_.load(std::move(file), {}, true);
    });
    QFile::remove(path);
}

bool FileCommands::save() {
    return document_.path().isEmpty() ? saveAs() : saveTo(document_.path());
}

bool FileCommands::saveAs() {
    const QString path =
        askWhereToSave(&window_, tr("Save the study"), document_.path().isEmpty() ? "study" : document_.path(),
                       {tr("Study (*.json)")});
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path) {
    return attempt([&] {
        // Rows are keyed by their own settings, so those of the last study that worked are safe to keep too.
        write_file(path.toStdString(), study_text(document_.study(), computation_.results()));
        document_.markSaved(path);
        remember(path);
        emit succeeded(tr("Saved %1, with %2 of %3 fits.")
                           .arg(QFileInfo(path).fileName())
                           .arg(computation_.progress().done)
                           .arg(computation_.progress().total));
    });
}

void FileCommands::exportRuns() {
    const QString path = askWhereToSave(&window_, tr("Export every run"), "runs", {"CSV (*.csv)"});
    if (!path.isEmpty()) exportRunsTo(path);
}

bool FileCommands::exportRunsTo(const QString& path) {
    return attempt([&] {
        if (!computation_.results().plan) throw InputError("there are no results to export");
        write_file(path.toStdString(), runs_csv(computation_.study(), computation_.results()));
        const Progress& progress = computation_.progress();
        emit succeeded(
            tr("Saved %1, with %2 of %3 fits.").arg(QFileInfo(path).fileName()).arg(progress.done).arg(progress.total));
    });
}

void FileCommands::exportPng() {
    const QString path = askWhereToSave(&window_, tr("Save the plot"), "figure", {"PNG (*.png)"});
    if (path.isEmpty()) return;
    attempt([&] {
        writeFigure({exportedFigure(computation_), computation_.study(), computation_.results()}, path.toStdString());
        emit succeeded(tr("Saved %1.").arg(QFileInfo(path).fileName()));
    });
}

}  // namespace descent
