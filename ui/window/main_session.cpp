// What the main window keeps from one start to the next: its layout, and the work that a crash left.
#include <QApplication>
#include <QCloseEvent>
#include <QScreen>
#include <QSettings>

#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/main_window.hpp"

namespace descent {

void MainWindow::restoreSession() {
    recovery_.emplace(document_, computation_);
    connect(&lessons_.draft(), &LessonDraft::changed, &*recovery_, [this] {
        const LessonDraft& draft = lessons_.draft();
        recovery_->keepLesson(draft.modified() ? std::optional(draft.lesson()) : std::nullopt);
    });
    qApp->installEventFilter(this);
    QSettings stored;
    if (!restoreGeometry(stored.value("geometry").toByteArray()) &&
        screen()->availableGeometry().height() < height() + 40) {
        setWindowState(Qt::WindowMaximized);  // The title bar needs room too.
    }
    splitter_->restoreState(stored.value("across").toByteArray());
    if (views_->splitter().orientation() == Qt::Vertical)
        views_->splitter().restoreState(stored.value("down").toByteArray());
    const bool inLesson = session_.running();
    if (!inLesson) views_->revealPlot();
    if (!inLesson) action("inspector")->setChecked(stored.value("inspector", true).toBool());
    if (const QString left = Recovery::abandoned(); !left.isEmpty()) {
        offer_->offer(
            tr("Descent Lab did not close properly last time. Its last state was kept."), tr("Restore it"),
            [this, left] {
                if (files_.restore(left) && lessons_.restore(Recovery::lessonBeside(left))) Recovery::remove(left);
            },
            [left] { Recovery::remove(left); });
    } else if (!stored.value("greeted").toBool() && !inLesson) {
        offer_->offer(tr("New here? A short lesson explains this curve step by step."), tr("Start the lesson"),
                      [this] { action("lesson." + qt(lessonOnFirstPreset))->trigger(); });
    }
    stored.setValue("greeted", true);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool specialLayout = session_.running() || !views_->large().empty();
    if (!lessons_.mayDiscard() || !files_.mayDiscard()) return event->ignore();
    if (!recovery_) return;
    recovery_->discard();
    QSettings stored;
    if (!action("present")->isChecked()) {
        stored.setValue("geometry", saveGeometry());
        stored.setValue("across", splitter_->saveState());
        if (views_->splitter().orientation() == Qt::Vertical) stored.setValue("down", views_->splitter().saveState());
        if (!specialLayout) stored.setValue("inspector", action("inspector")->isChecked());
    }
    stored.sync();
}

}  // namespace descent
