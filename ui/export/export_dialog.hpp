// Prepares a figure for a paper or a slide, with a live preview.
#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QTableWidget>

#include "core/plot/figure/figure.hpp"
#include "ui/controls/fields.hpp"
#include "ui/controls/file_prompts.hpp"
#include "ui/document/computation.hpp"

namespace descent {

/// Returns the study's figure for export: without cursor or zoom, and with a note if some fits are unfinished.
Figure exportedFigure(const Computation& computation);

/// The dialog's edits are stored in the study's view, so that an exported file, which carries the study, gives the same
/// picture when it is opened again.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    ExportDialog(Document& document, Computation& computation, std::optional<Figure> inspected, QWidget* parent);

    [[nodiscard]] Figure figure() const;
    /// Writes the file in the format that its ending names. Shows the outcome in the dialog, and returns whether it
    /// worked.
    bool saveAs(const SaveTarget& target);

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { redraw_.start(30); }

private:
    [[nodiscard]] bool inspecting() const;
    [[nodiscard]] std::size_t plot() const;
    bool editAxis(bool vertical, const std::function<void(AxisView&)>& change);
    [[nodiscard]] AxisView axis(bool vertical) const;
    /// A file name in the chosen format.
    [[nodiscard]] std::string exampleName() const;
    void addFormat();
    void addTitle();
    void addAxis(bool vertical);
    void addCurves();
    QLayout* buttons();
    void writeAnimated(const QString& path);
    void refresh();
    void drawPreview();

    Document& document_;
    Computation& computation_;
    std::optional<Figure> inspected_;
    std::array<AxisView, 2> inspectedAxes_;
    QFormLayout* form_ = new QFormLayout;
    ChoiceBox* format_ = nullptr;
    ChoiceBox* what_ = nullptr;
    QCheckBox* grey_ = new QCheckBox(tr("Preview in greyscale"));
    QCheckBox* withData_ = new QCheckBox(tr("Put the data files in the page"));
    QLabel* preview_ = new QLabel;
    QLabel* report_ = namedLabel("export.report");
    QTableWidget* curves_ = nullptr;
    QTimer redraw_;
    std::vector<std::function<void()>> refreshers_;
};

}  // namespace descent
