// Opening data, and keeping up with what becomes of its files.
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

    /// Shown while a file is missing.
    [[nodiscard]] Banner* offer() const { return offer_; }

    void choose();
    /// Reads them in the background, and then starts a study of them.
    void open(const QStringList& paths);
    void showColumns();
    /// The study's missing file is here now.
    void found(const QString& path);
    /// Watches the study's files, and offers to find one that is missing.
    void followFiles();

signals:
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
