#include "core/tasks/data/dataset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"

namespace descent {
namespace {

using InputUse = ColumnRole::Use;

std::shared_ptr<const Table> with_a_label_for_each_row(const Table& table, std::shared_ptr<const Table> labels) {
    if (labels->rows == table.rows) return labels;
    throw InputError(fmt::format("it has {} rows, and its labels have {}", table.rows, labels->rows));
}

}  // namespace

Dataset::Dataset(std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels, const DataOptions& options)
    : table_(std::move(table)),
      labels_(with_a_label_for_each_row(*table_, std::move(labels))),
      targets_(*labels_, options),
      scaling_(options.scaling != DataOptions::Scaling::guess ? options.scaling
               : table_->image.height > 0                     ? DataOptions::Scaling::together
                                                              : DataOptions::Scaling::columns) {
    for (ColumnRole& role : column_roles(*table_, options)) inputs_.push_back({std::move(role)});
    survey_columns();
    std::vector<std::size_t> used;
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
        if (inputs_[k].is_input()) used.push_back(k);
        dimension_ += inputs_[k].width();
    }
    if (dimension_ == 0)
        throw InputError("no column is left as an input, apart from the target " +
                         labels_->column_words(targets_.column));
    if (dimension_ > static_cast<Index>(most_columns))
        throw InputError(fmt::format("one-hot encoding its categories gives {} inputs, and the limit is {}", dimension_,
                                     most_columns));
    groups_ = RowGroups(*table_, used, targets_);
}

void Dataset::survey_columns() {
    const std::size_t count = inputs_.size();
    std::vector<double> values(count);
    const auto read_values = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
    Eigen::ArrayXd least = Eigen::ArrayXd::Constant(read_values.size(), INFINITY);
    Eigen::ArrayXd most = -least;
    std::vector<std::size_t> missing(count);
    std::map<std::size_t, std::set<double>> categories;
    for (std::size_t k = 0; k < count; ++k) {
        if (inputs_[k].use == InputUse::categories) categories[k];
    }
    for (const std::size_t row : targets_.rows) {
        table_->read(row, 0, values);
        const bool complete = std::isfinite(read_values.sum());
        if (complete) {
            least = least.min(read_values);
            most = most.max(read_values);
        }
        for (Index k = 0; !complete && k < read_values.size(); ++k) {
            if (!std::isfinite(values[k])) {
                ++missing[k];
                continue;
            }
            least[k] = std::min(least[k], values[k]);
            most[k] = std::max(most[k], values[k]);
        }
        for (auto& [k, levels] : categories) {
            if (std::isfinite(values[k]) && levels.insert(values[k]).second && levels.size() > most_levels)
                throw InputError(
                    fmt::format("{} has more categories than the limit of {}", table_->column_words(k), most_levels));
        }
    }
    // Constant columns are kept for images, whose corners may be blank, and for unscaled inputs, which may have a
    // column of ones.
    const bool keeps_constants = table_->image.height > 0 || scaling_ == DataOptions::Scaling::off;
    for (std::size_t k = 0; k < count; ++k) {
        Input& input = inputs_[k];
        if (!input.is_input()) continue;
        const double low = least[static_cast<Index>(k)];
        const double high = most[static_cast<Index>(k)];
        const bool empty = low > high;
        const double size = std::max(std::abs(low), std::abs(high));
        if (empty || (high - low <= least_variation * size && !keeps_constants)) {
            input = {{InputUse::left_out, empty ? "empty" : "constant"}};
            continue;
        }
        input.missing = missing[k];
        if (input.use == InputUse::categories) {
            input.levels.assign(categories[k].begin(), categories[k].end());
            continue;
        }
        if (size > 1e100) throw InputError(table_->column_words(k) + " has values beyond 1e+100");
        if (low == -999 || low == -9999 || low == -99999 || low == -999.9)
            input.remarks.push_back(
                fmt::format("has {}, which is taken as a number; if it means missing, write NA", low));
    }
}

DataShape Dataset::shape() const {
    return {static_cast<double>(targets_.rows.size()), static_cast<int>(dimension_),
            static_cast<int>(targets_.classes.size()), test_ ? test_->null_risk : targets_.null_risk,
            test_ ? static_cast<int>(test_->rows.size()) : 0};
}

