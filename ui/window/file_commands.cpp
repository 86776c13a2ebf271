#include "ui/window/file_commands.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>
#include <ranges>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "core/io/result_tables.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/file_lock.hpp"
#include "ui/document/file_types.hpp"
#include "ui/document/opening.hpp"
#include "ui/document/own_data.hpp"
#include "ui/export/export_dialog.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

/// Commits a number that was typed without Enter, by taking the focus from its box for a moment.
void commitTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

/// Returns the computed rows, with the gaps filled from the rows that the file came with. The file's rows may lack a
/// metric that the view asks for, or the study may be invalid at the moment, but saving must not lose them. They can be
/// matched because each row is keyed by its own settings.
Results resultsToSave(const Document& document, const Computation& computation) {
    Results results = computation.results();
    const auto& saved = document.savedRows();
    if (!saved) return results;
    try {
        if (!computation.current())
            results = Results(std::make_shared<const Plan>(make_plan(document.study(), INFINITY)));
    } catch (const InputError&) {
        if (!results.plan) return results;
    }
    results.fill_from(*saved, Results::Lacking::kept);
    return results;
}

/// Counts the rows of the study and of those below it that pass the test.
std::ptrdiff_t countRows(const Results& results, bool (*counts)(const std::optional<Row>&)) {
    std::ptrdiff_t count = 0;
    for (const Results* part : results.of_each_study()) count += std::ranges::count_if(part->rows, counts);
    return count;
}

/// Returns a sentence on what would be lost if `results` replaced those in the file. It is empty if nothing would be,
/// or if the new results have at least as many finished fits on the same data.
QString resultsAtRisk(const QString& path, const Study& recorded, const Results& results) {
    const StudyFile saved = load_study(path.toStdString());
    const QString name = QFileInfo(path).fileName();
    if (saved.outdated) return QObject::tr("%1 holds results from another version. Replacing it loses them.").arg(name);
    if (!saved.results) return {};
    std::ptrdiff_t held = 0;
    for (const auto& entry : saved.results->entries())
        held += std::ranges::count(std::views::values(entry.second), Status::ok, &Row::status);
    if (held > 0 && data_differs(saved.study, recorded))
        return QObject::tr(
                   "%1 holds results on other data, or on this data before it changed. Replacing it loses them.")
            .arg(name);
    const auto finished = countRows(results, [](const auto& row) { return row && row->status == Status::ok; });
    if (finished >= held) return {};
    return QObject::tr("%1 holds %2 finished fits. Replacing it leaves only %3.")
        .arg(name, QString::number(held), QString::number(finished));
}

}  // namespace

FileCommands::FileCommands(QWidget& window, Document& document, Computation& computation)
    : window_(window), document_(document), computation_(computation) {}

bool FileCommands::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Stopped&) {
        return false;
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
    const bool study =
        opened.endsWith(studyEnding, Qt::CaseInsensitive) || opened.endsWith(plainEnding, Qt::CaseInsensitive);
    return study ? QFileInfo(opened).absoluteFilePath() : QString();
}

