#include "ui/window/data_commands.hpp"

#include <QFileInfo>

#include "core/io/data_records.hpp"
#include "core/tasks/data/data_files.hpp"
#include "core/tasks/data/data_task.hpp"
#include "ui/controls/data_preview.hpp"
#include "ui/document/own_data.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

const QString dataFilter =
    QObject::tr("Data (*.csv *.tsv *.txt *.dat *.data *.arff *.xlsx *.xlsm *.libsvm *.svm *.npy *.npz *.gz *-ubyte)");

bool learnsFromFile(const Document& document) {
    return files_of(document.study().resolved(document.curve()).task()) != nullptr;
}

}  // namespace

DataCommands::DataCommands(QWidget& window, Document& document, Computation& computation, FileCommands& files)
    : window_(window), document_(document), computation_(computation), files_(files), offer_(new Banner("missing")) {
    connect(&files, &FileCommands::dataChosen, this, &DataCommands::open);
    connect(&document, &Document::changed, this, &DataCommands::followFiles);
    // A program that saves a file may write it several times, or replace it. So the reload waits until the file has
    // been quiet for a moment.
    reloadTimer_.setSingleShot(true);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { reloadTimer_.start(300); });
    // A missing file cannot be watched, so it is polled for. Some editors remove a file for a moment while they save
    // it.
    connect(&missingFileTimer_, &QTimer::timeout, this, [this] {
        if (QFileInfo::exists(qt(missing_)) && !reloadTimer_.isActive()) reloadTimer_.start(300);
    });
    connect(&reloadTimer_, &QTimer::timeout, this, [this] {
        followFiles();
        computation_.restart();
        emit reading();
    });
}

void DataCommands::choose() {
    const QStringList paths = askWhatToOpen(&window_, tr("Open a table, or inputs and their labels"), dataFilter, true);
    if (!paths.isEmpty()) open(paths);
}

void DataCommands::open(const QStringList& paths) {
    if (paths.size() == 1 && !missing_.empty() && QFileInfo(paths[0]).fileName() == qt(file_name_of(missing_)))
        return found(paths[0]);
    std::vector<std::string> given;
    for (const QString& path : paths) given.push_back(path.toStdString());
    readTask_.start([this, given](const std::stop_token& /*stop*/, const BackgroundTask::Deliver& deliver) {
        try {
            const Study study = studyOfData(given);
            const DataOptions options = files_of(study.resolved(0).task())->request().options;
            const bool images = table_from(options.data, options.text)->image.height > 0;
            deliver([this, study, images] {
                if (!files_.mayDiscard()) return;
                emit files_.opening();
                document_.load({study});
                if (!images) showColumns();
            });
        } catch (const std::exception& error) {
            deliver([this, reason = qt(error.what())] { emit files_.failed(reason); });
        }
    });
    emit reading();
}

void DataCommands::chooseTestSet() {
    if (!learnsFromFile(document_))
        return emit files_.failed(tr("A test set needs training data. Drop a table on the window first."));
    const QStringList paths =
        askWhatToOpen(&window_, tr("Open a test table, or test inputs and their labels"), dataFilter, true);
    if (!paths.isEmpty()) testOn(paths);
}

void DataCommands::testOn(const QStringList& paths) {
    std::vector<std::string> given;
    for (const QString& path : paths) given.push_back(QFileInfo(path).absoluteFilePath().toStdString());
    readTask_.start([this, given](const std::stop_token& /*stop*/, const BackgroundTask::Deliver& deliver) {
        try {
            deliver([this, files = inputsAndLabels(given)] {
                document_.edit(tr("change test set"),
                               [&](Study& study) { set_test_files(study, files.inputs, files.labels); });
            });
        } catch (const std::exception& error) {
            deliver([this, reason = qt(error.what())] { emit files_.failed(reason); });
        }
    });
    emit reading();
}

void DataCommands::showColumns() {
    if (!learnsFromFile(document_))
        return emit files_.failed(tr("This study has no data file. Drop a table on the window to see its columns."));
    auto* preview = window_.findChild<DataPreview*>();
    (preview != nullptr ? preview : new DataPreview(document_, &window_))->show();
}

void DataCommands::found(const QString& path) {
    document_.edit(tr("find data"), [&](Study& study) {
        relocate_data(study, missing_, QFileInfo(path).absoluteFilePath().toStdString());
    });
}

void DataCommands::followFiles() {
    QStringList present;
    missing_.clear();
    for (const std::string& path : data_files_of(document_.study())) {
        if (QFileInfo::exists(qt(path))) {
            present += qt(path);
        } else if (missing_.empty()) {
            missing_ = path;
        }
    }
    if (watcher_.files() != present) {
        if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
        if (!present.isEmpty()) watcher_.addPaths(present);
    }
    missing_.empty() ? missingFileTimer_.stop() : missingFileTimer_.start(500);
    if (missing_.empty()) return offer_->hide();
    offer_->offer(tr("%1 is not where this study expects it.").arg(qt(file_name_of(missing_))), tr("Find it…"), [this] {
        const QStringList paths =
            askWhatToOpen(&window_, tr("Where is %1?").arg(qt(file_name_of(missing_))), dataFilter);
        paths.isEmpty() ? followFiles() : found(paths[0]);
    });
}

}  // namespace descent
