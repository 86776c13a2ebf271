#include "ui/controls/data_panel.hpp"

#include <QAction>
#include <QToolButton>

#include "core/tasks/data/data_files.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/theory/task_analysis.hpp"
#include "ui/text.hpp"

namespace descent {

DataPanel::DataPanel(Document& document, Computation& computation) : document_(document), computation_(computation) {
    setObjectName("file.row");
    description_->setAlignment(Qt::AlignTop);
    const auto button = [this](const QString& command, const QString& text, const QString& help) {
        return smallButton("file." + command, text, help,
                           [=, this] { window()->findChild<QAction*>(command)->trigger(); });
    };
    QToolButton* columns =
        button("dataColumns", tr("Columns…"),
               tr("Shows the first rows of the data, and lets you choose the target and the input columns."));
    QToolButton* other =
        button("openData", tr("Other data…"), tr("Opens another data file: a table, or images and their labels."));
    lineUp(this, Qt::Vertical, 3, {file_, description_})->addLayout(buttonRow({columns, other}));
    connect(&computation, &Computation::updated, this, &DataPanel::refresh);
}

void DataPanel::refresh() {
    const Resolved values = document_.study().resolved(document_.curve());
    if (files_of(values.task()) == nullptr) return;
    const std::string path = value_text(values["data"]);
    file_->setText(path.empty() ? tr("Drop a file on the window.") : qt(file_name_of(path)));
    // While the same file is being read again, its description stays.
    if (std::exchange(path_, path) != path) description_->clear();
    file_->setToolTip(asRichText(qt(path)));
    description_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    const Problem problem = values.stated_problem();
    if (problem.task->ready() || !computation_.error().isEmpty())
        description_->setText(problem.task->ready() ? qt(data_words(problem)) : "");
}

}  // namespace descent
