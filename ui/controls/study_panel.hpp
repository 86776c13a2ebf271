// The sidebar's Study page: the task, the data and the curves in one column. `study_controls` decides what it shows.
#pragma once

#include <QBoxLayout>
#include <map>
#include <set>

#include "ui/controls/curve_list.hpp"
#include "ui/controls/data_panel.hpp"
#include "ui/controls/setting_control.hpp"
#include "ui/controls/truth_panel.hpp"

namespace descent {

class StudyPanel : public QWidget {
public:
    StudyPanel(Document& document, Computation& computation, QAction* enlargeTruth);

    /// Shows only the controls that a step of a lesson names, or all of them again if there is no list.
    void showOnly(LessonControls keys);
    void refresh();

private:
    /// Adds a heading with its More button, then `panel`, then the controls for the section's settings.
    void addSection(Setting::Group group, const QString& title, const QString& name, QWidget* panel);
    /// Adds the controls for the two properties of a curve that are no settings: its summary, and where it ends.
    void addCurveOptions();

    Document& document_;
    QVBoxLayout* column_ = new QVBoxLayout(this);
    ChoiceBox* task_ = nullptr;
    TruthPanel* truth_;
    DataPanel* file_;
    CurveList* curves_;
    QLabel* ownSamples_ = namedLabel("samples.count");
    QWidget* curveOptions_ = new QWidget;
    ChoiceBox* summary_ = nullptr;
    Field* sweepTo_ = nullptr;
    /// Each section's More button. Its parent is the row with the section's heading.
    std::map<Setting::Group, QToolButton*> more_;
    std::map<const Setting*, SettingControl*> controls_;
    /// The settings that have differed from their defaults since the study was opened or a More button was clicked.
    /// Their controls stay visible, so that none vanishes when the user sets it back to its default.
    std::set<const Setting*> keptVisible_;
    LessonControls lesson_;
};

}  // namespace descent
