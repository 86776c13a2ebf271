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
    /// The controls for one axis: 0 is x, and 1 is the y of a heat map.
    struct Row {
        ChoiceBox* over = nullptr;
        Field* from = nullptr;
        Field* to = nullptr;
        Field* points = nullptr;
        QCheckBox* log = nullptr;
        QWidgetList lead;     ///< The heading and the list of settings.
        QWidgetList range;    ///< Its ends, which are shown only if this axis is swept.
        QWidgetList spacing;  ///< Likewise, and only under More.
    };
    /// A sweep that the user has switched away from, with the values that were given in its units: where each curve
    /// ends, and the view's x axis and slope. They come back when the same setting is chosen again.
    struct EarlierSweep {
        Sweep sweep;
        std::vector<std::optional<double>> ends;
        View view;
    };

    void addRow(std::size_t axis);
    /// Sweeps that axis over the setting `key`. An empty key removes this sweep and any later one.
    void choose(std::size_t axis, const std::string& key);
    /// Applies `change` to the sweep, after turning a list of values into a range. Returns whether that was accepted.
    bool editRange(std::size_t axis, const std::function<void(Sweep&)>& change);
    void refresh();

    Document& document_;
    QGridLayout* grid_ = new QGridLayout(this);
    std::array<Row, 2> rows_;
    QCheckBox* refine_ = new QCheckBox(tr("more at the peak"));
    QToolButton* map_ =
        smallButton("sweep.map", tr("Heat map"), tr("Sweeps a second setting too, and draws a heat map."));
    QToolButton* more_ =
        moreButton("sweep.more", tr("Shows the number of points, the heat map, the runs and the seed."));
    QWidgetList runsAndSeed_;
    Field* runs_;
    Field* seed_;
    std::array<std::map<std::string, EarlierSweep>, 2> earlier_;  ///< By axis and setting.
};

}  // namespace descent
