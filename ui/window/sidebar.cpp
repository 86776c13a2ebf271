#include "ui/window/sidebar.hpp"

#include <QApplication>

#include "ui/controls/view_panel.hpp"

namespace descent {
namespace {

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

}  // namespace

Sidebar::Sidebar(Document& document, Computation& computation)
    : lesson_(new LessonPanel),
      study_(new StudyPanel(document, computation)),
      tabs_(new QTabBar),
      pages_(new QStackedWidget) {
    describe(tabs_, "sidebar.tabs", tr("Controls"),
             tr("Study: what is computed. View: how it is shown, and the theory on top. Figure: rows, fits and your "
                "own marks."));
    tabs_->addTab(tr("Study"));
    tabs_->addTab(tr("View and theory"));
    tabs_->setDocumentMode(true);
    auto* first = new QWidget;
    auto* stack = new QVBoxLayout(first);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    for (QWidget* widget : std::initializer_list<QWidget*>{lesson_, study_, lesson_->answer()})
        stack->addWidget(widget);
    stack->addStretch(1);
    pages_->addWidget(scrolling(first));
    pages_->addWidget(scrolling(new ViewPanel(document)));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : std::initializer_list<QWidget*>{lesson_->navigation(), tabs_, pages_})
        column->addWidget(widget);
    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(lesson_, &LessonPanel::stepChanged, this, &Sidebar::followLesson);
}

void Sidebar::addPage(const QString& name, QWidget* page) {
    tabs_->addTab(name);
    pages_->addWidget(scrolling(page));
}

void Sidebar::followLesson() {
    const LessonStep* step = lesson_->step();
    tabs_->setCurrentIndex(0);
    tabs_->setHidden(step != nullptr);
    study_->showOnly(step != nullptr ? std::optional(step->controls) : std::nullopt);
    static_cast<QScrollArea*>(pages_->widget(0))->ensureVisible(0, 0);
}

void Sidebar::restyle() {
    study_->refresh();
}

int Sidebar::bestWidth() const {
    return 44 * QFontMetrics(QApplication::font()).horizontalAdvance('0');
}

}  // namespace descent
