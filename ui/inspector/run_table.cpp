#include "ui/inspector/run_table.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

#include "core/base/text/csv.hpp"
#include "core/io/result_tables.hpp"
#include "core/quantities/quantities.hpp"
#include "ui/controls/fields.hpp"
#include "ui/text.hpp"

namespace descent {

/// The table's model. It keeps a copy of the results, because the computation may replace its own at any time.
class RunTable::Rows : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Takes up the results, unless they are unchanged. Returns whether the columns have changed.
    bool load(const Study& study, const Results& results) {
        if (!results.plan) return false;
        const auto arrived = std::ranges::count_if(results.rows, [](const auto& row) { return row.has_value(); });
        const auto state = std::tuple(results.plan, arrived, study.labels());
        if (std::exchange(loaded_, state) == state) return false;
        const std::vector<std::string> before = columns_ ? columns_->names() : std::vector<std::string>{};
        beginResetModel();
        results_ = results;
        columns_.emplace(study, results_);
        order_.clear();
        for (int cell = 0; cell < std::ssize(results_.plan->cells); ++cell) {
            for (int run = 0; run < results_.plan->runs; ++run) {
                if (results_.row(results_.plan->cells[cell], run)) order_.emplace_back(cell, run);
            }
        }
        arrange();
        endResetModel();
        return before != columns_->names();
    }

    /// Returns the cell and the run that a row of the table shows.
    [[nodiscard]] std::pair<int, int> source(int row) const { return order_[row]; }
    [[nodiscard]] const std::string& keyOf(int column) const { return columns_->names()[column]; }
    [[nodiscard]] Value field(int row, int column) const {
        return columns_->field(results_.plan->cells[order_[row].first], order_[row].second, column);
    }
    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(order_.size()); }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
        return columns_ ? static_cast<int>(columns_->names().size()) : 0;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section >= columnCount({})) return {};
        const std::string& key = keyOf(section);
        if (role == Qt::ToolTipRole) return tr("In a CSV file: %1").arg(qt(key));
        if (role != Qt::DisplayRole) return {};
        const auto quantity = std::ranges::find(quantities(), key, &Quantity::key);
        return qt(quantity != quantities().end() ? quantity->get().name : key);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::TextAlignmentRole) return {};
        const Value value = field(index.row(), index.column());
        const auto* number = std::get_if<double>(&value);
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | (number != nullptr ? Qt::AlignRight : Qt::AlignLeft));
        return number != nullptr && *number != std::floor(*number) ? QString::number(*number, 'g', 5)
                                                                   : qt(value_text(value));
    }

    void sort(int column, Qt::SortOrder order) override {
        sortColumn_ = column;
        descending_ = order == Qt::DescendingOrder;
        beginResetModel();
        arrange();
        endResetModel();
    }

private:
    void arrange() {
        if (sortColumn_ < 0 || sortColumn_ >= columnCount({})) return;
        std::vector<std::pair<Value, std::pair<int, int>>> keyed;
        keyed.reserve(order_.size());
        for (int row = 0; row < std::ssize(order_); ++row) keyed.emplace_back(field(row, sortColumn_), order_[row]);
        std::stable_sort(keyed.begin(), keyed.end(), [&](const auto& a, const auto& b) {
            if (a.first.index() != b.first.index()) return a.first.index() < b.first.index();  // Blanks come last.
            return descending_ ? b.first < a.first : a.first < b.first;
        });
        for (std::size_t row = 0; row < keyed.size(); ++row) order_[row] = keyed[row].second;
    }

    std::tuple<std::shared_ptr<const Plan>, std::ptrdiff_t, std::vector<std::string>> loaded_;
    Results results_;
    std::optional<RunColumns> columns_;
    std::vector<std::pair<int, int>> order_;
    int sortColumn_ = -1;
    bool descending_ = false;
};

RunTable::RunTable(Computation& computation) : computation_(computation), rows_(new Rows(this)) {
    describe(this, "numbers", tr("Every run"),
             tr("Click a heading to sort. Ctrl+C copies the selected rows, or all of them; Enter or a double click "
                "inspects a run."));
    setModel(rows_);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setAlternatingRowColors(true);
    setWordWrap(false);
    verticalHeader()->hide();
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setResizeContentsPrecision(20);
    setSortingEnabled(true);
    refreshTimer_.setSingleShot(true);
    connect(&refreshTimer_, &QTimer::timeout, this, &RunTable::refresh);
    connect(&computation, &Computation::updated, this, [this] {
        if (!computation_.running()) return refresh();
        if (isVisible() && !refreshTimer_.isActive()) refreshTimer_.start(500);
    });
    connect(this, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (!refreshTimer_.isActive() && computation_.current())
            emit runPicked(rows_->source(index.row()).first, rows_->source(index.row()).second);
    });
}

void RunTable::refresh() {
    refreshTimer_.stop();
    if (!isVisible()) return;
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    if (!rows_->load(computation_.study(), computation_.results())) return;
    for (int column = 0; column < rows_->columnCount({}); ++column) {
        setColumnWidth(column, std::max(horizontalHeader()->sectionSizeHint(column),
                                        fontMetrics().horizontalAdvance('0') * (column == 0 ? 22 : 10)));
    }
}

void RunTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    refresh();
}

void RunTable::keyPressEvent(QKeyEvent* event) {
    event->matches(QKeySequence::Copy) ? copy() : QTableView::keyPressEvent(event);
}

void RunTable::copy() const {
    const int columns = rows_->columnCount({});
    const QItemSelection selection = selectionModel()->selection();
    std::string text;
    for (int row = -1; row < rows_->rowCount({}); ++row) {
        if (row >= 0 && !selection.isEmpty() && !selection.contains(rows_->index(row, 0))) continue;
        for (int column = 0; column < columns; ++column) {
            const Value value = row < 0 ? rows_->keyOf(column) : rows_->field(row, column);
            text += std::holds_alternative<double>(value) ? value_text(value) : csv_text(value_text(value), '\t');
            text += column + 1 < columns ? '\t' : '\n';
        }
    }
    QGuiApplication::clipboard()->setText(qt(text));
}

}  // namespace descent
