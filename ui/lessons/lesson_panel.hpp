// Shows a lesson step by step: the text, a question, the curve and the answer. The last page is what was learned.
#pragma once

#include "core/lessons/lesson.hpp"
#include "ui/controls/fields.hpp"
#include "ui/lessons/network_diagram.hpp"

namespace descent {

class LessonPanel : public QWidget {
    Q_OBJECT
public:
    LessonPanel();

    void start(Lesson lesson, int step = 0);
    /// Does what Next does: shows the hidden curve, then the answer, and then the next page.
    void advance();
    void back();
    void leave();
    /// The present step, or null outside a lesson. On the page of what was learned, it is the last step.
    [[nodiscard]] const LessonStep* step() const;
    /// Null outside a lesson.
    [[nodiscard]] const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
    [[nodiscard]] bool concealed() const { return concealed_; }
    [[nodiscard]] bool answered() const { return answered_; }
    /// The keys of the controls to show at this point of the lesson. No value outside a lesson, where all are shown.
    [[nodiscard]] std::optional<std::vector<std::string>> controls() const;
    /// The sidebar places these two widgets itself: the navigation above the text, and the answer below the step's
    /// controls.
    [[nodiscard]] QWidget* navigation() const { return navigation_; }
    [[nodiscard]] QWidget* answer() const { return answerBox_; }

signals:
    void stepChanged();
    /// The curve or the answer of the present step has been shown or hidden.
    void revealed();
    void guessCleared();

private:
    [[nodiscard]] bool ended() const { return lesson_ && index_ == std::ssize(lesson_->steps); }
    void turnTo(int index);
    void reveal(bool answered);
    void refresh();

    std::optional<Lesson> lesson_;
    int index_ = 0;
    bool concealed_ = false;
    bool answered_ = false;
    QWidget* navigation_ = new QWidget(this);
    QToolButton* back_ = smallButton("lesson.back", tr("Back"), tr("Goes back to the previous step (Page Up)."));
    QToolButton* next_ =
        smallButton("lesson.next", tr("Next"),
                    tr("Reveals the hidden curve or answer, or else goes to the next step (Page Down)."));
    QLabel* place_ = plainLabel();
    QLabel* title_ = heading({});
    QLabel* text_ = namedLabel("lesson.text");
    QLabel* equation_ = plainLabel();
    NetworkDiagram* diagram_ = new NetworkDiagram;
    QLabel* task_ = plainLabel();
    QWidget* answerBox_ = new QWidget(this);
    QToolButton* reveal_ =
        smallButton("lesson.reveal", tr("Show the answer"), tr("Make your own prediction before you look."));
    QToolButton* clear_ = smallButton("lesson.clear", tr("Clear the sketch"), tr("Erases your guess from the plot."));
    QLabel* answer_ = namedLabel("lesson.answer");
};

}  // namespace descent
