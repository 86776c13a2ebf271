// Runs a lesson: loads each step's study into the document, and arranges the views as the step asks.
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
    /// The running lesson, or null.
    [[nodiscard]] const Lesson* lesson() const { return panel_.lesson(); }
    /// The number of the present step, from 0. A lesson must be running.
    [[nodiscard]] int stepNumber() const { return static_cast<int>(panel_.step() - lesson()->steps.data()); }
    [[nodiscard]] bool previewing() const { return restoreStudy_ != nullptr; }
    void start(const Lesson& lesson) { panel_.start(lesson); }
    void leave() { panel_.leave(); }
    /// Runs the lesson from that step. Leaving the preview brings back the study that was open, so nothing needs to be
    /// saved first.
    void preview(const Lesson& lesson, int step);

    /// Returns what the window shows at present as a lesson step without any text.
    [[nodiscard]] LessonStep view() const;
    /// Selects the step's curve and arranges the views for it. The document must already hold the step's study.
    void arrangeViewsFor(const LessonStep& step);

signals:
    /// The lesson has started, ended, moved to another step, or revealed a curve or an answer.
    void changed();
    void previewEnded();

private:
    void followStep();
    void followReveal();
    /// The step's own pins, and those that the user has made in this lesson.
    [[nodiscard]] std::vector<Pin> pinsFor(const LessonStep& step) const;

    Document& document_;
    FileCommands& files_;
    LessonPanel& panel_;
    ViewArea& views_;
    std::shared_ptr<const Study> shown_;
    /// The lesson and the step's own pins, as they were when `shown_` was loaded.
    std::string shownLesson_;
    std::vector<Pin> pinsOfStep_;
    bool viewsArranged_ = false;
    /// Brings back the user's study after a preview. Empty outside a preview.
    std::function<void()> restoreStudy_;
};

}  // namespace descent
