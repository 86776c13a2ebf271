#include "core/tasks/data/test_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "core/tables/categories.hpp"
#include "core/tables/cells.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {
namespace {

constexpr double new_level = -1;

/// The training column's value for that text, which need not be spelt just as it is there.
double level_for(const Column& column, const std::string& text) {
    auto found = std::ranges::find(column.levels, text);
    if (found == column.levels.end()) found = std::ranges::find(column.levels, category_key(text), category_key);
    if (found != column.levels.end()) return static_cast<double>(found - column.levels.begin());
    return marks_missing(text) ? NAN : new_level;
}

/// Finds the columns of a test table that stand for those of a training table.
class ColumnMatcher {
public:
    /// `absent` is a training column that the test table need not have: the target, if that is in a file of its own.
    ColumnMatcher(const Table& training, const Table& test, std::optional<std::size_t> absent)
        : training_(training), test_(test), by_name_(training.has_names() && test.has_names()) {
        for (std::size_t k = 0; k < test.columns.size(); ++k) names_.emplace(test.columns[k].name, k);
        if (absent && test.columns.size() + 1 == training.columns.size()) absent_ = *absent;
        if (training.omits_zeros && test.omits_zeros && test.columns.size() == training.columns.size() &&
            test.columns.front().name != training.columns.front().name)
            throw InputError(
                "its indices and those of the training data seem to count from 0 in one file and from 1 in "
                "the other: save both in the same way");
        if (by_name_ || absent_ != SIZE_MAX || test.columns.size() == training.columns.size()) return;
        throw InputError(
            fmt::format("it has {} columns, and the training data has {}. Without names in both files, "
                        "the columns must be the same and in the same order",
                        test.columns.size(), training.columns.size()));
    }

    [[nodiscard]] bool by_name() const { return by_name_; }

    /// None if the test table is sparse, and has only zeros there.
    [[nodiscard]] std::optional<std::size_t> operator()(std::size_t k) const {
        const std::size_t place = k > absent_ ? k - 1 : k;
        const std::string& name = training_.columns[k].name;
        if (!by_name_ || (place < test_.columns.size() && test_.columns[place].name == name)) return place;
        if (names_.count(name) == 1) return names_.find(name)->second;
        if (test_.omits_zeros && training_.omits_zeros) return std::nullopt;
        std::vector<std::string> names;
        for (const Column& column : test_.columns) names.push_back(lower_case(column.name));
        const auto count = std::ranges::count(names, lower_case(name));
        if (count == 1) return std::ranges::find(names, lower_case(name)) - names.begin();
        throw InputError(fmt::format("it has {} {}, which the training data has.{}",
                                     count == 0 ? "no column" : "several columns called", training_.column_words(k),
                                     count == 0 && names.size() < 2000 ? did_you_mean(name, names) : ""));
    }

private:
    const Table& training_;
    const Table& test_;
    bool by_name_;
    std::size_t absent_ = SIZE_MAX;
    std::multimap<std::string, std::size_t> names_;
};

}  // namespace

double TestSet::Source::translated(double value) const {
    if (!std::isfinite(value)) return gap;
    return levels.empty() ? value : levels[static_cast<std::size_t>(value)];
}

TestSet::Source TestSet::source_for(const Table& training, std::size_t k, const Table& test,
                                    std::optional<std::size_t> column) {
    using Kind = Column::Kind;
    const Column& known = training.columns[k];
    Source out{k, column};
    if (known.ticks) out.gap = 1;
    if (!column || test.columns[*column].kind == Kind::empty) return out;
    const Column& found = test.columns[*column];
    const bool numbers = found.holds_numbers();
    if (known.kind == Kind::text ? found.kind != Kind::text : !numbers) {
        throw InputError(fmt::format("{} holds {}, and in the training data it holds {}", test.column_words(*column),
                                     numbers                     ? "numbers"
                                     : found.kind == Kind::names ? "too many different texts"
                                                                 : "text",
                                     known.kind == Kind::text ? "categories" : "numbers"));
    }
    for (const std::string& text : found.levels) out.levels.push_back(level_for(known, text));
    return out;
}

TestSet::TestSet(const Dataset& training, std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels)
    : remarks(table->remarks), table_(std::move(table)), labels_(std::move(labels)) {
    match_inputs(training);
    read_targets(training);
    survey_rows(training);
}

