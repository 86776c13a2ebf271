#include "ui/controls/study_panel.hpp"

#include <QFormLayout>

#include "core/report/summary.hpp"
#include "core/views/controls/view_controls.hpp"
#include "ui/controls/random_samples_button.hpp"

namespace descent {

StudyPanel::StudyPanel(Document& document, Computation& computation, QAction* enlargeTruth)
    : document_(document),
      truth_(new TruthPanel(document, enlargeTruth)),
      file_(new DataPanel(document, computation)),
      curves_(new CurveList(document, computation)) {
    column_->setContentsMargins(8, 2, 8, 6);
    column_->setSpacing(2);
    task_ = new ChoiceBox(task_choices(), [this](const std::string& key) {
        if (!document_.chooseTask(key)) refresh();
    });
    task_->setMaxVisibleItems(task_->count());
    describe(task_, "task.choice", tr("Task"),
             tr("The problem that the models learn, such as a formula or your own data file."));
    auto* taskRow = new QWidget;
    lineUp(taskRow, Qt::Horizontal, 6, {heading(tr("Learn")), task_}, task_);
    column_->addWidget(taskRow);
    addSection(Setting::Group::truth, tr("Ground truth"), "truth", truth_);
    addSection(Setting::Group::data, tr("Data"), "data", file_);
    auto* samplesRow = new QWidget;
    lineUp(samplesRow, Qt::Horizontal, 6, {ownSamples_, randomSamplesButton(document, "samples.random")}, ownSamples_);
    column_->addWidget(samplesRow);
    addSection(Setting::Group::curve, tr("Curves"), "curves", curves_);
    addCurveOptions();
    column_->addWidget(curves_->warningBox());
    column_->addStretch();
    connect(&document, &Document::replaced, this, [this] { keptVisible_.clear(); });
    connect(&document, &Document::changed, this, &StudyPanel::refresh);
    // A data file is read during planning, and its size decides where some sliders end.
    connect(&computation, &Computation::planned, this, [this] {
        if (file_->isVisible()) refresh();
    });
    refresh();
}

void StudyPanel::addSection(Setting::Group group, const QString& title, const QString& name, QWidget* panel) {
    QToolButton* more = more_[group] = moreButton(name + ".more", tr("Shows the advanced settings of this section."));
    connect(more, &QToolButton::toggled, this, [this] {
        keptVisible_.clear();
        refresh();
    });
    auto* header = new QWidget;
    lineUp(header, Qt::Horizontal, -1, {heading(title), more})->setStretch(0, 1);
    header->setContentsMargins(0, 1, 0, 0);
    column_->addWidget(header);
    column_->addWidget(panel);
    for (const SettingOffer& offer : all_setting_offers()) {
        if (offer.section == group) column_->addWidget(controls_[offer.setting] = new SettingControl(document_, offer));
    }
}

void StudyPanel::addCurveOptions() {
    auto* form = new QFormLayout(curveOptions_);
    form->setContentsMargins({});
    form->setVerticalSpacing(2);
    column_->addWidget(curveOptions_);
    const auto setSummary = [this](Study& study, const std::string& key) {
        study.curves[document_.curve()].summary = key;
    };
    summary_ = new ChoiceBox(curve_summary_choices(), document_.editor(tr("change summary"), setSummary));
    addDescribed(*form, summary_, "curve.summary", tr("Summary"),
                 tr("How this curve's runs are combined into one plotted point, such as by their median."));
    const auto setEnd = [this](Study& study, const std::string& text) {
        study.curves.at(document_.curve()).sweep_to =
            text.empty() ? std::nullopt : std::optional(numberFrom(text, "sweep_to"));
    };
    sweepTo_ = new Field(document_.editor(tr("change curve's end"), setEnd));
    sweepTo_->setPlaceholderText(tr("the sweep's end"));
    addDescribed(*form, sweepTo_, "curve.sweep_to", tr("Ends at"),
                 tr("The largest swept value at which this curve is computed (sweep_to). Use it to skip slow fits."));
}

void StudyPanel::showOnly(LessonControls keys) {
    lesson_ = std::move(keys);
    refresh();
}

void StudyPanel::refresh() {
    const Study& study = document_.study();
    const StudyControls offered = study_controls(study, document_.curve(), lesson_);
    for (const auto& [group, more] : more_) more->parentWidget()->setVisible(offered.headings.contains(group));
    std::set<const Setting*> shown;
    for (const SettingOffer& offer : offered.settings) {
        if (!controls_.contains(offer.setting)) continue;  // The settings of a file are in the Columns dialog.
        if (offer.changed) keptVisible_.insert(offer.setting);
        if (offer.behind_more && !more_.at(offer.section)->isChecked() && !keptVisible_.contains(offer.setting))
            continue;
        controls_.at(offer.setting)->display(offer);
        shown.insert(offer.setting);
    }
    for (const auto& [setting, control] : controls_) control->setVisible(shown.contains(setting));
    task_->parentWidget()->setVisible(offered.task_list);
    task_->showKey(chosen_task(study.resolved(document_.curve())));
    truth_->setVisible(offered.truth_panel);
    truth_->refresh();
    file_->setVisible(offered.file_panel);
    file_->refresh();
    ownSamples_->parentWidget()->setVisible(offered.own_samples > 0 && !lesson_);
    ownSamples_->setText(offered.own_samples == 1 ? tr("1 sample of your own")
                                                  : tr("%1 samples of your own").arg(offered.own_samples));
    curves_->setVisible(offered.curve_list);
    curves_->warningBox()->setVisible(offered.curve_list);
    for (QToolButton* button : curves_->findChildren<QToolButton*>()) button->setVisible(!lesson_);
    curves_->refresh();
    curveOptions_->setVisible(!lesson_ && !study.curves.empty() && more_.at(Setting::Group::curve)->isChecked());
    if (study.curves.empty()) return;
    const Curve& curve = study.curves[document_.curve()];
    summary_->setEnabled(!fixed_summary(study));
    summary_->showKey(fixed_summary(study).value_or(curve.summary));
    sweepTo_->showValue(curve.sweep_to ? number_text(*curve.sweep_to) : "");
}

}  // namespace descent
