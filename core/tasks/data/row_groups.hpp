// The rows of a table, grouped with their copies.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/tasks/data/targets.hpp"

namespace descent {

/// Rows with the same inputs and target form one group, which a split keeps together: otherwise a model would be tested
/// on rows that it has seen. The exception is a table whose columns have so few values that rows repeat by chance, such
/// as three yes-or-no answers. There each row is a group of its own.
class RowGroups {
public:
    RowGroups() = default;
    /// `inputs` lists the table's columns that are inputs.
    RowGroups(const Table& table, const std::vector<std::size_t>& inputs, const Targets& targets);

    [[nodiscard]] Index count() const { return count_; }
    /// Returns the group's rows, as indices into Targets::rows.
    [[nodiscard]] std::vector<Index> members(Index group) const;
    /// How many rows repeat an earlier one.
    [[nodiscard]] std::size_t copies() const { return rows_.empty() ? 0 : rows_.size() - count_; }

    /// Whether some row has these inputs, followed by this target. Always false if rows repeat by chance. It changes
    /// the values that are missing.
    [[nodiscard]] bool has_copy_of(std::span<double> row) const;

private:
    std::vector<std::uint64_t> sorted_hashes_;
    Index count_ = 0;
    // Both are empty if each row is a group of its own.
    std::vector<Index> rows_;    ///< One group after another.
    std::vector<Index> starts_;  ///< Where in `rows_` each group starts, and where the last one ends.
};

}  // namespace descent
