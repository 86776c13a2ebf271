// A test set from files of its own, in the terms of the training table.
#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/tables/table.hpp"

namespace descent {

class Dataset;

/// The training table decides what each column holds. The test table's columns are matched to it by name, and its
/// categories and classes by their text.
class TestSet {
public:
    /// `labels` may be the same table. Throws InputError if a column is missing, or a class is new.
    TestSet(const Dataset& training, std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels);

    /// Fills `out` with that row of the table as the training table would store it: in its columns, and with its
    /// numbers for categories. A new category is −1. Only the inputs are filled.
    void read(std::size_t row, std::span<double> out) const;
    [[nodiscard]] std::string hash() const;

    /// As in Targets: the rows that have a target, and the number or the training table's class of each.
    std::vector<std::size_t> rows;
    std::vector<double> values;
    /// The error on these rows of what Targets::null_risk predicts, and the share of them in its commonest class.
    double null_risk = 0;
    double commonest_share = NAN;
    /// How many of the rows are also training rows.
    std::size_t copies = 0;
    std::size_t gaps = 0;  ///< How many of their inputs are missing.
    /// What was left out or assumed, as clauses.
    std::vector<std::string> remarks;

private:
    /// Where the values of one training column come from.
    struct Source {
        std::size_t training_column;
        /// None if a sparse file has only zeros there.
        std::optional<std::size_t> column;
        /// For a column of text: the training table's value for each of this table's levels, and for a gap.
        std::vector<double> levels;
        double gap = NAN;

        [[nodiscard]] double translated(double value) const;
    };

    /// The source in `test` for column k of `training`.
    static Source source_for(const Table& training, std::size_t k, const Table& test,
                             std::optional<std::size_t> column);
    void match_inputs(const Dataset& training);
    void read_targets(const Dataset& training);
    void survey_rows(const Dataset& training);

    std::shared_ptr<const Table> table_;
    std::shared_ptr<const Table> labels_;
    std::vector<Source> sources_;
    bool same_layout_ = true;  ///< Whether its rows can be read as they are.
};

}  // namespace descent
