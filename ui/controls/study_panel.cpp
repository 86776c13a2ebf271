#include "ui/controls/study_panel.hpp"
#include "core/report/summary.hpp"
#include "ui/controls/data_limits.hpp"

#include <QFormLayout>

namespace descent {
namespace {

/// Behind "More", unless a lesson names it.
bool secondary(const Setting& setting, const Model& model) {
    if (setting.of_curve()) return setting.key != "model" && std::ranges::count(model.main_settings, setting.key) == 0;
    return setting.group == Setting::Group::truth || setting.rare;
}

}  // namespace

StudyPanel::StudyPanel(Document& document, Computation& computation, QAction* enlargeTruth)
    : document_(document),
      column_(new QVBoxLayout(this)),
      truth_(new TruthPanel(document, enlargeTruth)),
      file_(new DataPanel(document, computation)),
      curves_(new CurveList(document, computation)) {
    column_->setContentsMargins(8, 2, 8, 6);
    column_->setSpacing(2);
    addSection(tr("Ground truth"), "truth", truth_, {Setting::Group::truth});
    addSection(tr("Data"), "data", file_, {Setting::Group::data});
    addSection(tr("Curves"), "curves", curves_, {Setting::Group::curve, Setting::Group::advanced});
    addCurveOptions();
    column_->addWidget(curves_->warningBox());
    column_->addStretch();
    connect(&document, &Document::replaced, this, [this] { insisted_.clear(); });
    connect(&document, &Document::changed, this, &StudyPanel::refresh);
    // Once data is read, its size decides where sliders end.
    connect(&computation, &Computation::planned, this, [this] {
        if (file_->isVisible()) refresh();
    });
    refresh();
}

void StudyPanel::addSection(const QString& title, const QString& name, QWidget* lead,
                            std::initializer_list<Setting::Group> groups) {
    Section& section = sections_.emplace_back(
        Section{new QWidget, smallButton(name + ".more", tr("More"), tr("Shows the rarer settings of this section."))});
    section.more->setCheckable(true);
    section.more->setAutoRaise(true);
    section.more->setForegroundRole(QPalette::PlaceholderText);
    connect(section.more, &QToolButton::toggled, this, [this] {
        insisted_.clear();
        refresh();
    });
    auto* row = new QHBoxLayout(section.header);
    row->setContentsMargins(0, 1, 0, 0);
    row->addWidget(heading(title), 1);
    row->addWidget(section.more);
    column_->addWidget(section.header);
    if (lead != nullptr) column_->addWidget(lead);
    for (const Setting::Group group : groups) {
        std::vector<const Setting*> rows;
        for (const Setting& setting : settings()) {
            if (setting.group == group && setting.kind != Setting::Kind::formula) rows.push_back(&setting);
        }
        // What a curve is comes before its numbers.
        if (group == Setting::Group::curve)
            std::ranges::stable_partition(rows, [](const Setting* one) { return one->kind == Setting::Kind::choice; });
        for (const Setting* setting : rows)
            column_->addWidget(section.controls.emplace_back(new SettingControl(document_, *setting)));
    }
}

void StudyPanel::addCurveOptions() {
    std::vector<Choice> choices = summaries();
    choices.insert(choices.begin(), {"", "As in the view"});
    summary_ = new ChoiceBox(choices, [this](const std::string& key) {
        document_.edit(tr("change summary"), [&](Study& study) { study.curves[document_.curve()].summary = key; });
    });
    describe(summary_, "curve.summary", tr("Summary"), tr("How this curve's runs become one point."));
    sweepTo_ = new Field([this](const std::string& text) {
        return document_.edit(tr("change curve's end"), [&](Study& study) {
            study.curves.at(document_.curve()).sweep_to =
                text.empty() ? std::nullopt : std::optional(numberFrom(text, "sweep_to"));
        });
    });
    sweepTo_->setPlaceholderText(tr("the sweep's end"));
    describe(sweepTo_, "curve.sweep_to", tr("Ends at"),
             tr("Ends this curve early, where its fits would be slow (sweep_to)."));
    column_->addWidget(curveOptions_ = new QWidget);
    auto* form = new QFormLayout(curveOptions_);
    form->setContentsMargins({});
    form->setVerticalSpacing(2);
    form->addRow(tr("Summary"), summary_);
    form->addRow(tr("Ends at"), sweepTo_);
}

void StudyPanel::showOnly(std::optional<std::vector<std::string>> keys) {
    only_ = std::move(keys);
    refresh();
}

bool StudyPanel::wanted(const std::string& key) const {
    return !only_ || std::ranges::count(*only_, key) > 0;
}

void StudyPanel::refresh() {
    const Study& study = document_.study();
    const Resolved resolved = study.resolved(document_.curve());
    const std::vector<std::string> unread =
        study.curves.empty() ? std::vector<std::string>{} : study.unread(document_.curve());
    for (const Section& section : sections_) {
        section.header->setVisible(!only_ && (resolved.has_truth() || &section != sections_.data()));
        for (SettingControl* control : section.controls) {
            const Setting& setting = control->setting();
            const bool ofCurve = setting.of_curve();
            const bool swept = study.sweeps_over(setting.key);
            // A value that a file gives in vain is warned about, and needs its control to be mended.
            const bool inVain = std::ranges::count(unread, setting.key) > 0;
            const bool ofOtherSource = ((!resolved.has_truth() || setting.of_one_task) && !resolved.reads(setting)) ||
                                       uselessOnData(setting, resolved);
            const bool read =
                swept || inVain || (ofCurve ? !study.curves.empty() && resolved.reads(setting) : !ofOtherSource);
            // A changed setting is always on show, and stays when it is changed back.
            if (document_.value(setting.key) != setting.default_for(resolved.model().key))
                insisted_.insert(setting.key);
            const bool changed = insisted_.contains(setting.key);
            const bool shown = wanted(setting.key) && read &&
                               (only_ || !secondary(setting, resolved.model()) || section.more->isChecked() || swept ||
                                inVain || changed);
            if (shown) control->refresh();
            control->setVisible(shown);
            if (shown && !ofCurve)
                control->setEnabled(swept || inVain || resolved.reads(setting) || study.depends_on(setting.key));
        }
    }
    truth_->setVisible(wanted("truth") && resolved.has_truth());
    if (resolved.has_truth()) truth_->refresh();
    file_->setVisible(wanted("data") && !resolved.has_truth());
    file_->refresh();
    for (QWidget* widget : {static_cast<QWidget*>(curves_), curves_->warningBox()})
        widget->setVisible(wanted("curves"));
    for (QToolButton* button : curves_->findChildren<QToolButton*>()) button->setVisible(!only_);
    curves_->refresh();
    curveOptions_->setVisible(!only_ && !study.curves.empty() && sections_.back().more->isChecked());
    if (study.curves.empty()) return;
    const Curve& curve = study.curves[document_.curve()];
    summary_->setEnabled(!fixed_summary(study));
    summary_->showKey(fixed_summary(study).value_or(curve.summary));
    sweepTo_->showValue(curve.sweep_to ? number_text(*curve.sweep_to) : "");
}

}  // namespace descent