bool FileCommands::mayDiscard() {
    commitTyping();
    emit aboutToDiscard();
    // If the study came from a file with results, any new result is worth asking about. Otherwise results are asked
    // about only if they took long to compute.
    const double seconds = computation_.unsavedSeconds();
    const bool results =
        (seconds > 0 && document_.savedRows() && !document_.path().isEmpty()) || seconds > secondsWorthAsking_;
    if (disposable_ || (!document_.modified() && !results)) return true;
    const auto answer = QMessageBox::question(
        &window_, tr("Unsaved changes"),
        document_.modified() ? tr("Save the changes to this study?") : tr("Save the results that have been computed?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::mayExport() {
    if (computation_.current()) return true;
    emit failed(computation_.error().isEmpty()
                    ? tr("There are no results to export yet.")
                    : tr("The study has an error, so it cannot be exported: %1").arg(computation_.error()));
    return false;
}

void FileCommands::startNew() {
    if (!mayDiscard()) return;
    StudyFile file{builtInPreset(firstPreset)};
    file.study.title.clear();
    file.study.description.clear();
    emit opening();
    document_.load(std::move(file));
}

void FileCommands::open() {
    const QString filter = tr("Studies, lessons and figures (*%1 *%2 *%3 *.png *.svg *.pdf *.html)")
                               .arg(studyEnding, lessonEnding, plainEnding);
    for (const QString& path : askWhatToOpen(&window_, tr("Open a study, a lesson or a figure"), filter))
        openPath(path);
}

void FileCommands::openPath(const QString& path) {
    if (looksLikeData(path.toStdString())) return emit dataChosen({path});
    attempt([&] {
        const bool preset = isPreset(path.toStdString());
        StudyFile file;
        try {
            file = openStudy(path.toStdString());
        } catch (const LessonGiven&) {
            return emit lessonChosen(path);
        }
        const bool asks = !preset && (document_.modified() || computation_.unsavedSeconds() > 0);
        if (!mayDiscard()) return;
        if (asks) file = openStudy(path.toStdString());  // The prompt may just have saved to this very file.
        const bool outdated = file.outdated;
        emit opening();
        document_.load(std::move(file), savePathFor(path));
        if (!preset) remember(path);
        if (outdated) emit failed(tr(outdatedNotice));
    });
}

void FileCommands::chooseStudyBelow() {
    const QString filter = tr("Studies and figures (*%1 *%2 *.png *.svg *.pdf *.html)").arg(studyEnding, plainEnding);
    for (const QString& path : askWhatToOpen(&window_, tr("A study for the next row"), filter)) addStudyBelow(path);
}

void FileCommands::addStudyBelow(const QString& path) {
    attempt([&] {
        const StudyFile file = openStudy(path.toStdString());
        document_.addBelow(file);
        if (file.outdated) emit failed(tr(outdatedNotice));
    });
}

bool FileCommands::restore(const QString& path) {
    StudyFile file;
    if (!attempt([&] { file = load_study(path.toStdString()); }) || !mayDiscard()) return false;
    emit opening();
    document_.load(std::move(file), {}, true);
    return true;
}

bool FileCommands::save() {
    return document_.path().isEmpty() ? saveAs() : saveTo(document_.path());
}

bool FileCommands::saveAs() {
    const QString path =
        askWhereToSave(&window_, tr("Save the study"), document_.path().isEmpty() ? "study" : document_.path(),
                       saveFilters(tr("Study"), studyEnding))
            .path;
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path) {
    auto answer = Replace::yes;
    const bool saved = attempt([&] {
        commitTyping();
        if (is_data_of(document_.study(), path.toStdString())) refuse_overwriting(path.toStdString());
        FileLock lock(path.toStdString());
        const bool own = same_file(path.toStdString(), document_.path().toStdString());
        const Results results = resultsToSave(document_, computation_);
        const Study recorded = with_data_recorded(document_.study(), path.toStdString(), results.plan.get());
        if (const auto onDisk = own ? lock.fingerprint() : std::nullopt) {
            const QString loss =
                *onDisk != document_.fingerprint() ? changedOnDisk(path) : resultsAtRisk(path, recorded, results);
            if (!loss.isEmpty()) answer = askToReplace(window_, loss);
        }
        if (answer != Replace::yes) return;

        document_.markSaved(path, lock.write(study_text(recorded, results)));
        computation_.markSaved();
        remember(path);
        emit succeeded(tr("Saved %1, with %2 of %3 distinct fits.")
                           .arg(QFileInfo(path).fileName())
                           .arg(countRows(results, [](const auto& row) { return row.has_value(); }))
                           .arg(countRows(results, [](const auto& /*row*/) { return true; })));
    });
    return answer == Replace::elsewhere ? saveAs() : saved && answer == Replace::yes;
}

void FileCommands::exportRuns() {
    if (!mayExport()) return;
    const SaveTarget target =
        askWhereToSave(&window_, tr("Export every run"), "runs", {"CSV (*.csv)", "CSV " + forExcel});
    if (!target.path.isEmpty()) exportRunsTo(target);
}

bool FileCommands::exportRunsTo(const SaveTarget& target) {
    const QString& path = target.path;
    if (!mayExport()) return false;
    return attempt([&] {
        writeTable(target, computation_.study(), runs_csv(computation_.study(), computation_.results()));
        const Progress& progress = computation_.progress();
        emit succeeded(
            tr("Saved %1, with %2 of %3 fits.").arg(QFileInfo(path).fileName()).arg(progress.done).arg(progress.total));
    });
}

void FileCommands::exportPng() {
    if (!mayExport()) return;
    const QString path = askWhereToSave(&window_, tr("Save the plot"), "figure", {"PNG (*.png)"}).path;
    if (path.isEmpty()) return;
    attempt([&] {
        writeFigure({exportedFigure(computation_), computation_.study(), computation_.results()}, path.toStdString());
        emit succeeded(tr("Saved %1.").arg(QFileInfo(path).fileName()));
    });
}

}  // namespace descent
