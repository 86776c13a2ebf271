// Gives a lesson: puts each step's study into the document, and sets the stage as the step asks.
#pragma once

#include "ui/lessons/lesson_panel.hpp"
#include "ui/window/file_commands.hpp"
#include "ui/window/view_area.hpp"

namespace descent {

class LessonSession : public QObject {
    Q_OBJECT

public:
    LessonSession(Document& document, FileCommands& files, LessonPanel& panel, ViewArea& views);

    [[nodiscard]] bool running() const { return panel_.step() != nullptr; }
    /// Null unless it is running.
    [[nodiscard]] const Lesson* lesson() const { return panel_.lesson(); }
    /// From 0. It must be running.
    [[nodiscard]] int stepNumber() const { return static_cast<int>(panel_.step() - lesson()->steps.data()); }
    [[nodiscard]] bool previewing() const { return restoreStudy_ != nullptr; }
    void start(const Lesson& lesson) { panel_.start(lesson); }
    void leave() { panel_.leave(); }
    /// From that step. Leaving it brings back the study that was open, so nothing needs to be saved first.
    void preview(const Lesson& lesson, int step);

    /// The window's present view, as a step without words.
    [[nodiscard]] LessonStep view() const;
    /// Selects the step's curve and sets the stage; the document must have its study.
    void arrangeViewsFor(const LessonStep& step);

signals:
    /// It has started, ended, moved on or shown more.
    void changed();
    void previewEnded();

private:
    void followStep();
    void followReveal();

    Document& document_;
    FileCommands& files_;
    LessonPanel& panel_;
    ViewArea& views_;
    std::shared_ptr<const Study> shown_;
    bool viewsArranged_ = false;
    /// Empty outside a preview.
    std::function<void()> restoreStudy_;
};

}  // namespace descent
