#include "ui/window/sidebar.hpp"

#include <QApplication>
#include <QTimer>

#include "ui/controls/fields.hpp"
#include "ui/controls/view_panel.hpp"

namespace descent {

Sidebar::Sidebar(Document& document, Computation& computation, QAction* enlargeTruth)
    : study_(new StudyPanel(document, computation, enlargeTruth)) {
    describe(tabs_, "sidebar.tabs", tr("Controls"),
             tr("Study: what is computed.\n"
                "View and theory: what is plotted, and which theory is drawn.\n"
                "Figure: the layout, and your own lines and text.\n"
                "Lesson: write your own lesson."));
    tabs_->addTab(tr("Study"));
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setElideMode(Qt::ElideRight);
    tabs_->setUsesScrollButtons(false);
    auto* spare = new QWidget;
    studyPage_ = scrolling(stackIn(new QWidget, {lesson_, study_, lesson_->answer(), spare}, spare));
    pages_->addWidget(studyPage_);
    addPage(tr("View and theory"), new ViewPanel(document, computation));
    stackIn(this, {lesson_->navigation(), tabs_, pages_});
    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(lesson_, &LessonPanel::stepChanged, this, &Sidebar::followLesson);
    connect(lesson_, &LessonPanel::revealed, this, &Sidebar::followReveal);
}

void Sidebar::addPage(const QString& name, QWidget* page) {
    tabs_->addTab(name);
    pages_->addWidget(scrolling(page));
}

void Sidebar::showPage(const QWidget* page) {
    for (int place = 0; place < pages_->count(); ++place) {
        if (pages_->widget(place)->isAncestorOf(page)) tabs_->setCurrentIndex(place);
    }
}

void Sidebar::followLesson() {
    tabs_->setCurrentIndex(0);
    tabs_->setHidden(lesson_->step() != nullptr);
    study_->showOnly(lesson_->controls());
    studyPage_->ensureVisible(0, 0);
}

void Sidebar::followReveal() {
    study_->showOnly(lesson_->controls());
    // Scrolls to the answer, because a presenter's remote control cannot. The column first needs a moment to take its
    // new height.
    QTimer::singleShot(30, this, [this] {
        if (lesson_->answer()->isVisible()) studyPage_->ensureWidgetVisible(lesson_->answer(), 0, 0);
    });
}

int Sidebar::bestWidth() const {
    return 44 * QFontMetrics(QApplication::font()).horizontalAdvance('0');
}

}  // namespace descent
