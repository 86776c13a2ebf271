// The left column: the study's and the view's controls, or a lesson with the few that it needs.
#pragma once

#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/controls/study_panel.hpp"
#include "ui/lessons/lesson_panel.hpp"

namespace descent {

class Sidebar : public QWidget {
public:
    Sidebar(Document& document, Computation& computation, QAction* enlargeTruth);
    [[nodiscard]] LessonPanel& lesson() const { return *lesson_; }
    void addPage(const QString& name, QWidget* page);
    void showPage(const QWidget* page);
    /// After a change of theme or type size.
    void restyle();
    [[nodiscard]] int bestWidth() const;

private:
    void followLesson();
    void followReveal();

    LessonPanel* lesson_;
    StudyPanel* study_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    QScrollArea* studyPage_;
};

}  // namespace descent
