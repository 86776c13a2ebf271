#include "ui/controls/data_preview.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/tasks/data/data_files.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"
#include "core/theory/task_analysis.hpp"
#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr std::size_t mostShownColumns = 200;
constexpr int rowsAboveValues = 3;

/// The indices of the columns to show. The target is usually the first or the last, so a wide table keeps its last ten.
std::vector<std::size_t> shownColumns(const Table& table) {
    std::vector<std::size_t> columns;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        if (k + 10 < mostShownColumns || k + 10 >= table.columns.size()) columns.push_back(k);
    }
    return columns;
}

/// The uses that a column can be given. The key of each is the setting that names the columns with that use.
std::vector<Choice> usesOf(const Column& column, bool mayBeTarget) {
    using Kind = Column::Kind;
    const bool numbers = column.holds_numbers();
    std::vector<Choice> uses;
    if (numbers) uses.push_back({"numbers", "Input"});
    if (numbers || column.kind == Kind::text) uses.push_back({"categories", "Categories"});
    if (!uses.empty() && mayBeTarget) uses.push_back({"target", "Target"});
    uses.push_back({"ignore", "Left out"});
    return uses;
}

QString kindOf(const Column& column) {
    constexpr std::array names = {"numbers", "text", "names", "dates", "row numbers", "empty"};
    return column.kind == Column::Kind::text ? QObject::tr("text, %1 values").arg(column.levels.size())
                                             : names[static_cast<int>(column.kind)];
}

/// The text of the row "Prepared", such as "2 missing, filled in".
QString treatmentOf(const Dataset& dataset, std::size_t column) {
    const Dataset::Input& input = dataset.inputs()[column];
    const Targets& targets = dataset.targets();
    QStringList done;
    if (input.use == ColumnRole::Use::left_out)
        done += qt(input.reason.empty() ? "left out" : "left out: " + input.reason);
    if (input.use == ColumnRole::Use::target) {
        done +=
            targets.classes.empty() ? QObject::tr("centred") : QObject::tr("%1 classes").arg(targets.classes.size());
        if (const std::size_t dropped = dataset.table().rows - targets.rows.size(); dropped > 0)
            done += QObject::tr("%1 rows dropped").arg(dropped);
    }
    if (!input.levels.empty()) done += QObject::tr("%1 inputs").arg(input.levels.size());
    if (input.missing > 0) done += QObject::tr("%1 missing, filled in").arg(input.missing);
    return done.join(", ");
}

}  // namespace

DataPreview::DataPreview(Document& document, QWidget* parent) : QDialog(parent), document_(document) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Columns"));
    describe(grid_, "preview.table", tr("The first rows"),
             tr("In the row Use, choose whether each column is a numeric input, a categorical input, the target, or "
                "left out."));
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setSelectionMode(QAbstractItemView::NoSelection);
    grid_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    grid_->horizontalHeader()->setMaximumSectionSize(20 * fontMetrics().height());
    auto* choices = new QHBoxLayout;
    for (const SettingOffer& offer : all_setting_offers()) {
        if (offer.section != Setting::Group::file) continue;
        choices->addWidget(controls_[offer.setting] = new SettingControl(document, offer));
        choices->addSpacing(fontMetrics().height());
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    choices->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(words_);
    column->addWidget(grid_, 1);
    column->addLayout(filesRow());
    column->addLayout(choices);
    resize(56 * fontMetrics().height(), 25 * fontMetrics().height());
    connect(&document, &Document::changed, this, &DataPreview::refresh);
    refresh();
}

QLayout* DataPreview::filesRow() {
    // The choices of columns were made for another sheet.
    const auto chooseSheet = [](Study& study, const std::string& sheet) {
        study.force("sheet", sheet);
        for (const char* key : {"target", "numbers", "categories", "ignore"})
            study.force(key, setting_named(key).fallback);
    };
    sheets_ = new ChoiceBox({}, document_.editor(tr("change sheet"), chooseSheet));
    describe(sheets_, "preview.sheet", tr("Sheet"), tr("Which sheet of the workbook is read."));
    lineUp(sheetRow_, Qt::Horizontal, 6, {new QLabel(tr("Sheet")), sheets_});
    sheetRow_->hide();
    testSet_->setWordWrap(false);
    QToolButton* choose = smallButton("preview.chooseTestSet", tr("Test on a file…"),
                                      tr("Uses a separate file as the test set. It must have the same columns."),
                                      [this] { parentWidget()->findChild<QAction*>("openTestData")->trigger(); });
    removeTestSet_ = smallButton(
        "preview.removeTestSet", tr("Remove"), tr("Stops using the test file, and tests on held-out rows of the data."),
        [this] { document_.edit(tr("change test set"), [](Study& study) { set_test_files(study, {}, {}); }); });
    QBoxLayout* row = lineUp(nullptr, Qt::Horizontal, 12, {sheetRow_, testSet_, choose, removeTestSet_});
    row->addStretch();
    return row;
}

