// One step of a lesson: its text, something to predict, and the answer on request.
#pragma once

#include "core/lessons/lesson.hpp"
#include "ui/controls/fields.hpp"
#include "ui/lessons/network_diagram.hpp"

namespace descent {

class LessonPanel : public QWidget {
    Q_OBJECT
public:
    LessonPanel();

    void start(Lesson lesson);
    void turn(int steps);
    void leave();
    /// Null outside a lesson.
    [[nodiscard]] const LessonStep* step() const { return lesson_ ? &lesson_->steps[index_] : nullptr; }

    /// These two stand apart from the text: the navigation above it, the answer below the step's controls.
    [[nodiscard]] QWidget* navigation() const { return navigation_; }
    [[nodiscard]] QWidget* answer() const { return answerBox_; }

signals:
    void stepChanged();

private:
    void refresh();

    std::optional<Lesson> lesson_;
    int index_ = 0;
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
    QLabel* answer_;
};

}  // namespace descent
