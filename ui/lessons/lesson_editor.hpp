// The sidebar's page for writing a lesson: its steps, and the text and options of the selected step.
#pragma once

#include <QFormLayout>

#include "ui/controls/fields.hpp"
#include "ui/lessons/lesson_draft.hpp"

namespace descent {

class LessonEditor : public QWidget {
    Q_OBJECT

public:
    /// The commands that need the rest of the window, and so are made by LessonCommands. The editor gives each a
    /// button.
    struct Actions {
        QAction* add;
        QAction* showView;
        QAction* takeView;
        std::vector<QAction*> ofLesson;
    };

    LessonEditor(LessonDraft& draft, const Actions& actions);

signals:
    void hidden();

protected:
    void hideEvent(QHideEvent* /*event*/) override { emit hidden(); }

private:
    void addList(QFormLayout& form, const Actions& actions);
    void addTextBox(QFormLayout& form, const QString& name, const QString& label, const QString& help, int lines,
                    const std::function<std::string(const Lesson&)>& read,
                    const std::function<void(Lesson&, const std::string&)>& write);
    void addStepTexts(QFormLayout& form);
    void addStepChoices(QFormLayout& form);
    void addControlsMenu(QFormLayout& form);
    void addLessonTexts(QFormLayout& form);
    void editStep(const QString& name, const std::function<void(LessonStep&)>& change);

    LessonDraft& draft_;
    std::vector<std::function<void()>> refreshers_;
};

}  // namespace descent
