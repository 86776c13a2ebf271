// Where in a text the table lies: its separator, its header, and its first row.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tables/table.hpp"

namespace descent {

struct TableLayout {
    char separator = ',';
    std::size_t columns = 0;
    std::vector<std::string> names;  ///< None without a header.
    /// What the numbers in the last column stand for, if the file says.
    std::vector<std::string> class_names;
    std::size_t first_row = 0;  ///< As an offset in the text.
    /// In a single column an empty line is a missing value, unless such lines are the file's habit.
    bool blank_is_row = false;
    std::vector<std::string> remarks;
};

/// From the first few hundred records. Throws InputError.
TableLayout find_layout(std::string_view text, TextOptions::Header header);

/// Whether it is empty, a comment, or a rule under a header.
bool is_filler(const std::vector<std::string_view>& fields);

}  // namespace descent
