#include "ui/compose/figure_panel.hpp"

#include <QCheckBox>
#include <QListWidget>

#include "core/study/labels.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

using ExtraRow = std::pair<std::string, Value>;

/// Returns the extra rows to offer: one for each value of each setting in which the curves differ, except the setting
/// that makes the ordinary rows.
std::vector<ExtraRow> possibleRows(const Study& study) {
    std::vector<ExtraRow> rows = study.view.extra_rows;
    for (const Setting* setting : facet_choices(study)) {
        for (std::size_t k = 0; k < study.curves.size() && setting->key != study.view.facet; ++k) {
            const ExtraRow row(setting->key, study.resolved(k).as_given(*setting));
            if (std::ranges::count(rows, row) == 0) rows.push_back(row);
        }
    }
    return rows;
}

std::string rowName(const ExtraRow& row) {
    return row.first + " = " + value_text(row.second);
}

}  // namespace

FigurePanel::FigurePanel(Document& document, Composer& composer, const QList<QAction*>& adders)
    : document_(document), composer_(composer), form_(new QFormLayout(this)) {
    form_->setContentsMargins(8, 6, 8, 6);
    form_->setVerticalSpacing(3);
    addRows();
    addPageLook(*form_, document, "page.", refreshers_);
    auto* math = new QCheckBox(tr("Typeset $…$ as mathematics"));
    describe(math, "math", tr("Mathematics"),
             tr("In titles and labels: $\\sigma^2$, $\\frac{p}{n}$, $\\sqrt{d}$, $\\|\\hat f - f\\|$. \\$ gives a "
                "dollar sign."));
    connect(math, &QCheckBox::clicked, this,
            [this](bool on) { document_.edit(tr("change view"), [&](Study& study) { study.view.math = on; }); });
    refreshers_.emplace_back([this, math] { math->setChecked(document_.study().view.math); });
    form_->addRow(math);

    form_->addRow(heading(tr("Add to the figure")));
    auto* grid = new QGridLayout;
    grid->setSpacing(3);
    for (int k = 0; k < adders.size(); ++k) {
        QToolButton* button = smallButton("figure." + adders[k]->objectName(), QString(adders[k]->text()).remove('&'),
                                          adders[k]->toolTip());
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, adders[k], &QAction::trigger);
        grid->addWidget(button, k / 2, k % 2);
    }
    form_->addRow(grid);
    addList();
    const QString hint =
        tr("Double-click the title, an axis label or a curve's name to edit it. Drag a mark to move it.");
    form_->addRow(plainLabel(hint, QPalette::PlaceholderText));
    connect(&document, &Document::changed, this, &FigurePanel::refresh);
}

void FigurePanel::refresh() {
    if (!isVisible()) return;
    for (const auto& refresher : refreshers_) refresher();
}

void FigurePanel::addRows() {
    const auto chooseFacet = [](Study& study, const std::string& key) {
        study.view.facet = key;
        study.view.extra_rows.clear();
    };
    const auto chooseExtra = [](Study& study, const std::string& key) {
        study.view.extra_rows = possibleRows(study);
        std::erase_if(study.view.extra_rows, [&](const ExtraRow& row) { return rowName(row) != key; });
    };
    auto* facet = new ChoiceBox({}, document_.editor(tr("change rows"), chooseFacet));
    auto* extra = new ChoiceBox({}, document_.editor(tr("change rows"), chooseExtra));
    addDescribed(
        *form_, facet, "facet", tr("Rows by"),
        tr("Splits the figure into rows of plots, one for each value of a setting in which the curves differ."));
    addDescribed(*form_, extra, "extra_rows", tr("Extra row"),
                 tr("Adds one more row, with all the curves that have this value of another setting."));
    refreshers_.emplace_back([=, this] {
        const Study& study = document_.study();
        std::vector<const Setting*> settings = facet_choices(study);
        if (!study.view.facet.empty() && std::ranges::count(settings, &setting_named(study.view.facet)) == 0)
            settings.push_back(&setting_named(study.view.facet));
        std::vector<Choice> choices = {{"", settings.empty() ? "Nothing (the curves are alike)" : "Nothing", ""}};
        for (const Setting* setting : settings)
            choices.push_back({setting->key, study.title_of(*setting), setting->help});
        facet->setChoices(choices);
        facet->showKey(study.view.facet);
        choices = {{"", "Nothing", ""}};
        for (const ExtraRow& row : study.view.facet.empty() ? std::vector<ExtraRow>{} : possibleRows(study))
            choices.push_back({rowName(row), rowName(row), ""});
        extra->setChoices(choices);
        extra->setEnabled(choices.size() > 1);
        extra->showKey(study.view.extra_rows.empty() ? "" : rowName(study.view.extra_rows.front()));
    });
}

