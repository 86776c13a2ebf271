// Which column of a table is the target, which are inputs, and why the others are not.
#pragma once

#include <string>
#include <vector>

#include "core/tasks/data/data_options.hpp"

namespace descent {

struct ColumnRole {
    enum class Use { numbers, categories, target, left_out };
    Use use = Use::numbers;
    /// Why it is left out, in a word or two. Empty if the user asked for that.
    std::string reason;

    [[nodiscard]] bool is_input() const { return use == Use::numbers || use == Use::categories; }
};

/// Returns the index of the column with this name or, if no column has that name, with this number counted from 1.
/// Throws an InputError that mentions `setting`.
std::size_t column_named(const Table& table, const std::string& name, const std::string& setting);
/// Returns a text from which `column_named` finds the column: its name if that is unique, and otherwise its number.
std::string name_of_column(const Table& table, std::size_t column);
/// Returns the index of the target's column. `table` is the file of labels if there is one. Throws InputError.
std::size_t target_column(const Table& table, const DataOptions& options);
/// Returns the one column of a file of labels that has values, apart from an index. Throws InputError.
std::size_t only_label_column(const Table& labels);

/// Guesses the target of a file that is dropped on the window. It is the column named label, target, class or y, if
/// there is exactly one such column, and otherwise the last usable column. A last column named z wins, as in x, y, z.
std::size_t likely_target(const Table& table);
/// Returns each column's role, from the columns' kinds and the user's options, without looking at values. Throws
/// InputError.
std::vector<ColumnRole> column_roles(const Table& table, const DataOptions& options);

}  // namespace descent
