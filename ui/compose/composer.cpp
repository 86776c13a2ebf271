#include "ui/compose/composer.hpp"

#include <QFileInfo>
#include <QMenu>

#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/points_file.hpp"
#include "core/plot/marks/pins.hpp"
#include "core/plot/marks/user_marks.hpp"
#include "core/views/inspector/run_view.hpp"
#include "ui/compose/inline_edit.hpp"
#include "ui/controls/file_prompts.hpp"
#include "ui/text.hpp"

namespace descent {

Composer::Composer(Document& document, Computation& computation, FigureView& plot, QLabel& description)
    : QObject(&plot),
      document_(document),
      computation_(computation),
      plot_(plot),
      textEditor_(new FigureTextEditor(document, plot, description)),
      marks_(new MarkTool(document, plot, *textEditor_)) {
    connect(marks_, &MarkTool::menuWanted, this, &Composer::offerMenu);
}

void Composer::removeFit(const ChosenFit& chosen) {
    document_.edit(tr("remove fit"),
                   [&](Study& study) { std::erase(study.curves.at(chosen.cell->curve).fits, chosen.asked); });
}

void Composer::toggleFit(ShownFit fit) {
    const Cell* cell = computation_.cursorCell();
    if (cell == nullptr) return emit warned(tr("There is no fit under the cursor yet."));
    const InspectorView& view = fit.view.empty() ? inspector_views().front() : inspector_view_named(fit.view);
    if (view.page != InspectorView::Page::figure)
        return emit warned(tr("The tab %1 has no picture to put on the figure.").arg(qt(view.name)));
    fit.run = view.shows_many_runs ? 0 : computation_.shownRun();
    for (const ChosenFit& other : chosen_fits(computation_.study(), computation_.results())) {
        if (other.cell == cell && other.run == fit.run && other.asked.view == fit.view &&
            other.asked.at_step == fit.at_step) {
            removeFit(other);
            return emit fitToggled(false);
        }
    }
    const bool added = document_.edit(tr("show fit"), [&](Study& study) {
        for (std::size_t axis = 0; axis < study.sweeps.size(); ++axis) fit.at[study.sweeps[axis].over] = cell->at[axis];
        Curve& curve = study.curves.at(cell->curve);
        curve.hidden = false;
        curve.fits.insert(std::ranges::upper_bound(curve.fits, fit.at, {}, &ShownFit::at), fit);
    });
    if (added) emit fitToggled(true);
}

PlotAnchor Composer::anchorAt(const std::optional<QPointF>& position) const {
    const std::size_t panel = position ? plot_.panelAt(*position).value_or(0) : 0;
    const std::vector<descent::Panel>& panels = plot_.figure().panels;
    return panels.empty()
               ? PlotAnchor{}
               : anchor_of(panels[panels[panel].inset || panels[panel].study > 0 ? 0 : panel], document_.study());
}

QRect Composer::editingPlace() const {
    return {0, 0, plot_.width(), plot_.height() / 3};
}

void Composer::addFormula(const std::optional<QPointF>& position) {
    const std::vector<Sweep>& sweeps = document_.study().sweeps;
    const QString hint = tr("A formula, such as 3*%1^(-2/3)").arg(sweeps.empty() ? "n" : qt(sweeps[0].over));
    const auto add = [anchor = PlotAnchor{anchorAt(position).plot}](Study& study, const std::string& text) {
        study.view.lines.push_back({.formula = text, .anchor = anchor});
    };
    editInline(plot_.viewport(), editingPlace(), {}, hint, document_.editor(tr("add formula"), add));
}

void Composer::editFormula(int line) {
    const auto change = [line](Study& study, const std::string& text) { study.view.lines.at(line).formula = text; };
    editInline(plot_.viewport(), editingPlace(), document_.study().view.lines.at(line).formula, tr("The formula"),
               document_.editor(tr("change formula"), change));
}

void Composer::choosePoints(const std::optional<QPointF>& position) {
    const QString filter = tr("Tables (*.csv *.tsv *.txt *.dat *.xlsx *.npy *.npz)");
    for (const QString& path : askWhatToOpen(&plot_, tr("Points for the plot"), filter)) addPoints(path, position);
}

void Composer::addPoints(const QString& path, const std::optional<QPointF>& position) {
    const QString name = QFileInfo(path).fileName();
    const std::vector<Sweep>& sweeps = document_.study().sweeps;
    PointsFile file;
    try {
        file = read_points(read_file(path.toStdString()), sweeps.empty() ? "x" : sweeps[0].over);
    } catch (const std::runtime_error& error) {
        return emit warned(name + ": " + qt(error.what()));
    }
    const bool added = document_.edit(tr("add points"), [&](Study& study) {
        for (Line& line : file.lines) {
            if (line.label.empty() || line.label == "y") line.label = QFileInfo(path).completeBaseName().toStdString();
            if (study.view.math) line.label = qt(line.label).replace("$", "\\$").toStdString();
            line.anchor = anchorAt(position);
            study.view.lines.push_back(line);
        }
    });
    if (added && !file.remarks.empty()) emit warned(name + ": " + qt(joined(file.remarks, "; ")) + ".");
}

void Composer::pin() {
    document_.edit(tr("pin"), [&](Study& study) {
        add_pin(study.view, pin_of(computation_.study(), computation_.results(), computation_.theory()));
    });
}

void Composer::unpin() {
    document_.edit(tr("unpin"), [](Study& study) { study.view.pins.clear(); });
}

void Composer::offerMenu(const QPointF& position) {
    auto* menu = new QMenu(&plot_);
    menu->setObjectName("plot.menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto panel = plot_.panelAt(position);
    const std::vector<descent::Panel>& panels = plot_.figure().panels;
    const bool own = panel && panels[*panel].study == 0;
    if (panel && !own) {
        menu->addAction(tr("Remove this study"), this, [this, index = panels[*panel].study - 1] {
            document_.edit(tr("remove study"), [&](Study& study) {
                if (index < std::ssize(study.below)) study.below.erase(study.below.begin() + index);
            });
        });
    }
    if (const auto mark = marks_->markAt(position)) {
        menu->addAction(tr("Edit its words"), this, [=, this] {
            textEditor_->edit({Owner::Kind::mark, *mark}, {position.toPoint(), QSize(1, 1)});
        });
        menu->addAction(tr("Remove this mark"), this, [this, index = *mark] {
            document_.edit(tr("remove mark"),
                           [&](Study& study) { study.view.marks.erase(study.view.marks.begin() + index); });
        });
        menu->addSeparator();
    }
    if (own && panels[*panel].inset) {
        menu->addAction(
            tr("Remove this fit"), this, [this, place = static_cast<std::size_t>(panels[*panel].chosen_fit)] {
                const std::vector<ChosenFit> fits = chosen_fits(computation_.study(), computation_.results());
                if (computation_.current() && place < fits.size()) removeFit(fits[place]);
            });
    } else if (own) {
        menu->addAction(tr("Show the fit at the cursor"), this, [this] { toggleFit({}); });
        menu->addAction(tr("Add a formula…"), this, [=, this] { addFormula(position); });
        menu->addAction(tr("Add points from a file…"), this, [=, this] { choosePoints(position); });
    }
    for (const Choice& kind : own ? mark_kinds : std::vector<Choice>{})
        menu->addAction(tr("%1 here").arg(qt(kind.name)), this, [=, this] { marks_->place(kind.key, position); });
    menu->addSeparator();
    menu->addAction(tr("Edit the title"), textEditor_, &FigureTextEditor::editTitle);
    menu->addAction(tr("Edit the description"), textEditor_, &FigureTextEditor::editDescription);
    menu->popup(plot_.viewport()->mapToGlobal(position.toPoint()));
}

}  // namespace descent
