#include "ui/lessons/lesson_panel.hpp"

#include <QVBoxLayout>

#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {

LessonPanel::LessonPanel() {
    QToolButton* close =
        smallButton("lesson.leave", tr("Leave"), tr("Ends the lesson, and brings back every control."));
    QBoxLayout* row = lineUp(navigation_, Qt::Horizontal, 3, {place_}, place_);
    row->setContentsMargins(8, 4, 8, 2);
    for (QToolButton* button : {back_, next_, close}) row->addWidget(button, 0, Qt::AlignTop);

    title_->setObjectName("lesson.title");
    equation_->setAlignment(Qt::AlignCenter);
    for (QLabel* label : {title_, text_, equation_, task_, answer_}) label->setTextFormat(Qt::RichText);
    lineUp(this, Qt::Vertical, 8, {title_, text_, equation_, diagram_, task_})->setContentsMargins(8, 4, 8, 4);

    auto* below = new QGridLayout(answerBox_);
    below->setContentsMargins(8, 0, 8, 8);
    below->addWidget(reveal_, 0, 0);
    below->addWidget(clear_, 0, 1);
    below->setColumnStretch(2, 1);
    below->addWidget(answer_, 1, 0, 1, 3);
    connect(reveal_, &QToolButton::clicked, this, [this] { reveal(!concealed_ && !answered_); });
    connect(clear_, &QToolButton::clicked, this, &LessonPanel::guessCleared);
    connect(back_, &QToolButton::clicked, this, &LessonPanel::back);
    connect(next_, &QToolButton::clicked, this, &LessonPanel::advance);
    connect(close, &QToolButton::clicked, this, &LessonPanel::leave);
    refresh();
}

const LessonStep* LessonPanel::step() const {
    return lesson_ ? &lesson_->steps[ended() ? index_ - 1 : index_] : nullptr;
}

std::optional<std::vector<std::string>> LessonPanel::controls() const {
    if (!lesson_) return std::nullopt;
    return concealed_ || ended() ? std::vector<std::string>{} : step()->controls;
}

void LessonPanel::start(Lesson lesson, int step) {
    lesson_ = std::move(lesson);
    turnTo(step);
}

void LessonPanel::advance() {
    if (!lesson_ || ended()) return;
    if (concealed_ || (!answered_ && !step()->answer.empty())) return reveal(!concealed_);
    if (index_ + 1 < std::ssize(lesson_->steps)) return turnTo(index_ + 1);
    ++index_;
    reveal(false);
}

void LessonPanel::back() {
    if (!lesson_ || index_ == 0) return;
    if (!ended()) return turnTo(index_ - 1);
    --index_;
    reveal(true);
}

void LessonPanel::leave() {
    if (!lesson_) return;
    lesson_.reset();
    turnTo(0);
}

void LessonPanel::turnTo(int index) {
    index_ = index;
    concealed_ = lesson_ && step()->guess;
    answered_ = false;
    refresh();
    emit stepChanged();
}

void LessonPanel::reveal(bool answered) {
    concealed_ = false;
    answered_ = answered;
    refresh();
    emit revealed();
}

void LessonPanel::refresh() {
    setHidden(!lesson_);
    navigation_->setHidden(!lesson_);
    answerBox_->setHidden(!lesson_ || ended() || (step()->answer.empty() && !concealed_));
    if (!lesson_) return;
    const Lesson& lesson = *lesson_;
    static const LessonStep none;
    const LessonStep& now = ended() ? none : *step();
    const QString name = qt(plain_title(lesson));
    place_->setText(ended() ? name
                            : tr("%1, %2\u00A0of\u00A0%3")
                                  .arg(name, QString::number(index_ + 1), QString::number(lesson.steps.size())));
    back_->setEnabled(index_ > 0);
    next_->setEnabled(!ended());
    title_->setText(ended() ? tr("What was learned") : concealed_ ? tr("Guess first") : lineHtml(lesson, now.title));
    text_->setText(ended() ? learnedHtml(lesson) : passageHtml(lesson, now.text));
    equation_->setText(equationHtml(lesson, now));
    diagram_->showKind(now.diagram);
    task_->setText(passageHtml(lesson, now.predict, tr("Predict.")) +
                   (concealed_ ? "" : passageHtml(lesson, now.attempt, tr("Try."))));
    for (QLabel* label : {text_, equation_, task_}) label->setHidden(label->text().isEmpty());
    answer_->setText(passageHtml(lesson, now.answer));
    answer_->setVisible(answered_);
    reveal_->setText(concealed_ ? tr("Show the curve") : answered_ ? tr("Hide the answer") : tr("Show the answer"));
    reveal_->setAccessibleName(reveal_->text());
    clear_->setVisible(concealed_);
}

}  // namespace descent
