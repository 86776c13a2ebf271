#include "ui/lessons/lesson_panel.hpp"

#include <QBoxLayout>

#include "ui/text.hpp"

namespace descent {

LessonPanel::LessonPanel()
    : navigation_(new QWidget(this)),
      back_(smallButton("lesson.back", tr("Back"), tr("The previous step (Page Up)."))),
      next_(smallButton("lesson.next", tr("Next"), tr("The next step (Page Down)."))),
      place_(plainLabel()),
      title_(heading({})),
      text_(plainLabel()),
      equation_(plainLabel()),
      diagram_(new NetworkDiagram),
      task_(plainLabel()),
      answerBox_(new QWidget(this)),
      reveal_(smallButton("lesson.reveal", tr("Show the answer"), tr("Predict and try first."))),
      answer_(plainLabel()) {
    QToolButton* close =
        smallButton("lesson.leave", tr("Leave"), tr("Ends the lesson and keeps its study, with every control."));
    auto* row = new QHBoxLayout(navigation_);
    row->setContentsMargins(8, 4, 8, 2);
    row->setSpacing(3);
    row->addWidget(place_, 1);
    for (QToolButton* button : {back_, next_, close}) row->addWidget(button);

    title_->setObjectName("lesson.title");
    answer_->setObjectName("lesson.answer");
    equation_->setAlignment(Qt::AlignCenter);
    QFont italic;
    italic.setItalic(true);
    equation_->setFont(italic);
    task_->setTextFormat(Qt::RichText);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->setSpacing(8);
    for (QWidget* widget : std::initializer_list<QWidget*>{title_, text_, equation_, diagram_, task_})
        column->addWidget(widget);

    reveal_->setCheckable(true);
    auto* below = new QVBoxLayout(answerBox_);
    below->setContentsMargins(8, 0, 8, 8);
    below->addWidget(reveal_);
    below->addWidget(answer_);
    answer_->hide();
    connect(reveal_, &QToolButton::toggled, answer_, &QLabel::setVisible);
    connect(back_, &QToolButton::clicked, this, [this] { turn(-1); });
    connect(next_, &QToolButton::clicked, this, [this] { turn(1); });
    connect(close, &QToolButton::clicked, this, &LessonPanel::leave);
    refresh();
}

void LessonPanel::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    index_ = 0;
    refresh();
}

void LessonPanel::turn(int steps) {
    if (!lesson_ || index_ + steps < 0 || index_ + steps >= std::ssize(lesson_->steps)) return;
    index_ += steps;
    refresh();
}

void LessonPanel::leave() {
    if (!lesson_) return;
    lesson_.reset();
    refresh();
}

void LessonPanel::refresh() {
    const LessonStep* now = step();
    setHidden(now == nullptr);
    navigation_->setHidden(now == nullptr);
    answerBox_->setHidden(now == nullptr || now->answer.empty());
    if (now != nullptr) {
        place_->setText(
            tr("%1, %2\u00A0of\u00A0%3")
                .arg(qt(lesson_->title), QString::number(index_ + 1), QString::number(lesson_->steps.size())));
        back_->setEnabled(index_ > 0);
        next_->setEnabled(index_ + 1 < std::ssize(lesson_->steps));
        title_->setText(qt(now->title));
        text_->setText(qt(now->text));
        equation_->setText(qt(now->equation));
        equation_->setHidden(now->equation.empty());
        diagram_->showKind(now->diagram);
        const auto paragraph = [](const QString& lead, const std::string& text) {
            return text.empty()
                       ? QString()
                       : "<p style='margin:0 0 6px 0'><b>" + lead + "</b> " + qt(text).toHtmlEscaped() + "</p>";
        };
        task_->setText(paragraph(tr("Predict."), now->predict) + paragraph(tr("Try."), now->attempt));
        answer_->setText(qt(now->answer));
        reveal_->setChecked(false);
    }
    emit stepChanged();
}

}  // namespace descent
