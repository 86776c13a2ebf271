#include "ui/export/export_dialog.hpp"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPushButton>

#include "core/base/errors.hpp"
#include "core/io/data_records.hpp"
#include "core/io/result_tables.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "ui/export/export_formats.hpp"
#include "ui/export/export_progress.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/figure_renderer.hpp"
#include "ui/export/page_controls.hpp"
#include "ui/export/web_engine.hpp"
#include "ui/text.hpp"

namespace descent {

Figure exportedFigure(const Computation& computation) {
    Figure figure = study_figure(computation.study(), computation.results(), computation.theory(), computation.fits());
    note_unfinished(figure, computation.progress().done, computation.progress().total);
    return figure;
}

ExportDialog::ExportDialog(Document& document, Computation& computation, std::optional<Figure> inspected,
                           QWidget* parent)
    : QDialog(parent), document_(document), computation_(computation), inspected_(std::move(inspected)) {
    setWindowTitle(tr("Export a figure"));
    setObjectName("export");
    addFormat();
    std::vector<Choice> parts = {{"all", "All plots"}};
    const std::vector<PlotView> plots = document.study().plots();
    for (std::size_t k = 0; plots.size() > 1 && k < plots.size(); ++k)
        parts.push_back({std::to_string(k), plots[k].shown().front()->name});
    if (inspected_) parts.push_back({"inspector", "The inspector's view"});
    what_ = new ChoiceBox(parts, [this](const std::string&) { refresh(); });
    addDescribed(*form_, what_, "export.what", tr("Export"),
                 tr("What to export: all plots, one of them, or the inspector's view."));
    form_->setVerticalSpacing(4);
    addPageSize(*form_, document, [this] { return figure(); }, refreshers_);
    addPageLook(*form_, document, "export.", refreshers_);
    addTitle();
    addAxis(false);
    addAxis(true);
    addAnimation(*form_, document, refreshers_, [this] { return isAnimated(exampleName()); });
    describe(withData_, "export.withData", withData_->text(),
             tr("Anyone who gets the page then has your complete data files. Without them, readers must drop their own "
                "copies on the page."));
    form_->addRow(QString(), withData_);
    refreshers_.emplace_back([this] {
        form_->setRowVisible(withData_, isWebPage(exampleName()) && !data_files_of(document_.study()).empty());
    });
    addCurves();
    describe(grey_, "export.grey", tr("Preview in greyscale"),
             tr("Shows how the figure will look in black and white print."));
    form_->addRow(grey_);

    preview_->setObjectName("export.preview");
    preview_->setAccessibleName(tr("Preview"));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    preview_->setBackgroundRole(QPalette::Mid);
    preview_->setAutoFillBackground(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(preview_, 0, 0);
    grid->addLayout(form_, 0, 1);
    grid->addLayout(buttons(), 1, 0, 1, 2);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 1);
    resize(1100, 620);

    redraw_.setSingleShot(true);
    connect(&redraw_, &QTimer::timeout, this, &ExportDialog::drawPreview);
    connect(grey_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(&document, &Document::refused, report_, &QLabel::setText);
    connect(&document, &Document::changed, report_, &QLabel::clear);
    connect(&computation, &Computation::updated, this, &ExportDialog::refresh);
    refresh();
}

bool ExportDialog::inspecting() const {
    return what_->currentData() == "inspector";
}

std::size_t ExportDialog::plot() const {
    return std::min<std::size_t>(what_->currentData().toString().toUInt(), document_.study().plots().size() - 1);
}

Figure ExportDialog::figure() const {
    if (inspecting()) {
        Figure out = *inspected_;
        out.legend_place = document_.study().view.legend;
        apply_view(out.panels.front().x, inspectedAxes_[0]);
        apply_view(out.panels.front().y, inspectedAxes_[1]);
        return out;
    }
    Figure out = exportedFigure(computation_);
    if (what_->currentData() != "all") keep_plot(out, static_cast<int>(plot()));
    return out;
}

std::string ExportDialog::exampleName() const {
    return "figure" + exportFormats().at(format_->currentIndex()).ending().toStdString();
}

void ExportDialog::addFormat() {
    std::vector<Choice> choices;
    for (const ExportFormat& format : exportFormats())
        choices.push_back({format.filter.toStdString(),
                           QString("%1 (%2)").arg(format.purpose, format.ending()).toStdString(), format.help});
    format_ = new ChoiceBox(choices, [this](const std::string&) { refresh(); });
    addDescribed(*form_, format_, "export.format", tr("Format"),
                 tr("The file format, listed by what you want to use it for."));
}

void ExportDialog::addTitle() {
    auto* title = new Field([this](const std::string& text) {
        if (!inspecting()) return document_.edit(tr("change title"), [&](Study& study) { study.title = text; });
        inspected_->title = text;
        refresh();
        return true;
    });
    describe(title, "export.title", tr("Title"),
             tr("The figure's title. Text between dollar signs is typeset as mathematics, if that is turned on in the "
                "Figure tab."));
    auto* shown = new QCheckBox(tr("show"));
    describe(shown, "export.show_title", tr("Show the title"),
             tr("Draws the title above the plots. Figures in papers usually have only a caption."));
    connect(shown, &QCheckBox::clicked, this,
            [this](bool on) { document_.edit(tr("change title"), [&](Study& study) { study.view.show_title = on; }); });
    form_->addRow(tr("Title"), rowOf({title, shown}));
    const auto moveLegend = [](Study& study, const std::string& key) { study.view.legend = key; };
    auto* legend = new ChoiceBox(legend_places, document_.editor(tr("move legend"), moveLegend));
    addDescribed(*form_, legend, "export.legend", tr("Legend"), tr("Where the legend is placed."));
    refreshers_.emplace_back([=, this] {
        title->showValue(inspecting() ? inspected_->title : document_.study().title);
        shown->setChecked(document_.study().view.show_title);
        shown->setVisible(!inspecting());
        legend->showKey(document_.study().view.legend);
    });
}

AxisView ExportDialog::axis(bool vertical) const {
    if (inspecting()) return inspectedAxes_[vertical ? 1 : 0];
    return vertical ? document_.study().plots()[plot()].y : document_.study().view.x;
}

bool ExportDialog::editAxis(bool vertical, const std::function<void(AxisView&)>& change) {
    const bool accepted = document_.edit(tr("change axis"), [&](Study& study) {
        if (inspecting()) return change(inspectedAxes_[vertical ? 1 : 0]);
        if (vertical) study.view.plots = study.plots();
        change(vertical ? study.view.plots[plot()].y : study.view.x);
    });
    refresh();
    return accepted;
}

void ExportDialog::addAxis(bool vertical) {
    const QString name = vertical ? "y" : "x";
    const QString which =
        vertical ? tr(" With several plots, this applies to the first, or to the one chosen under Export.") : QString();
    auto* label = new Field(
        [=, this](const std::string& text) { return editAxis(vertical, [&](AxisView& view) { view.label = text; }); });
    addDescribed(*form_, label, "export." + name + ".label", tr("%1 label").arg(name),
                 tr("Leave it empty for the automatic label.") + which);
    const auto end = [&](const char* key, std::optional<double> AxisView::* member) {
        auto* field = new Field([=, this](const std::string& text) {
            return editAxis(vertical, [&](AxisView& view) {
                view.*member = text.empty() ? std::nullopt : std::optional(numberFrom(text, key));
            });
        });
        describe(field, "export." + name + "." + key, name + " " + key,
                 tr("Leave it empty for the automatic range.") + which);
        field->setPlaceholderText(tr("auto"));
        refreshers_.emplace_back(
            [=, this] { field->showValue(axis(vertical).*member ? number_text(*(axis(vertical).*member)) : ""); });
        return field;
    };
    label->setPlaceholderText(tr("auto"));
    form_->addRow(tr("%1 from").arg(name),
                  rowOf({end("from", &AxisView::from), new QLabel(tr("to")), end("to", &AxisView::to)}));
    refreshers_.emplace_back([=, this] { label->showValue(axis(vertical).label); });
}

void ExportDialog::addCurves() {
    curves_ = new QTableWidget(static_cast<int>(document_.study().curves.size()), 2);
    describe(curves_, "export.curves", tr("Curves"),
             tr("Double-click a name or a colour (#rrggbb, or a name such as teal) to change it."));
    curves_->setHorizontalHeaderLabels({tr("Curve"), tr("Colour")});
    curves_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    curves_->verticalHeader()->hide();
    curves_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    curves_->setTabKeyNavigation(false);
    for (int cell = 0; cell < 2 * curves_->rowCount(); ++cell)
        curves_->setItem(cell / 2, cell % 2, new QTableWidgetItem);
    form_->addRow(curves_);
    connect(curves_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        const QString text = item->text();
        document_.edit(tr("restyle curve"), [&](Study& study) {
            Curve& curve = study.curves.at(item->row());
            if (item->column() == 0) curve.label = text.toStdString();
            if (item->column() == 1)
                curve.colour = (QColor::isValidColorName(text) ? QColor(text).name() : text).toStdString();
        });
        refresh();
    });
    refreshers_.emplace_back([this] {
        const QSignalBlocker quiet(curves_);
        const std::vector<std::string> labels = document_.study().labels();
        const std::vector<Stroke> strokes = curve_strokes(document_.study());
        for (int row = 0; row < std::min<int>(curves_->rowCount(), static_cast<int>(labels.size())); ++row) {
            const QString colour = qt(strokes[row].colour);
            curves_->item(row, 0)->setText(qt(labels[row]));
            curves_->item(row, 1)->setText(colour);
            curves_->item(row, 1)->setData(Qt::DecorationRole, QColor(colour));
        }
    });
}

QLayout* ExportDialog::buttons() {
    auto* box = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(box, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto add = [&](const QString& name, const QString& text, const QString& help,
                         const std::function<void()>& act) {
        QPushButton* button = box->addButton(text, QDialogButtonBox::ActionRole);
        describe(button, "export." + name, QString(text).remove('&'), help);
        connect(button, &QPushButton::clicked, this, act);
    };
    add("caption", tr("Copy ca&ption"),
        tr("Copies a caption that describes the settings, the runs and any failed fits."), [this] {
            QGuiApplication::clipboard()->setText(qt(caption(computation_.study(), computation_.results(), figure())));
            report_->setText(tr("The caption is on the clipboard."));
        });
    add("copy", tr("C&opy figure"), tr("Puts the picture on the clipboard."), [this] {
        copyFigure({figure(), computation_.study(), computation_.results()});
        report_->setText(tr("The figure is on the clipboard."));
    });
    add("save", tr("&Save as…"), tr("Writes a file in the chosen format."), [this] {
        QStringList filters;
        for (const ExportFormat& format : exportFormats()) filters += format.filter;
        const SaveTarget target = askWhereToSave(this, tr("Export"), "figure", filters, format_->currentIndex());
        if (!target.path.isEmpty()) saveAs(target);
    });
    return lineUp(nullptr, Qt::Horizontal, -1, {report_, box}, report_);
}

bool ExportDialog::saveAs(const SaveTarget& target) {
    const QString& path = target.path;
    try {
        if (path.endsWith(".csv", Qt::CaseInsensitive)) {
            writeTable(target, computation_.study(), summary_csv(computation_.study(), computation_.results()));
        } else if (isAnimated(path.toStdString())) {
            writeAnimated(path);
        } else {
            writeFigure({figure(), computation_.study(), computation_.results()}, path.toStdString());
        }
    } catch (const Stopped&) {
        report_->setText(tr("Cancelled; nothing was written."));
        return false;
    } catch (const std::runtime_error& error) {
        report_->setText(qt(error.what()));
        return false;
    }
    const QString note = isWebPage(path.toStdString()) ? missingEngineNote() : QString();
    report_->setText((tr("Saved %1.").arg(QFileInfo(path).fileName()) + " " + note).trimmed());
    return true;
}

void ExportDialog::writeAnimated(const QString& path) {
    if (inspecting())
        throw InputError(
            "the inspector's view cannot be saved as an animation or a web page: choose All plots under Export, and "
            "what "
            "to animate under Animate");
    // These are copies, because new results keep arriving while the export runs.
    const Study study = computation_.study();
    const Results results = computation_.results();
    withProgress(this, tr("Fitting and drawing the frames…"), [&](const ReportProgress& progress) {
        writeFigure({figure(), study, results, withData_->isChecked() ? PageData::included : PageData::left_out},
                    path.toStdString(), progress);
    });
}

void ExportDialog::refresh() {
    for (const auto& refresher : refreshers_) refresher();
    if (!redraw_.isActive()) redraw_.start(computation_.running() ? 300 : 0);
}

void ExportDialog::drawPreview() {
    const Page& page = document_.study().view.page;
    const double pixelsPerMm =
        std::min((preview_->width() - 20) / page.width_mm, (preview_->height() - 20) / page.height_mm);
    QImage image = figureImage(figure(), page, 25.4 * std::max(0.1, pixelsPerMm) * devicePixelRatioF());
    if (page.transparent()) {
        QPainter under(&image);
        QImage squares(2, 2, QImage::Format_RGB32);
        for (int k = 0; k < 4; ++k) squares.setPixel(k % 2, k / 2, k % 3 == 0 ? 0xffffffff : 0xffe6e6e6);
        under.setCompositionMode(QPainter::CompositionMode_DestinationOver);
        under.fillRect(image.rect(), QBrush(squares.scaled(20, 20)));
    }
    if (grey_->isChecked()) image.convertTo(QImage::Format_Grayscale8);
    image.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(QPixmap::fromImage(image));
}

}  // namespace descent
