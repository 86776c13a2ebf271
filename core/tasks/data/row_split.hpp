// Which rows of a table one run trains, validates and tests on.
#pragma once

#include <set>

#include "core/math/random.hpp"
#include "core/tasks/data/row_groups.hpp"
#include "core/tasks/run_id.hpp"

namespace descent {

/// The groups are shuffled. Training takes them from the front, the test set from the back, and validation from just
/// before the test set. No group has rows in two of these parts. A run that keeps the test set of run 0 takes the other
/// two parts from its own shuffle of the remaining groups.
class RowSplit {
public:
    /// `groups` must outlive this object.
    RowSplit(const RowGroups& groups, const RunId& run, Index test_size);

    [[nodiscard]] const std::vector<Index>& test() const { return test_; }
    /// Returns `count` training rows. A smaller count gives a prefix of the same rows. Throws SolveError if there are
    /// too few.
    [[nodiscard]] std::vector<Index> training(Index count) const;
    /// Returns up to `count` rows that neither the test set nor n training rows use. Throws SolveError if there are
    /// none.
    [[nodiscard]] std::vector<Index> validation(Index n, Index count) const;

private:
    /// Returns the rows of the group at this position of the shuffled order, or none if it is in the test set.
    [[nodiscard]] std::vector<Index> rows_at(Index place) const;
    /// Fills `rows` from the front, and returns the first place that it has not used.
    Index take_from_front(std::vector<Index>& rows, Index count) const;

    const RowGroups& groups_;
    RandomStream stream_;
    std::vector<Index> test_;
    std::set<Index> test_groups_;
};

}  // namespace descent
