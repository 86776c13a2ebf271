// One step of a lesson: its text, something to predict, then the curve and the answer; last, what was learned.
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
    /// What a clicker does: shows the curve, then the answer, and then the next page.
    void advance();
    void back();
    void leave();
    /// Null outside a lesson. On the last page it is still the last step.
    [[nodiscard]] const LessonStep* step() const;
    /// Null outside a lesson.
    [[nodiscard]] const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }
    [[nodiscard]] bool concealed() const { return concealed_; }
    [[nodiscard]] bool answered() const { return answered_; }
    /// Those on show just now; none outside a lesson.
    [[nodiscard]] std::optional<std::vector<std::string>> controls() const;
    /// These two stand apart from the text: the navigation above it, the answer below the step's controls.
    [[nodiscard]] QWidget* navigation() const { return navigation_; }
    [[nodiscard]] QWidget* answer() const { return answerBox_; }

signals:
    void stepChanged();
    /// The same step shows more, or less.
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
    QWidget* navigation_;
    QToolButton* back_;
    QToolButton* next_;
    QLabel* place_;
    QLabel* title_;
    QLabel* text_;
    QLabel* equation_;
    NetworkDiagram* diagram_;
    QLabel* task_;
    QWidget* answerBox_;
    QToolButton* reveal_;
    QToolButton* clear_;
    QLabel* answer_;
};

}  // namespace descent
