// A table prepared for learning: which columns are inputs, which categories exist, and which rows are copies. Means and
// scales are not computed here, since a fit may take them only from its training rows: see encoding.hpp.
#pragma once

#include <memory>
#include <span>

#include "core/tasks/data/column_roles.hpp"
#include "core/tasks/data/row_groups.hpp"
#include "core/tasks/data/targets.hpp"

namespace descent {

/// A column that varies by less than this share of its size is constant, apart from rounding.
constexpr double least_variation = 1e-12;

/// Immutable, and safe to share between threads. It keeps no second copy of the table's values.
class Dataset {
public:
    static constexpr Index widest_for_components = 5000;

    struct Input : ColumnRole {
        std::vector<double> levels;  ///< Its categories in rising order. Each becomes an input of 0 or 1.
        std::size_t missing = 0;
        std::vector<std::string> remarks;
    };

    /// `labels` may be the same table. Throws InputError.
    Dataset(std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels, const DataOptions& options);

    [[nodiscard]] const Table& table() const { return *table_; }
    [[nodiscard]] const Targets& targets() const { return targets_; }
    /// One for each column of the table.
    [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
    [[nodiscard]] const RowGroups& groups() const { return groups_; }
    /// Returns the scaling that is used, which is never `guess`.
    [[nodiscard]] DataOptions::Scaling scaling() const { return scaling_; }
    [[nodiscard]] DataShape shape() const;
    /// Returns a hash of the files' contents.
    [[nodiscard]] std::string hash() const;
    /// Returns sentences for the user. The first lists all that was done to the file. Each further one names something
    /// that could have been read another way.
    [[nodiscard]] std::vector<std::string> report(const std::string& file_name) const;

    /// Returns the name of the column that gives this input, with a remark if the input stands for one category.
    [[nodiscard]] std::string input_name(Index input) const;
    /// Returns the unscaled inputs of some rows, which are given as indices into Targets::rows. Each category becomes
    /// an input of 0 or 1. Missing values are NaN.
    [[nodiscard]] Points raw_inputs(std::span<const Index> usable) const;

private:
    /// Finds the categories, and leaves out the columns that are empty or constant.
    void survey_columns();

    std::shared_ptr<const Table> table_;
    std::shared_ptr<const Table> labels_;
    Targets targets_;
    DataOptions::Scaling scaling_;
    std::vector<Input> inputs_;
    Index dimension_ = 0;
    RowGroups groups_;
};

}  // namespace descent
