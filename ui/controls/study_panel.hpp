// Truth, data and curves, in one column. A curve shows only the settings that its model reads.
#pragma once

#include <QBoxLayout>

#include <set>
#include "ui/controls/curve_list.hpp"
#include "ui/controls/data_panel.hpp"
#include "ui/controls/setting_control.hpp"
#include "ui/controls/truth_panel.hpp"

namespace descent {

class StudyPanel : public QWidget {
public:
    StudyPanel(Document& document, Computation& computation, QAction* enlargeTruth);

    /// A lesson's choice of controls: keys of settings, and "curves". Without one, all.
    void showOnly(std::optional<std::vector<std::string>> keys);
    void refresh();

private:
    struct Section {
        QWidget* header;
        QToolButton* more;
        std::vector<SettingControl*> controls;
    };
    void addSection(const QString& title, const QString& name, QWidget* lead,
                    std::initializer_list<Setting::Group> groups);
    void addCurveOptions();
    [[nodiscard]] bool wanted(const std::string& key) const;

    Document& document_;
    QVBoxLayout* column_;
    TruthPanel* truth_;
    DataPanel* file_;
    CurveList* curves_;
    QWidget* curveOptions_ = nullptr;
    ChoiceBox* summary_ = nullptr;
    Field* sweepTo_ = nullptr;
    std::vector<Section> sections_;
    /// They stay on show when they go back to their defaults, and so do not vanish under the hand.
    std::set<std::string> insisted_;
    std::optional<std::vector<std::string>> only_;
};

}  // namespace descent
