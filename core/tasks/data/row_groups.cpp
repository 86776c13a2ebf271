#include "core/tasks/data/row_groups.hpp"

#include "core/math/matrix.hpp"

#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace descent {
namespace {

/// Maps all missing values to the same bits, and −0 to +0, so that equal rows get equal hashes.
double comparable(double value) {
    return std::isfinite(value) ? value + 0.0 : INFINITY;
}

std::uint64_t row_hash(std::span<double> row) {
    auto values = Eigen::ArrayXd::Map(row.data(), std::ssize(row));
    values += 0.0;
    if (!std::isfinite(values.sum())) values = values.unaryExpr(&comparable);
    return XXH3_64bits(row.data(), row.size_bytes());
}

/// Counts the pairs of equal items.
template <typename Item>
double equal_pairs(std::vector<Item> items) {
    std::ranges::sort(items);
    double pairs = 0;
    double equal_before = 0;
    for (std::size_t k = 1; k < items.size(); ++k)
        pairs += equal_before = items[k] == items[k - 1] ? equal_before + 1 : 0;
    return pairs;
}

/// Whether chance explains this many pairs of equal rows, if the columns were independent and had the values that they
/// have. Columns that depend on each other give more pairs, hence the generous factor.
bool repeats_by_chance(double pairs, const Table& table, const std::vector<std::size_t>& inputs,
                       const Targets& targets) {
    constexpr double factor = 20;
    const auto rows = static_cast<double>(targets.rows.size());
    const double all_pairs = rows * (rows - 1) / 2;
    double expected = equal_pairs(targets.values);
    std::vector<double> column(targets.rows.size());
    for (const std::size_t k : inputs) {
        if (factor * expected < pairs) break;
        for (std::size_t row = 0; row < column.size(); ++row)
            column[row] = comparable(table.value_at(targets.rows[row], k));
        expected *= equal_pairs(column) / all_pairs;
    }
    return factor * expected >= pairs;
}

}  // namespace

RowGroups::RowGroups(const Table& table, const std::vector<std::size_t>& inputs, const Targets& targets)
    : count_(std::ssize(targets.rows)) {
    std::vector<std::uint64_t> hashes(count_);
    std::vector<double> all(table.columns.size());
    std::vector<double> used(inputs.size() + 1);
    for (Index row = 0; row < count_; ++row) {
        table.read(targets.rows[row], 0, all);
        for (std::size_t k = 0; k < inputs.size(); ++k) used[k] = all[inputs[k]];
        used.back() = targets.values[row];
        hashes[row] = row_hash(used);
    }
    const double pairs = equal_pairs(hashes);
    if (pairs > 0 && repeats_by_chance(pairs, table, inputs, targets)) return;
    sorted_hashes_ = hashes;
    std::ranges::sort(sorted_hashes_);
    if (pairs == 0) return;

    // Groups are ordered by their first rows, not by their hashes, so that a row's values do not decide its side of a
    // split.
    rows_.resize(count_);
    std::iota(rows_.begin(), rows_.end(), 0);
    std::ranges::stable_sort(rows_, {}, [&](Index row) { return hashes[row]; });
    std::vector<Index> first_copy(count_);
    for (Index k = 0; k < count_; ++k)
        first_copy[rows_[k]] = k > 0 && hashes[rows_[k]] == hashes[rows_[k - 1]] ? first_copy[rows_[k - 1]] : rows_[k];
    std::ranges::stable_sort(rows_, {}, [&](Index row) { return first_copy[row]; });
    for (Index k = 0; k < count_; ++k) {
        if (first_copy[rows_[k]] == rows_[k]) starts_.push_back(k);
    }
    starts_.push_back(count_);
    count_ = std::ssize(starts_) - 1;
}

bool RowGroups::has_copy_of(std::span<double> row) const {
    return std::ranges::binary_search(sorted_hashes_, row_hash(row));
}

std::vector<Index> RowGroups::members(Index group) const {
    if (rows_.empty()) return {group};
    return {rows_.begin() + starts_[group], rows_.begin() + starts_[group + 1]};
}

}  // namespace descent
