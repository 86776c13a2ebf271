// Opens the files that are dropped on the main window, or that the operating system passes to it.
#include <QDragEnterEvent>
#include <QFileOpenEvent>
#include <QMimeData>
#include <QUrl>

#include "ui/document/own_data.hpp"
#include "ui/window/main_window.hpp"

namespace descent {
namespace {

/// Accepts a dragged file, always as a copy. With Shift held, the file manager proposes a move, and would delete the
/// file if that were accepted.
bool acceptAsCopy(QDropEvent& event) {
    event.setDropAction(Qt::CopyAction);
    event.setAccepted(event.dropAction() == Qt::CopyAction && event.mimeData()->urls().value(0).isLocalFile());
    return event.isAccepted();
}

}  // namespace

// macOS passes a file that was double-clicked as an event, and not as an argument.
bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::FileOpen) return false;
    openSoon({static_cast<QFileOpenEvent*>(event)->file()});
    return true;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    acceptAsCopy(*event);
}

void MainWindow::dragMoveEvent(QDragMoveEvent* event) {
    acceptAsCopy(*event);
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (!acceptAsCopy(*event)) return;
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls()) paths += url.toLocalFile();
    openSoon(paths);
}

// The files are opened from the event loop, because a prompt during the drop would block the program that they came
// from.
void MainWindow::openSoon(const QStringList& paths) {
    const auto open = [this, paths] {
        paths.size() > 1 && looksLikeData(paths[0].toStdString()) ? data_.open(paths) : files_.openPath(paths.value(0));
    };
    QMetaObject::invokeMethod(this, open, Qt::QueuedConnection);
}

}  // namespace descent
