// The lesson that is being written, with its undo history, its file and the step that is selected in it.
#pragma once

#include <QUndoStack>
#include <functional>

#include "core/lessons/lesson.hpp"

namespace descent {

class LessonDraft : public QObject {
    Q_OBJECT

public:
    LessonDraft();

    [[nodiscard]] const Lesson& lesson() const { return state_.lesson; }
    /// Its number; −1 while there is none.
    [[nodiscard]] int selected() const { return state_.selected; }
    [[nodiscard]] const LessonStep* step() const { return selected() < 0 ? nullptr : &lesson().steps[selected()]; }
    /// Empty until it is saved.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool modified() const { return !lesson().steps.empty() && lesson() != saved_; }
    QUndoStack& history() { return history_; }

    void select(int step);
    /// `typing` joins it with the last edit, if that had the same name and the same step.
    void edit(const QString& name, const std::function<void(Lesson&)>& change, bool typing = false);
    /// After the selected step, with the study's title for its own, and the description for its answer. Throws
    /// InputError.
    void addStep(const LessonStep& view);
    void removeStep();
    void moveStep(int by);

    /// Without a lesson, an empty one.
    void load(std::optional<Lesson> lesson = {}, const QString& path = {});
    /// As it would be read from its file. Throws InputError.
    [[nodiscard]] Lesson checked() const;
    void markSaved(const QString& path);

signals:
    void changed();

private:
    struct State {
        Lesson lesson;
        int selected = -1;
    };

    void push(const QString& name, State next, bool typing = false);
    void apply(const State& state);

    State state_;
    Lesson saved_;
    QString path_;
    QUndoStack history_;
};

}  // namespace descent
