// Opens data files, and recomputes the study when they change on disk.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "ui/document/background_task.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/file_commands.hpp"

namespace descent {

class DataCommands : public QObject {
    Q_OBJECT

public:
    DataCommands(QWidget& window, Document& document, Computation& computation, FileCommands& files);

    /// The banner that offers to find a data file, while one is missing.
    [[nodiscard]] Banner* offer() const { return offer_; }

    void choose();
    /// Reads the files in the background, and then opens a study of them.
    void open(const QStringList& paths);
    /// Asks for a test set: one table, or inputs and their labels.
    void chooseTestSet();
    void testOn(const QStringList& paths);
    void showColumns();
    /// Points the study to the new location of its missing file.
    void found(const QString& path);
    /// Watches the study's files, and offers to find one that is missing.
    void followFiles();

signals:
    /// A data file may be about to be read, which the status bar should show.
    void reading();

private:
    QWidget& window_;
    Document& document_;
    Computation& computation_;
    FileCommands& files_;
    Banner* offer_;
    std::string missing_;
    BackgroundTask readTask_;
    QFileSystemWatcher watcher_;
    QTimer reloadTimer_;
    QTimer missingFileTimer_;  ///< Runs while a file is missing.
};

}  // namespace descent
