#include "ui/controls/sweep_bar.hpp"

#include <QSettings>
#include "core/views/controls/choice_lists.hpp"
#include "core/views/controls/view_controls.hpp"

namespace descent {

SweepBar::SweepBar(Document& document) : document_(document) {
    const auto setRuns = [](Study& study, const std::string& text) { study.runs = wholeFrom(text, "runs"); };
    const auto setSeed = [](Study& study, const std::string& text) { study.seed = read_seed(trimmed(text)); };
    runs_ = new Field(document.editor(tr("change runs"), setRuns), 4);
    seed_ = new Field(document.editor(tr("change seed"), setSeed), 4);
    grid_->setContentsMargins(8, 3, 8, 3);
    grid_->setHorizontalSpacing(5);
    grid_->setVerticalSpacing(2);
    addRow(0);
    describe(refine_, "sweep.refine", tr("More points at the peak"),
             tr("Adds points near the interpolation threshold, where the number of parameters equals the number of "
                "samples, so that the sweep does not miss the peak."));
    describe(runs_, "runs", tr("Runs"),
             tr("How many times the experiment is repeated at each point, with new random data."));
    describe(seed_, "seed", tr("Seed"), tr("The random seed. The same seed gives the same data and the same results."));
    map_->setCheckable(true);
    int column = 9;
    runsAndSeed_ = {new QLabel(tr("Runs")), runs_, new QLabel(tr("Seed")), seed_};
    for (QWidget* widget : QWidgetList{refine_, map_, new QWidget} + runsAndSeed_ + QWidgetList{more_})
        grid_->addWidget(widget, 0, column++);
    grid_->setColumnStretch(11, 1);
    more_->setChecked(QSettings().value("sweepMore").toBool());
    connect(more_, &QToolButton::toggled, this, [this](bool on) {
        QSettings().setValue("sweepMore", on);
        refresh();
    });
    addRow(1);
    connect(refine_, &QCheckBox::clicked, this, [this](bool on) {
        document_.edit(tr("change sweep"), [&](Study& study) { study.sweeps[0].refine = on; });
    });
    connect(map_, &QToolButton::clicked, this, [this](bool on) {
        choose(1, !on ? "" : document_.study().sweeps_over("n") ? "p" : "n");
    });
    connect(&document, &Document::replaced, this, [this] { earlier_ = {}; });
    connect(&document, &Document::changed, this, &SweepBar::refresh);
    refresh();
}

void SweepBar::addRow(std::size_t axis) {
    Row& row = rows_[axis];
    const QString name = axis == 0 ? "sweep" : "sweep2";
    row.over = new ChoiceBox({}, [this, axis](const std::string& key) { choose(axis, key); });
    row.over->setMinimumContentsLength(12);
    row.over->makeSearchable([this] { return sweep_choices(document_.study()); });
    describe(row.over, name + ".over", tr("Swept setting"),
             axis == 0 ? tr("The setting that varies along the x axis.")
                       : tr("The setting that varies along the heat map's y axis."));
    const auto field = [&](const char* key, const QString& title, const QString& help, int width, auto member,
                           auto read) {
        const auto commit = [=, this](const std::string& text) {
            return editRange(axis, [&](Sweep& sweep) { sweep.*member = read(text, key); });
        };
        auto* box = new Field(commit, width);
        describe(box, name + "." + key, title, help);
        return box;
    };
    row.from = field("from", tr("From"), tr("The sweep's first value."), 6, &Sweep::from, numberFrom);
    row.to = field("to", tr("To"), tr("The sweep's last value."), 7, &Sweep::to, numberFrom);
    row.points = field("points", tr("Points"), tr("How many values of the swept setting are computed."), 3,
                       &Sweep::points, wholeFrom);
    row.log = new QCheckBox(tr("log"));
    describe(row.log, name + ".log", tr("Log spacing"),
             tr("Spaces the values evenly on a log scale, such as 1, 10, 100."));
    connect(row.log, &QCheckBox::clicked, this, [this, axis](bool on) {
        if (!editRange(axis, [&](Sweep& sweep) { sweep.logarithmic = on; })) refresh();
    });
    row.lead = {heading(axis == 0 ? tr("Sweep") : tr("and")), row.over};
    row.range = {new QLabel(tr("from")), row.from, new QLabel(tr("to")), row.to};
    row.spacing = {new QLabel(tr("points")), row.points, row.log};
    static_cast<QLabel*>(row.lead[0])->setWordWrap(false);
    row.lead[0]->setMinimumWidth(0);
    int column = 0;
    for (QWidget* widget : row.lead + row.range + row.spacing)
        grid_->addWidget(widget, static_cast<int>(axis), column++);
}

void SweepBar::choose(std::size_t axis, const std::string& key) {
    const Study& before = document_.study();
    std::vector<std::optional<double>> ends;
    for (const Curve& curve : before.curves) ends.push_back(curve.sweep_to);
    for (std::size_t k = 0; k < before.sweeps.size(); ++k)
        earlier_[k][before.sweeps[k].over] = {before.sweeps[k], ends, before.view};
    const auto change = [&](Study& study) {
        if (axis < study.sweeps.size() && study.sweeps[axis].over == key) return;
        EarlierSweep chosen;
        if (!key.empty()) chosen.sweep = starting_sweep(setting_named(key), axis, study.resolved(document_.curve()));
        if (earlier_[axis].contains(key)) chosen = earlier_[axis].at(key);
        std::vector<Sweep> sweeps = study.sweeps;
        sweeps.resize(key.empty() ? axis : std::max(sweeps.size(), axis + 1));
        if (!key.empty()) sweeps[axis] = chosen.sweep;
        study.sweep_along(std::move(sweeps));
        if (axis > 0) return;
        for (std::size_t k = 0; k < study.curves.size(); ++k)
            study.curves[k].sweep_to = chosen.ends.size() == study.curves.size() ? chosen.ends[k] : std::nullopt;
        const bool sameUnits = chosen.view.x_measure == study.view.x_measure;
        study.view.x = sameUnits ? chosen.view.x : AxisView{};
        study.view.slope = sameUnits ? chosen.view.slope : std::nullopt;
    };
    if (!document_.edit(tr("change sweep"), change)) refresh();
}

bool SweepBar::editRange(std::size_t axis, const std::function<void(Sweep&)>& change) {
    if (axis >= document_.study().sweeps.size()) return false;
    return document_.edit(tr("change sweep"), [&](Study& study) {
        Sweep& sweep = study.sweeps[axis];
        if (!sweep.values.empty()) {
            const std::vector<double> grid = sweep.grid();
            const bool log = sweep.logarithmic && grid.front() > 0;
            sweep = {sweep.over, grid.front(), grid.back(), static_cast<int>(grid.size()), log, {}, sweep.refine};
        }
        change(sweep);
    });
}

void SweepBar::refresh() {
    const bool more = more_->isChecked();
    const Study& study = document_.study();
    for (std::size_t axis = 0; axis < rows_.size(); ++axis) {
        const Row& row = rows_[axis];
        const bool present = axis < study.sweeps.size();
        for (QWidget* widget : row.lead) widget->setVisible(present || axis == 0);
        for (QWidget* widget : row.range) widget->setVisible(present);
        for (QWidget* widget : row.spacing) widget->setVisible(present && more);
        const std::string key = present ? study.sweeps[axis].over : "";
        row.over->setChoices({{key, present ? study.title_of(setting_named(key)) : "nothing"}});
        row.over->showKey(key);
        if (!present) continue;
        const Sweep& sweep = study.sweeps[axis];
        const bool listed = !sweep.values.empty();
        row.from->showValue(number_text(listed ? std::ranges::min(sweep.values) : sweep.from));
        row.to->showValue(number_text(listed ? std::ranges::max(sweep.values) : sweep.to));
        row.points->showValue(std::to_string(listed ? sweep.values.size() : sweep.points));
        row.log->setChecked(sweep.logarithmic);
    }
    for (QWidget* widget : runsAndSeed_) widget->setVisible(more);
    refine_->setVisible(more && can_refine(study));
    refine_->setChecked(!study.sweeps.empty() && study.sweeps[0].refine);
    map_->setVisible(study.sweeps.size() > (more ? 0 : 1));
    map_->setChecked(study.sweeps.size() == 2);
    runs_->showValue(std::to_string(study.runs));
    seed_->showValue(std::to_string(study.seed));
}

}  // namespace descent
