// Which column of a table is the target, which are inputs, and why the others are not.
#pragma once

#include <string>
#include <vector>

#include "core/tasks/data/data_options.hpp"

namespace descent {

struct ColumnRole {
    enum class Use { numbers, categories, target, left_out };
    Use use = Use::numbers;
    /// Why it is left out, in a word or two.
    std::string reason;

    [[nodiscard]] bool is_input() const { return use == Use::numbers || use == Use::categories; }
};

/// A name comes before a number. Throws InputError, which names `setting`.
std::size_t column_named(const Table& table, const std::string& name, const std::string& setting);
/// The shortest way to name it that `column_named` takes.
std::string name_of_column(const Table& table, std::size_t column);
/// In the table that holds the targets. Throws InputError.
std::size_t target_column(const Table& table, const DataOptions& options);
/// The one that somebody who drops the file on the window most likely means.
std::size_t likely_target(const Table& table);
/// From the columns' kinds and the user's wishes alone. Throws InputError.
std::vector<ColumnRole> column_roles(const Table& table, const DataOptions& options);

}  // namespace descent