void DataPreview::refresh() {
    const Problem problem = document_.study().resolved(document_.curve()).stated_problem();
    if (files_of(*problem.task) == nullptr) return reject();
    for (const SettingOffer& offer : study_controls(document_.study(), document_.curve()).settings) {
        if (offer.section == Setting::Group::file) controls_.at(offer.setting)->display(offer);
    }
    const DataOptions options = files_of(*problem.task)->request().options;
    if (std::exchange(options_, options) == options) return;
    testSet_->setText(options.test_data.empty() ? tr("Test set: rows that each run holds out")
                                                : tr("Test set: %1").arg(qt(file_name_of(options.test_data))));
    removeTestSet_->setVisible(!options.test_data.empty());
    readTask_.start([this, problem, options](const std::stop_token& /*stop*/, const BackgroundTask::Deliver& deliver) {
        std::shared_ptr<const Table> table;
        std::shared_ptr<const Dataset> dataset;
        std::string words;
        try {
            table = table_from(options.data, options.text);
            dataset = dataset_from(options);
            words = data_words(problem) + "\n" + joined(problem.task->notes(), "\n");
        } catch (const std::runtime_error& error) {
            words = error.what();
        }
        deliver([this, table, dataset, words] { display(table, dataset.get(), qt(words).trimmed()); });
    });
}

void DataPreview::display(const std::shared_ptr<const Table>& table, const Dataset* dataset, const QString& words) {
    words_->setText(words);
    words_->setForegroundRole(dataset != nullptr ? QPalette::WindowText : QPalette::BrightText);
    const bool newTable = std::exchange(table_, table) != table;
    if (newTable) grid_->clear();
    if (!table) return;
    std::vector<Choice> sheets;
    for (const std::string& name : table->sheets) sheets.push_back({name, name});
    sheets_->setChoices(sheets);
    sheets_->showKey(table->sheet);
    sheetRow_->setVisible(sheets.size() > 1);
    const std::vector<std::size_t> columns = shownColumns(*table);
    grid_->setColumnCount(static_cast<int>(columns.size()));
    grid_->setRowCount(rowsAboveValues + static_cast<int>(table->first_rows.size()));
    QStringList rowNames = {tr("Use"), tr("Contains"), tr("Prepared")};
    for (std::size_t row = 1; row <= table->first_rows.size(); ++row) rowNames += QString::number(row);
    grid_->setVerticalHeaderLabels(rowNames);
    for (int place = 0; place < std::ssize(columns); ++place) {
        const std::size_t k = columns[place];
        const Column& column = table->columns[k];
        const QString name = column.name.empty() ? QString::number(k + 1) : qt(column.name);
        if (newTable) {
            grid_->setHorizontalHeaderItem(place, new QTableWidgetItem(name));
            auto* box = new ChoiceBox(usesOf(column, options_.value().labels.empty()),
                                      [this, k](const std::string& use) { assign(k, use); });
            box->setMinimumContentsLength(7);
            describe(box, QString("preview.use%1").arg(k + 1), name, tr("What this column is used as."));
            grid_->setCellWidget(0, place, box);
            grid_->setItem(1, place, new QTableWidgetItem(kindOf(column)));
        }
        constexpr std::array keys = {"numbers", "categories", "target", "ignore"};
        const ColumnRole::Use use = dataset != nullptr ? dataset->inputs()[k].use : ColumnRole::Use::numbers;
        static_cast<ChoiceBox*>(grid_->cellWidget(0, place))
            ->showKey(dataset != nullptr ? keys[static_cast<int>(use)] : "");
        grid_->setItem(2, place, new QTableWidgetItem(dataset != nullptr ? treatmentOf(*dataset, k) : ""));
        for (int row = 0; row < std::ssize(table->first_rows); ++row) {
            auto* item = new QTableWidgetItem(qt(table->first_rows[row][k]).left(60));
            if (use == ColumnRole::Use::left_out) item->setForeground(palette().placeholderText());
            if (use == ColumnRole::Use::target) item->setForeground(palette().link());
            grid_->setItem(rowsAboveValues + row, place, item);
        }
    }
    grid_->resizeColumnsToContents();
    if (!newTable || dataset == nullptr) return;
    const auto target =
        std::ranges::find(columns, ColumnRole::Use::target, [&](std::size_t k) { return dataset->inputs()[k].use; });
    if (target != columns.end()) grid_->scrollToItem(grid_->item(1, static_cast<int>(target - columns.begin())));
}

void DataPreview::assign(std::size_t column, const std::string& use) {
    const auto namesColumn = [&](const std::string& name) {
        try {
            return column_named(*table_, name, "") == column;
        } catch (const InputError&) {
            return true;  // A name that matches no column is removed too: the dialog has no other way to remove it.
        }
    };
    const std::string name = name_of_column(*table_, column);
    Overrides changes;
    if (use == "target") changes = {{"target", name}, {"task", setting_named("task").fallback}};
    for (const std::string key : {"numbers", "categories", "ignore"}) {
        auto names = std::get<std::vector<std::string>>(document_.value(key));
        std::erase_if(names, namesColumn);
        if (key == use) names.push_back(name);
        changes[key] = names;
    }
    options_.reset();
    document_.set(changes);
    refresh();
}

}  // namespace descent
