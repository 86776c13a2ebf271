#include "ui/controls/view_panel.hpp"

#include <QCheckBox>
#include <QMenu>

#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "core/views/controls/view_controls.hpp"
#include "ui/controls/choice_popup.hpp"
#include "ui/text.hpp"

namespace descent {

ViewPanel::ViewPanel(Document& document, Computation& computation) : document_(document), form_(new QFormLayout(this)) {
    form_->setContentsMargins(8, 6, 8, 6);
    form_->setVerticalSpacing(3);
    form_->addRow(heading(tr("Plots")));
    for (std::size_t plot = 0; plot < most_plots; ++plot) addPlotRow(plot);
    const auto addPlot = [this] { editPlots([](auto& plots) { plots.push_back({{metric::train_mse.key}}); }); };
    form_->addRow(smallButton("plots.add", tr("Add a plot"), tr("Adds a plot beside the others."), addPlot));
    ChoiceBox* summary = addChoice("summary", tr("Summary"),
                                   tr("How the runs are combined into one plotted point. To choose this for one curve, "
                                      "click More beside Curves on the Study tab."),
                                   summaries, &View::summary);
    refreshers_.emplace_back([summary](const Study& study) {
        const std::optional<std::string> fixed = fixed_summary(study);
        summary->setEnabled(!fixed);
        if (fixed) summary->showKey(*fixed);
    });
    addChoice("dots", tr("Runs as dots"), tr("Whether each run is drawn as a dot. Click a dot to inspect that run."),
              dot_modes(), &View::dots);
    addChoice("x.scale", tr("x scale"), tr("Whether the x axis is linear or logarithmic."), scales,
              [](View& view) -> std::string& { return view.x.scale; });
    addChoice(
        "x.measure", tr("x shows"),
        tr("What the x axis measures: the swept setting itself, or a rescaled value such as parameters per sample."),
        x_measures, &View::x_measure);
    addNumbers();
    addChoice("legend", tr("Legend"), tr("Where the legend is placed."), legend_places, &View::legend);
    addAxisReset();
    addOverlays();
    const auto refresh = [this, &computation] {
        findInapplicableOverlays(computation);
        for (const auto& refresher : refreshers_) refresher(document_.study());
    };
    connect(&document, &Document::changed, this, refresh);
    connect(&computation, &Computation::planned, this, refresh);
    refresh();
}

bool ViewPanel::edit(const std::function<void(View&)>& change) {
    return document_.edit(tr("change view"), [&](Study& study) { change(study.view); });
}

void ViewPanel::editPlots(const std::function<void(std::vector<PlotView>&)>& change) {
    edit([&](View& view) {
        view.plots = document_.study().plots();
        change(view.plots);
    });
}

void ViewPanel::addPlotRow(std::size_t plot) {
    const QString name = QString("plot%1").arg(plot);
    auto* what = new ChoiceBox(as_choices<Quantity>(quantities()), [this, plot](const std::string& key) {
        editPlots([&](auto& plots) { plots[plot] = {{key}}; });
    });
    what->makeSearchable([this] { return quantity_choices(document_.study()); });
    describe(what, name, tr("Plot %1").arg(plot + 1), tr("The quantity on this plot's y axis."));
    QToolButton* also = smallButton(name + ".also", "+", tr("Adds more quantities to this plot, or removes them."));
    also->setAccessibleName(tr("More quantities"));
    const auto toggle = [this, plot](const std::string& key) {
        editPlots([&](auto& plots) {
            if (plot >= plots.size()) return;
            if (std::erase(plots[plot].show, key) == 0 || plots[plot].show.empty()) plots[plot].show.push_back(key);
        });
    };
    connect(also, &QToolButton::clicked, this, [=, this] {
        const Study& study = document_.study();
        ChoicePopup::openAt(also, quantity_choices(study, true), study.plots().at(plot).show, toggle);
    });
    auto* log = new ChoiceBox(
        {{"auto", "auto"}, {"log", "log"}, {"linear", "linear"}},
        [this, plot](const std::string& key) { editPlots([&](auto& plots) { plots[plot].y.scale = key; }); });
    describe(log, name + ".scale", tr("y scale"), tr("Whether this plot's y axis is linear or logarithmic."));
    log->setMinimumContentsLength(3);
    const auto removePlot = [this, plot] { editPlots([&](auto& plots) { plots.erase(plots.begin() + plot); }); };
    QToolButton* remove = smallButton(name + ".remove", "×", tr("Removes this plot."), removePlot);
    remove->setAccessibleName(tr("Remove plot"));

    auto* holder = new QWidget;
    lineUp(holder, Qt::Horizontal, 2, {what, also, log, remove}, what);
    form_->addRow(holder);
    refreshers_.emplace_back([=, this](const Study& study) {
        const std::vector<PlotView> plots = study.plots();
        if (holder->isHidden() == (plot < plots.size()) || !isVisible())
            form_->setRowVisible(holder, plot < plots.size());
        if (plot >= plots.size()) return;
        what->showKey(plots[plot].show.front());
        log->showKey(plots[plot].y.scale);
        also->setEnabled(!plots[plot].shown().front()->has_own_axis());

        remove->setEnabled(plots.size() > 1);
    });
}

ChoiceBox* ViewPanel::addChoice(const QString& objectName, const QString& name, const QString& help,
                                const std::vector<Choice>& choices, const std::function<std::string&(View&)>& field) {
    auto* box = new ChoiceBox(choices, [this, field](const std::string& key) {
        edit([&](View& view) {
            const std::string measure = view.x_measure;
            field(view) = key;
            if (view.x_measure == measure) return;
            // The label and range of x, and the slope's range, were given in the units of the other measure.
            view.x = {view.x.scale};
            view.slope.reset();
        });
    });
    addDescribed(*form_, box, objectName, name, help);
    refreshers_.emplace_back([box, field](const Study& study) {
        View view = study.view;
        box->showKey(field(view));
    });
    return box;
}

Field* ViewPanel::numberBox(const char* what, const std::function<void(View&, double)>& store) {
    return new Field(
        [=, this](const std::string& text) { return edit([&](View& view) { store(view, numberFrom(text, what)); }); });
}

void ViewPanel::addNumbers() {
    Field* power = numberBox("k", [](View& view, double number) { view.x_power = number; });
    addDescribed(*form_, power, "x.power", tr("Power k"), tr("The exponent k, when the x axis shows n ÷ dᵏ."));
    Field* recovered = numberBox("recovered_above", [](View& view, double number) { view.recovered_above = number; });
    addDescribed(*form_, recovered, "recovered_above", tr("Recovered above"),
                 tr("A run has recovered the true direction if its final correlation |m| with that direction is above "
                    "this value."));

    auto* slope = new QCheckBox(tr("Fit a slope"));
    describe(slope, "slope", tr("Fit a slope"),
             tr("Fits a power law (a straight line on log-log axes) between two values of x, and shows its slope with "
                "a 95% confidence interval."));
    connect(slope, &QCheckBox::clicked, this, [this, slope](bool on) {
        const auto change = [&](View& view) {
            view.slope = on ? std::optional(starting_slope_range(document_.study())) : std::nullopt;
        };
        if (!edit(change)) slope->setChecked(false);
    });
    Field* from = numberBox("from", [](View& view, double number) {
        if (view.slope) view.slope->first = number;
    });
    Field* to = numberBox("to", [](View& view, double number) {
        if (view.slope) view.slope->second = number;
    });
    describe(from, "slope.from", tr("Slope from"), tr("The smallest x that is used to fit the slope."));
    describe(to, "slope.to", tr("Slope to"), tr("The largest x that is used to fit the slope."));
    form_->addRow(slope, rowOf({from, new QLabel(tr("to")), to}));
    refreshers_.emplace_back([=](const Study& study) {
        const View& view = study.view;
        power->showValue(number_text(view.x_power));
        power->setEnabled(view.x_is_samples_per_dimension());
        recovered->showValue(number_text(view.recovered_above));
        slope->setChecked(view.slope.has_value());
        for (Field* end : {from, to}) {
            end->setEnabled(view.slope.has_value());
            end->showValue(!view.slope ? "" : number_text(end == from ? view.slope->first : view.slope->second));
        }
    });
}

void ViewPanel::addAxisReset() {
    const auto reset = [](View& view) {
        view.x = {view.x.scale};
        for (PlotView& plot : view.plots) plot.y = {plot.y.scale};
    };
    QToolButton* button =
        smallButton("axes.reset", tr("Automatic axes"), tr("Resets all axis labels and ranges to the automatic ones."),
                    [this, reset] { edit(reset); });
    form_->addRow(button);
    refreshers_.emplace_back([button, reset](const Study& study) {
        View automatic = study.view;
        reset(automatic);
        button->setEnabled(automatic != study.view);
    });
}

void ViewPanel::addOverlays() {
    form_->addRow(heading(tr("Theory on the plot")));
    for (const Overlay& overlay : overlays()) {
        auto* box = new QCheckBox(qt(overlay.source.empty() ? overlay.name : overlay.name + "\n" + overlay.source));
        describe(box, "overlay." + qt(overlay.key), qt(overlay.title()), qt(overlay.help));
        connect(box, &QCheckBox::clicked, this, [this, &overlay](bool on) {
            edit([&](View& view) {
                view.overlays.erase(overlay.key);
                if (on) view.overlays.insert(overlay.key);
            });
        });
        form_->addRow(box);
        refreshers_.emplace_back([this, box, &overlay](const Study& study) {
            box->setChecked(study.view.overlays.contains(overlay.key));
            box->setVisible(offers_overlay(study.view, overlay, inapplicable_));
        });
    }
}

void ViewPanel::findInapplicableOverlays(const Computation& computation) {
    const auto& plan = computation.results().plan;
    if (!plan || !computation.current()) return;
    // Most changes only move the cursor, which cannot change the answer.
    const std::pair now(plan, computation.study().view.plots);
    if (std::exchange(checkedFor_, now) != now) inapplicable_ = inapplicable_overlays(computation.study(), *plan);
}

}  // namespace descent
