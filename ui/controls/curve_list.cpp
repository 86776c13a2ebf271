#include "ui/controls/curve_list.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenu>
#include <QPainter>

#include "core/plot/panels/sweep_view.hpp"
#include "core/report/warnings.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "core/views/controls/view_controls.hpp"
#include "ui/controls/choice_popup.hpp"
#include "ui/text.hpp"
#include "ui/theme.hpp"

namespace descent {
namespace {

/// Under this role an item keeps the values that its icon shows, so that the icon is painted only when they change.
constexpr int iconKeyRole = Qt::UserRole;
constexpr QSize iconSize(26, 12);

/// A short line in the curve's colour and dashes, followed by a cross if the curve has a warning.
QIcon curveIcon(const Stroke& stroke, bool warned, double pixelRatio) {
    QPixmap picture(iconSize * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    const PlotStyle style{.dark = darkTheme()};
    painter.setPen(style.pen(stroke));
    painter.drawLine(0, 6, warned ? 14 : 26, 6);
    if (warned) {
        painter.setPen(style.pen({"#d55e00"}));
        painter.drawLine(17, 2, 25, 10);
        painter.drawLine(17, 10, 25, 2);
    }
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

/// Splits the text at semicolons, or else at commas, or else at spaces. Formulas can contain commas and spaces, so only
/// semicolons separate them.
std::vector<Value> valuesFrom(const QString& text, const Setting& setting) {
    std::vector<Value> values;
    const QChar separator = setting.kind == Setting::Kind::formula || text.contains(';') ? ';'
                            : text.contains(',')                                         ? ','
                                                                                         : ' ';
    for (const QString& part : text.split(separator, Qt::SkipEmptyParts))
        values.emplace_back(part.trimmed().toStdString());
    return values;
}

}  // namespace

CurveList::CurveList(Document& document, Computation& computation)
    : document_(document),
      computation_(computation),
      remove_(smallButton("curves.remove", tr("Remove"), tr("Removes the selected curve."))),
      vary_(smallButton("curves.vary", tr("Vary…"),
                        tr("Replaces the selected curve by several curves, one for each value of a setting."))),
      remedy_(smallButton("curves.cure", tr("Fix it"),
                          tr("Applies the fix that the warning suggests to the selected curve."))) {
    setObjectName("curves.row");
    describe(list_, "curves", tr("Curves"),
             tr("Select a curve to edit and inspect it. Untick it to hide it; double-click or press F2 to rename it."));
    list_->setIconSize(iconSize);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QToolButton* adder = smallButton("curves.add", tr("Add"), tr("Adds a curve. You choose its model from a list."));
    connect(adder, &QToolButton::clicked, this, [this, adder] {
        const Study& study = document_.study();
        ChoicePopup::openAt(adder, model_choices(study, study.curves.size()), {},
                            [this](const std::string& key) { add(key); });
    });

    lineUp(this, Qt::Vertical, 3, {list_})->addLayout(buttonRow({adder, remove_, vary_}));
    lineUp(warningBox_, Qt::Vertical, -1, {warning_, remedy_});

    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) { document_.select(row, document_.run()); });
    connect(list_, &QListWidget::itemChanged, this, &CurveList::itemEdited);
    connect(vary_, &QToolButton::clicked, this, &CurveList::vary);
    connect(remove_, &QToolButton::clicked, this, [this] {
        document_.edit(tr("remove curve"), [&](Study& study) { study.replace_curve(document_.curve(), {}); });
    });
    connect(remedy_, &QToolButton::clicked, this, [this] {
        document_.edit(remedy_->text().toLower(),
                       [&](Study& study) { study.curves.at(document_.curve()).settings[remedyKey_] = true; });
    });
    connect(&computation, &Computation::updated, this, &CurveList::refresh);
}

void CurveList::itemEdited(QListWidgetItem* item) {
    const int row = list_->row(item);
    const bool renamed = item->text() != qt(document_.study().labels()[row]);
    document_.edit(renamed ? tr("rename curve") : tr("show or hide curve"), [&](Study& study) {
        study.curves[row].hidden = item->checkState() != Qt::Checked;
        if (renamed) study.curves[row].label = item->text().toStdString();
    });
    refresh();
}

void CurveList::add(const std::string& model) {
    const auto append = [&](Study& study) {
        study.curves.emplace_back();
        study.choose_model(study.curves.size() - 1, model);
    };
    if (document_.edit(tr("add curve"), append)) document_.select(list_->count() - 1, document_.run());
}

void CurveList::vary() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Vary a setting"));
    auto* values = new QLineEdit;
    describe(values, "vary.values", tr("Values"),
             tr("One value for each new curve. Separate values by commas, and formulas by semicolons."));
    QLabel* hint = plainLabel();
    hint->setMinimumHeight(3 * fontMetrics().lineSpacing());
    hint->setAlignment(Qt::AlignTop);
    const auto explain = [hint](const std::string& key) {
        hint->setText(tr("Each must be %1. Separate them by %2.")
                          .arg(qt(setting_named(key).rule()),
                               setting_named(key).kind == Setting::Kind::formula ? "semicolons" : "commas"));
    };
    auto* key = new ChoiceBox(vary_choices(document_.study(), document_.curve()), explain);
    describe(key, "vary.setting", tr("Setting"), tr("The setting in which the new curves differ."));
    key->showKey(document_.study().sweeps_over("noise") ? "truth" : "noise");
    if (key->currentIndex() < 0) key->setCurrentIndex(0);
    explain(key->currentData().toString().toStdString());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(tr("&Setting"), key);
    form->addRow(tr("&Values"), values);
    form->addRow(hint);
    form->addRow(buttons);
    connect(&document_, &Document::refused, hint, &QLabel::setText);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, dialog, [=, this] {
        const Setting& setting = setting_named(key->currentData().toString().toStdString());
        if (document_.edit(tr("vary curve"), [&](Study& study) {
                study.vary(document_.curve(), setting.key, valuesFrom(values->text(), setting));
            }))
            dialog->accept();
    });
    dialog->resize(28 * fontMetrics().height(), 11 * fontMetrics().height());
    dialog->open();
    values->setFocus();
}