void TestSet::match_inputs(const Dataset& training) {
    const Table& known = training.table();
    const bool target_apart = labels_ != table_ && &training.labels() == &known;
    const ColumnMatcher match(known, *table_, target_apart ? std::optional(training.targets().column) : std::nullopt);
    if (!match.by_name() && (known.has_names() || table_->has_names()))
        remarks.emplace_back("matched its columns by their order, since only one of the two files names them");
    same_layout_ = table_->columns.size() == known.columns.size();
    for (std::size_t k = 0; k < known.columns.size(); ++k) {
        if (!training.inputs()[k].is_input()) continue;
        const Source& source = sources_.emplace_back(source_for(known, k, *table_, match(k)));
        same_layout_ = same_layout_ && source.column == k && known.columns[k].kind != Column::Kind::text;
    }
}

void TestSet::read_targets(const Dataset& training) {
    const Targets& targets = training.targets();
    const Table& known = training.labels();
    const bool in_table = labels_ == table_;
    if (in_table && &known != &training.table())
        throw InputError("the training labels have a file of their own, so give the test labels as test_labels");
    if (labels_->rows != table_->rows)
        throw InputError(fmt::format("it has {} rows, and its labels have {}", table_->rows, labels_->rows));
    const bool matched = in_table || (labels_->columns.size() > 1 && known.has_names() && labels_->has_names());
    const Source source =
        source_for(known, targets.column, *labels_,
                   matched ? ColumnMatcher(known, *labels_, {})(targets.column) : only_label_column(*labels_));
    const Column& column = labels_->columns[source.column.value()];

    for (std::size_t row = 0; row < labels_->rows; ++row) {
        const double stored = labels_->value_at(row, source.column.value());
        double value = source.translated(stored) + 0.0;
        if (std::isnan(value)) continue;
        if (!targets.classes.empty()) {
            const auto found = std::ranges::find(targets.class_values, value);
            if (found == targets.class_values.end()) {
                throw InputError(fmt::format("it has the class {}, and the training data has only {}",
                                             in_quotes(column.text_of(stored)), quoted_list(targets.classes)));
            }
            value = static_cast<double>(found - targets.class_values.begin());
        }
        rows.push_back(row);
        values.push_back(value);
    }
    if (rows.empty()) throw InputError("its target, " + labels_->column_words(*source.column) + ", has no values");
    if (rows.size() < table_->rows)
        remarks.push_back(fmt::format("dropped {} of its rows, which have no target", table_->rows - rows.size()));

    const bool centred = training.scaling() != DataOptions::Scaling::off;
    const auto tested = Vector::Map(values.data(), std::ssize(values)).array();
    if (targets.classes.empty()) {
        const double mean = Vector::Map(targets.values.data(), std::ssize(targets.values)).mean();
        null_risk = (tested - (centred ? mean : 0)).square().mean();
        if (!(null_risk < 1e40)) throw InputError("its target is too large: its mean square must stay below 1e+40");
        return;
    }
    const Vector shares = class_shares(targets.values, targets.classes.size());
    const Vector own = class_shares(values, targets.classes.size());
    commonest_share = own[std::max_element(shares.begin(), shares.end()) - shares.begin()];
    null_risk = centred ? 1 - 2 * shares.dot(own) + shares.squaredNorm() : targets.null_risk;
}

void TestSet::survey_rows(const Dataset& training) {
    std::vector<double> all(training.inputs().size());
    std::vector<double> used(sources_.size() + 1);
    std::set<std::size_t> with_new_categories;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        read(rows[place], all);
        for (std::size_t k = 0; k < sources_.size(); ++k) {
            const std::size_t column = sources_[k].training_column;
            const std::vector<double>& levels = training.inputs()[column].levels;
            used[k] = all[column];
            gaps += std::isfinite(used[k]) ? 0 : 1;
            if (!std::isfinite(used[k])) continue;
            if (std::abs(used[k]) > 1e100)
                throw InputError(training.table().column_words(column) + " has values beyond 1e+100");
            if (!levels.empty() && !std::ranges::binary_search(levels, used[k])) with_new_categories.insert(column);
        }
        used.back() = values[place];
        copies += training.groups().has_copy_of(used) ? 1 : 0;
    }
    std::vector<std::string> names;
    for (const std::size_t column : with_new_categories) names.push_back(training.table().column_words(column));
    if (!names.empty())
        remarks.push_back("found new categories in " + listed(names) + ", which are encoded as all zeros");
    if (gaps > 0) remarks.push_back(fmt::format("filled {} of its values with the training rows' mean", gaps));
    if (copies > 0) remarks.push_back(fmt::format("found {} of its rows in the training data too", copies));
}

void TestSet::read(std::size_t row, std::span<double> out) const {
    if (same_layout_) return table_->read(row, 0, out);
    for (const Source& source : sources_)
        out[source.training_column] = source.column ? source.translated(table_->value_at(row, *source.column)) : 0;
}

std::string TestSet::hash() const {
    return hash_of(*table_, *labels_);
}

}  // namespace descent
