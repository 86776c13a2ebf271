// Finds the table within a text: its separator, its header, and its first row.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tables/table.hpp"

namespace descent {

struct TableLayout {
    char separator = ',';
    std::size_t columns = 0;
    std::vector<std::string> names;  ///< Empty if there is no header.
    /// What the numbers in the last column stand for, if the file says.
    std::vector<std::string> class_names;
    std::size_t first_row = 0;  ///< As an offset in the text.
    /// Whether an empty line is a missing value. That is so in a table of one column, unless empty lines are so
    /// frequent that they are just spacing.
    bool blank_is_row = false;
    std::vector<std::string> remarks;
};

/// Decides from the first few hundred records. Throws InputError.
TableLayout find_layout(std::string_view text, TextOptions::Header header);

/// Throws the InputError for the line at offset `start`, which has `fields` fields where the other rows have `columns`.
[[noreturn]] void refuse_field_count(std::string_view text, std::size_t start, std::size_t fields, std::size_t columns);

/// Whether the record is empty, a comment, or a rule such as "-----" under a header.
bool is_filler(const std::vector<std::string_view>& fields);

}  // namespace descent
