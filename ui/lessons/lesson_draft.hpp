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
    /// The index of the selected step, or −1 if the lesson has no steps.
    [[nodiscard]] int selected() const { return state_.selected; }
    [[nodiscard]] const LessonStep* step() const { return selected() < 0 ? nullptr : &lesson().steps[selected()]; }
    /// The lesson's file. Empty until the lesson is saved.
    [[nodiscard]] const QString& path() const { return path_; }
    [[nodiscard]] bool modified() const { return !lesson().steps.empty() && lesson() != saved_; }
    QUndoStack& history() { return history_; }

    void select(int step);
    /// Applies the change as an undo step with that name. With `typing`, it merges with the last edit, if that was
    /// typing under the same name in the same lesson step.
    void edit(const QString& name, const std::function<void(Lesson&)>& change, bool typing = false);
    /// Inserts a step after the selected one. The study's title becomes the step's title, and its description the
    /// step's answer. Throws InputError if the lesson has too many steps.
    void addStep(const LessonStep& view);
    void removeStep();
    void moveStep(int by);

    /// Replaces the draft by that lesson, or by an empty one, and clears the undo history.
    void load(std::optional<Lesson> lesson = {}, const QString& path = {});
    /// Returns the lesson as it would be after saving and opening it. Throws InputError if it could not be opened.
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
