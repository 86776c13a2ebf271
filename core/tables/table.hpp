// A data file as rows and columns, with a record of the decisions that were made while reading it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.hpp"

namespace descent {

/// The most bytes that a data file may have after unpacking.
constexpr std::size_t largest_data_file = std::size_t{1} << 30;
constexpr std::size_t most_columns = 100000;
/// The most classes, and the most categories of one column.
constexpr std::size_t most_levels = 1000;
/// The most rows in Table::first_rows.
constexpr std::size_t preview_rows = 8;

struct Column {
    enum class Kind { numbers, text, names, dates, row_numbers, empty };

    /// Empty without a header.
    std::string name;
    Kind kind = Kind::numbers;
    /// The distinct texts of a text column. A row's value is an index into this list. A column with more than
    /// `most_levels` texts has the kind `names`, and no levels.
    std::vector<std::string> levels;
    /// Warnings about what could have been read another way. Each is a sentence without its subject, which is the
    /// column: "has percentages, which are divided by 100".
    std::vector<std::string> remarks;
    bool decimal_comma = false;
    [[nodiscard]] bool holds_numbers() const { return kind == Kind::numbers || kind == Kind::row_numbers; }
    /// Whether it is a column of tick marks, with only one text such as "x". An empty field is then its second level,
    /// and not a missing value.
    bool ticks = false;

    /// What a stored value stands for: its level's text, or else the number itself.
    [[nodiscard]] std::string text_of(double value) const;
    bool operator==(const Column&) const = default;
};

struct ImageShape {
    std::size_t height = 0;
    std::size_t width = 0;
    std::size_t channels = 1;
    bool channels_first = false;
};

struct Table {
    /// Turns `out.size()` stored values, this many bytes apart, into numbers.
    using Convert = void (*)(const char* first, std::size_t stride, std::span<double> out);

    std::size_t rows = 0;
    std::vector<Column> columns;
    ImageShape image;  ///< Its height is 0 unless the rows start with pictures.
    /// Whether the file leaves out zeros, so that it may lack columns which hold nothing else.
    bool omits_zeros = false;
    /// If it is from a workbook: its own sheet, and all of them.
    std::string sheet;
    std::vector<std::string> sheets;
    /// What was left out or assumed, as clauses such as "left out rows that start with #".
    std::vector<std::string> remarks;
    /// The first few rows as text, for a preview.
    std::vector<std::vector<std::string>> first_rows;
    std::string hash;

    /// The values, in the element type that the file has. Use `read` to get them as doubles.
    std::string bytes;
    std::size_t start = 0;
    std::size_t row_stride = 0;
    std::size_t column_stride = 0;
    Convert convert = nullptr;

    /// Fills `out` with a row's values from `first_column` on. Missing values are not finite.
    void read(std::size_t row, std::size_t first_column, std::span<double> out) const {
        convert(bytes.data() + start + row * row_stride + first_column * column_stride, column_stride, out);
    }
    [[nodiscard]] double value_at(std::size_t row, std::size_t column) const {
        double value = 0;
        read(row, column, {&value, 1});
        return value;
    }
    /// For a table that `table_of_zeros` made.
    void write(std::size_t row, std::size_t first_column, std::span<const double> values);
    /// Sets `first_rows`, for a table that holds only numbers.
    void preview_numbers();
    [[nodiscard]] bool has_names() const;
    /// Whether its rows are pictures and nothing else, so that their targets must come from another file.
    [[nodiscard]] bool only_images() const { return image.height * image.width * image.channels == columns.size(); }
    /// Returns how a message refers to the column: its name in quotes, or "column 3" if it has none.
    [[nodiscard]] std::string column_words(std::size_t column) const;
};

/// Identifies the contents of a table and its labels, which may be the same table.
std::string hash_of(const Table& table, const Table& labels);

/// A table that stores doubles. Throws InputError if it is beyond the limits.
Table table_of_zeros(std::size_t rows, std::vector<Column> columns);

/// Overrules what is otherwise guessed when a table is read.
struct TextOptions {
    enum class Header { guess, yes, no };
    enum class Decimal { guess, point, comma };
    Header header = Header::guess;
    Decimal decimal = Decimal::guess;
    /// Texts that are values, although they usually mark a missing one.
    std::vector<std::string> not_missing;
    /// The sheet of a workbook, or a word in the names of an .npz file's arrays. Empty for the usual one.
    std::string sheet;
    /// For a test set: the training table's columns. A column with the same name, or without names in the same place,
    /// is read in the same way.
    std::vector<Column> training_columns;
    bool operator==(const TextOptions&) const = default;
};

/// Is called with the share of the work that is done, from 0 to 1.
using ReadProgress = std::function<void(double)>;

/// The XXH3 hash, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// A workbook's first sheet holds no table. Another one may.
struct UnreadableSheet : InputError {
    UnreadableSheet(const std::string& message, const std::vector<std::string>& names)
        : InputError(message), sheets(std::make_shared<const std::vector<std::string>>(names)) {}
    std::shared_ptr<const std::vector<std::string>> sheets;
};

/// Reads a table from the bytes of a text, a workbook, or an .npy, .npz or IDX file, any of which may be gzipped.
/// Throws InputError.
Table read_table(std::string bytes, const TextOptions& options = {}, const ReadProgress& progress = {});

/// Throws InputError unless the memory has room for this many bytes, and for working with them.
void require_room_for_data(double bytes);

/// How every .npy file starts.
constexpr std::string_view npy_signature = "\x93NUMPY";

}  // namespace descent
