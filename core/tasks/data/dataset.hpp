// A table prepared for learning: which columns are inputs, which categories exist, and which rows are copies. Means and
// scales are not computed here, since a fit may take them only from its training rows: see encoding.hpp.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/tasks/data/column_roles.hpp"
#include "core/tasks/data/row_groups.hpp"
#include "core/tasks/data/targets.hpp"
#include "core/tasks/data/test_set.hpp"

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

        /// How many of a model's inputs the column gives.
        [[nodiscard]] Index width() const { return use == Use::numbers ? 1 : std::ssize(levels); }
    };

    /// `labels` may be the same table. Throws InputError.
    Dataset(std::shared_ptr<const Table> table, std::shared_ptr<const Table> labels, const DataOptions& options);

    /// Gives it a test set of its own, before it is shared.
    void test_on(TestSet test) { test_ = std::move(test); }

    [[nodiscard]] const Table& table() const { return *table_; }
    /// The table that has the targets.
    [[nodiscard]] const Table& labels() const { return *labels_; }
    /// Null unless it has a test set of its own.
    [[nodiscard]] const TestSet* test_set() const { return test_ ? &*test_ : nullptr; }
    [[nodiscard]] const Targets& targets() const { return targets_; }
    /// One for each column of the table.
    [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
    [[nodiscard]] const RowGroups& groups() const { return groups_; }
    /// Returns the scaling that is used, which is never `guess`.
    [[nodiscard]] DataOptions::Scaling scaling() const { return scaling_; }
    [[nodiscard]] DataShape shape() const;
    /// Whether any input is missing, in the training rows or the test set's.
    [[nodiscard]] bool has_gaps() const;
    /// Returns a hash of the files' contents.
    [[nodiscard]] std::string hash() const;
    /// Returns sentences for the user. The first lists all that was done to the file. Each further one names something
    /// that could have been read another way.
    [[nodiscard]] std::vector<std::string> report(const std::string& file_name) const;

    /// A row that has a target. Such rows are numbered from 0: first the training table's, and then the test set's.
    struct UsableRow {
        std::size_t row;  ///< In its own file.
        double target;
    };
    [[nodiscard]] UsableRow usable_row(Index number) const;
    /// Fills `out`, which has an entry for each column of the training table, with at least the inputs of a usable row.
    void read(Index number, std::span<double> out) const;

    /// Returns the name of the column that gives this input, as in "weight", or "colour = red" for a category.
    [[nodiscard]] std::string input_name(Index input) const;
    /// Returns the unscaled inputs of some usable rows. Each category becomes an input of 0 or 1. Missing values are
    /// NaN.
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
    std::optional<TestSet> test_;
};

}  // namespace descent
