// The left column: the controls of the study and the view, or a lesson's step with the controls that it needs.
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
    /// Call it after a change of theme or font size.
    void restyle() { study_->refresh(); }
    [[nodiscard]] int bestWidth() const;

private:
    void followLesson();
    void followReveal();

    LessonPanel* lesson_ = new LessonPanel;
    StudyPanel* study_;
    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* pages_ = new QStackedWidget;
    QScrollArea* studyPage_;
};

}  // namespace descent