void CurveList::refresh() {
    const Study& study = document_.study();
    const std::vector<std::string> labels = study.labels();
    const int count = static_cast<int>(labels.size());
    std::vector<std::string> messages(count);
    remedyKey_.clear();
    const bool upToDate = computation_.current() && computation_.study().curves.size() == labels.size();
    for (const Warning& warning :
         upToDate ? warnings(computation_.study(), computation_.results()) : std::vector<Warning>{}) {
        if (warning.curve) messages[*warning.curve] += (messages[*warning.curve].empty() ? "" : "\n") + warning.text;
        if (warning.curve == document_.curve() && !warning.remedy.empty()) remedyKey_ = warning.remedy;
    }
    const std::vector<Stroke> strokes = curve_strokes(study);
    const QSignalBlocker quiet(list_);
    setItemCount(*list_, count);
    for (int row = 0; row < count; ++row) {
        QListWidgetItem* item = list_->item(row);
        item->setFlags(item->flags() | Qt::ItemIsEditable | Qt::ItemIsUserCheckable);
        item->setText(qt(labels[row]));
        item->setCheckState(study.curves[row].hidden ? Qt::Unchecked : Qt::Checked);
        item->setToolTip(asRichText(qt(messages[row].empty() ? labels[row] : messages[row])));
        const Stroke& stroke = strokes[row];
        const QVariant key = QVariantList{qt(stroke.colour), stroke.dash, messages[row].empty(), darkTheme()};
        if (item->data(iconKeyRole) == key) continue;
        item->setData(iconKeyRole, key);
        item->setIcon(curveIcon(stroke, !messages[row].empty(), devicePixelRatioF()));
    }
    list_->setCurrentRow(count > 0 ? document_.curve() : -1);
    list_->setFixedHeight(std::clamp(count, 1, 6) * std::max(list_->sizeHintForRow(0), fontMetrics().height()) + 4);
    remove_->setEnabled(count > 0);
    vary_->setEnabled(count > 0);
    warning_->setText(count > 0 ? qt(messages[document_.curve()]) : "");
    if (!remedyKey_.empty()) remedy_->setText(tr("Turn on %1").arg(qt(setting_named(remedyKey_).name).toLower()));
    remedy_->setVisible(!remedyKey_.empty());
    warning_->setVisible(count > 0 && !messages[document_.curve()].empty());
}

}  // namespace descent
