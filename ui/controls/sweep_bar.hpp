// The sweep, its range, the number of runs and the seed, in a row above the plot.
#pragma once

#include <QCheckBox>
#include <QGridLayout>
#include <map>

#include "ui/controls/fields.hpp"
#include "ui/document/document.hpp"

namespace descent {

class SweepBar : public QWidget {
public:
    explicit SweepBar(Document& document);

private:
    struct Row {
        ChoiceBox* over = nullptr;
        Field* from = nullptr;
        Field* to = nullptr;
        Field* points = nullptr;
        QCheckBox* log = nullptr;
        std::vector<QWidget*> range;
        std::vector<QWidget*> lead;
    };
    /// A sweep that was left, with all that was given in its units.
    struct Left {
        Sweep sweep;
        std::vector<std::optional<double>> ends;
        View view;
    };

    void remember(const Study& study);
    void addRow(std::size_t axis);
    void choose(std::size_t axis, const std::string& key);
    bool editRange(std::size_t axis, const std::function<void(Sweep&)>& change);
    void refresh();

    Document& document_;
    QGridLayout* grid_;
    std::array<Row, 2> rows_;
    QCheckBox* refine_;
    QToolButton* map_;
    Field* runs_;
    Field* seed_;
    std::array<std::map<std::string, Left>, 2> left_;  ///< By axis and setting.
};

}  // namespace descent