bool Dataset::has_gaps() const {
    return std::ranges::any_of(inputs_, [](const Input& input) { return input.missing > 0; }) ||
           (test_ && test_->gaps > 0);
}

std::string Dataset::hash() const {
    return hash_of(*table_, *labels_) + (test_ ? "/" + test_->hash() : "");
}

Dataset::UsableRow Dataset::usable_row(Index number) const {
    const Index in_test = number - std::ssize(targets_.rows);
    if (in_test < 0) return {targets_.rows[number], targets_.values[number]};
    return {test_.value().rows[in_test], test_.value().values[in_test]};
}

void Dataset::read(Index number, std::span<double> out) const {
    const std::size_t row = usable_row(number).row;
    number < std::ssize(targets_.rows) ? table_->read(row, 0, out) : test_.value().read(row, out);
}

std::string Dataset::input_name(Index input) const {
    std::size_t column = 0;
    for (;; ++column) {
        const Index count = inputs_[column].width();
        if (input < count) break;
        input -= count;
    }
    const Column& given = table_->columns[column];
    std::string name = given.name.empty() ? fmt::format("Column {}", column + 1) : given.name;
    if (inputs_[column].levels.empty()) return name;
    return name + " = " + given.text_of(inputs_[column].levels[input]);
}

Points Dataset::raw_inputs(std::span<const Index> usable) const {
    Points x(std::ssize(usable), dimension_);
    std::vector<double> values(inputs_.size());
    const bool only_numbers =
        std::ranges::all_of(inputs_, [](const Input& input) { return input.use == InputUse::numbers; });
    for (Index row = 0; row < x.rows(); ++row) {
        if (only_numbers) {
            read(usable[row], {&x(row, 0), values.size()});
            if (std::isfinite(x.row(row).sum())) continue;
        }
        read(usable[row], values);
        Index at = 0;
        for (std::size_t k = 0; k < values.size(); ++k) {
            const bool known = std::isfinite(values[k]);
            if (inputs_[k].use == InputUse::numbers) x(row, at++) = known ? values[k] : NAN;
            for (const double level : inputs_[k].levels) x(row, at++) = !known ? NAN : values[k] == level ? 1 : 0;
        }
    }
    return x;
}

std::vector<std::string> Dataset::report(const std::string& file_name) const {
    std::vector<std::string> done = table_->remarks;
    std::vector<std::string> out;
    const auto remark = [&](const Table& table, std::size_t k, const std::vector<std::string>& remarks) {
        for (const std::string& text : remarks) {
            if (out.size() < 12) out.push_back(fmt::format("{}: {} {}.", file_name, table.column_words(k), text));
        }
    };
    remark(*labels_, targets_.column, targets_.remarks);
    std::vector<std::string> left_out;
    std::vector<std::string> categories;
    std::vector<std::string> with_gaps;
    std::size_t filled = 0;
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
        const Input& input = inputs_[k];
        if (input.use == InputUse::target || (input.use == InputUse::left_out && input.reason.empty())) continue;
        if (input.use == InputUse::left_out) left_out.push_back(table_->column_words(k) + " (" + input.reason + ")");
        if (input.use == InputUse::categories) categories.push_back(table_->column_words(k));
        if (input.missing > 0) with_gaps.push_back(table_->column_words(k));
        filled += input.missing;
        remark(*table_, k, table_->columns[k].remarks);
        remark(*table_, k, input.remarks);
    }
    const auto counted = [](std::size_t count, const char* what) {
        return fmt::format("{} {}{}", count, what, count == 1 ? "" : "s");
    };
    if (!left_out.empty()) done.push_back("left out " + some_of(left_out));
    if (!categories.empty()) done.push_back("took " + some_of(categories) + " as categories");
    if (filled > 0)
        done.push_back("filled " + counted(filled, "missing value") + " of " + some_of(with_gaps) +
                       " with the training rows' mean");
    if (const std::size_t dropped = table_->rows - targets_.rows.size(); dropped > 0)
        done.push_back("dropped " + counted(dropped, "row") + " without a target");
    if (const std::size_t copies = groups_.copies(); copies > 0)
        done.push_back("found " + counted(copies, "repeated row") +
                       "; copies are never split between training and test");
    if (!done.empty()) out.insert(out.begin(), file_name + ": " + joined(done, "; ") + ".");
    return out;
}

}  // namespace descent