std::vector<FigurePanel::Addition> FigurePanel::additions() const {
    const Study& now = document_.study();
    const auto erasing = [](auto list, int index) {
        return [list, index](Study& study) { list(study).erase(list(study).begin() + index); };
    };
    std::vector<Addition> out;
    const std::vector<std::string> labels = now.labels();
    for (std::size_t curve = 0; curve < now.curves.size(); ++curve) {
        for (int k = 0; k < std::ssize(now.curves[curve].fits); ++k) {
            const ShownFit& fit = now.curves[curve].fits[k];
            std::string where = labels[curve];
            for (const auto& [key, value] : fit.at) where += ", " + key + " = " + brief_text(value, {});
            if (!fit.view.empty()) where += ", " + fit.view;
            out.push_back({tr("Fit: %1, run %2").arg(qt(where), QString::number(fit.run)),
                           erasing([curve](Study& study) -> auto& { return study.curves[curve].fits; }, k)});
        }
    }
    for (int k = 0; k < std::ssize(now.view.lines); ++k) {
        const Line& line = now.view.lines[k];
        const auto remove = erasing([](Study& study) -> auto& { return study.view.lines; }, k);
        if (line.formula.empty()) {
            const auto rename = [this, k] { composer_.textEditor().edit({Owner::Kind::line, k}, {}); };
            out.push_back({tr("Points: %1").arg(qt(line.label)), remove, rename, k});
        } else {
            out.push_back({tr("Formula: %1").arg(qt(line.formula)), remove, [this, k] { composer_.editFormula(k); }});
        }
    }
    for (int k = 0; k < std::ssize(now.view.marks); ++k) {
        const UserMark& mark = now.view.marks[k];
        out.push_back(
            {qt(part_named<Choice>(mark_kinds, mark.kind, "mark").name + (mark.text.empty() ? "" : ": " + mark.text)),
             erasing([](Study& study) -> auto& { return study.view.marks; }, k),
             [this, k] { composer_.textEditor().edit({Owner::Kind::mark, k}, {}); }});
    }
    for (int k = 0; k < std::ssize(now.view.pins); ++k)
        out.push_back({tr("Pin %1").arg(k + 1), erasing([](Study& study) -> auto& { return study.view.pins; }, k)});
    for (int k = 0; k < std::ssize(now.below); ++k)
        out.push_back({tr("Study below: %1").arg(qt(now.below[k].title)),
                       erasing([](Study& study) -> auto& { return study.below; }, k)});
    return out;
}

void FigurePanel::addList() {
    auto* list = new QListWidget;
    describe(list, "additions", tr("Added"),
             tr("The fits, lines, marks, pins and studies that were added to the figure."));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    QToolButton* edit =
        smallButton("additions.edit", tr("Edit"), tr("Edits the formula or the text of the selected item."));
    QToolButton* remove =
        smallButton("additions.remove", tr("Remove"), tr("Removes the selected item from the figure."));
    auto* joinedUp = new QCheckBox(tr("Join the points"));
    describe(joinedUp, "additions.joined", tr("Join the points"),
             tr("Draws the selected points as a line instead of as dots."));
    const auto chosen = [this, list] {
        const std::vector<Addition> all = additions();
        return list->currentRow() >= 0 && list->currentRow() < std::ssize(all) ? all[list->currentRow()] : Addition{};
    };
    const auto follow = [=, this] {
        const Addition own = chosen();
        edit->setEnabled(own.edit != nullptr);
        remove->setEnabled(own.remove != nullptr);
        joinedUp->setEnabled(own.points.has_value());
        joinedUp->setChecked(own.points && !document_.study().view.lines[*own.points].dots);
    };
    connect(list, &QListWidget::currentRowChanged, this, follow);
    connect(list, &QListWidget::itemDoubleClicked, edit, &QToolButton::click);
    connect(edit, &QToolButton::clicked, this, [chosen] { chosen().edit(); });
    connect(remove, &QToolButton::clicked, this,
            [=, this] { document_.edit(tr("remove from figure"), chosen().remove); });
    connect(joinedUp, &QCheckBox::clicked, this, [=, this](bool on) {
        document_.edit(tr("join points"),
                       [&](Study& study) { study.view.lines.at(chosen().points.value()).dots = !on; });
    });
    form_->addRow(list);
    form_->addRow(rowOf({edit, remove, joinedUp}));
    refreshers_.emplace_back([=, this] {
        const std::vector<Addition> all = additions();
        const QSignalBlocker quiet(list);
        const int count = static_cast<int>(all.size());
        const int row = std::min(std::max(0, list->currentRow()), count - 1);
        setItemCount(*list, count);
        for (int k = 0; k < count; ++k) list->item(k)->setText(all[k].text);
        list->setCurrentRow(row);
        follow();
    });
}

}  // namespace descent
