// The reader of each file format, among which read_table chooses, and the errors that several of them share.
#pragma once

#include <string>
#include <string_view>

#include "core/base/errors.hpp"
#include "core/tables/table.hpp"

namespace descent {

class ZipArchive;

/// The file that makes a zip archive an Excel workbook.
constexpr const char* workbook_part = "xl/workbook.xml";

/// The array is empty, or a single number.
struct ArrayWithoutRows : InputError {
    ArrayWithoutRows() : InputError("its array has no rows or no columns") {}
};

Table read_text_table(std::string_view utf8, const TextOptions& options, const ReadProgress& progress);
bool is_libsvm(std::string_view text);
Table read_libsvm(std::string_view text, const ReadProgress& progress);
Table read_npy(std::string bytes);
Table read_idx(std::string bytes);
Table read_workbook(ZipArchive& archive, const TextOptions& options, const ReadProgress& progress);
Table read_npz(ZipArchive& archive, const TextOptions& options);

/// Throws InputError if a table may not have this many columns.
void require_column_limit(std::size_t columns);
/// Throws the InputError for a file that unpacks to more than `largest_data_file`.
[[noreturn]] void refuse_unpacked_size();
/// Throws the InputError for a binary file of no known format.
[[noreturn]] void refuse_unknown_format();

}  // namespace descent
