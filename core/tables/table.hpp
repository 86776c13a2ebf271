// A data file as rows and columns, with all that was decided while reading it.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace descent {

/// After unpacking.
constexpr std::size_t largest_data_file = std::size_t{1} << 30;
constexpr std::size_t most_columns = 100000;
/// Of classes, and of the categories of one column.
constexpr std::size_t most_levels = 1000;

struct Column {
    enum class Kind { numbers, text, names, dates, row_numbers, empty };

    /// Empty without a header.
    std::string name;
    Kind kind = Kind::numbers;
    /// The distinct texts, whose positions are then the values. Names have too many.
    std::vector<std::string> levels;
    /// What could have been read another way, each completing a sentence on the column.
    std::vector<std::string> remarks;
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
    ImageShape image;  ///< Of height 0 unless the rows are pictures.
    /// What was left out or assumed, as clauses.
    std::vector<std::string> remarks;
    /// As they stand in the file.
    std::vector<std::vector<std::string>> first_rows;
    std::string hash;

    /// The values stay in the type that the file has them in.
    std::string bytes;
    std::size_t start = 0;
    std::size_t row_stride = 0;
    std::size_t column_stride = 0;
    Convert convert = nullptr;

    /// Missing values are not finite.
    void read(std::size_t row, std::size_t first_column, std::span<double> out) const {
        convert(bytes.data() + start + row * row_stride + first_column * column_stride, column_stride, out);
    }
    /// 'its name', or "column 3".
    [[nodiscard]] std::string column_words(std::size_t column) const;
};

/// Guesses that the user can overrule.
struct TextOptions {
    enum class Header { guess, yes, no };
    enum class Decimal { guess, point, comma };
    Header header = Header::guess;
    Decimal decimal = Decimal::guess;
    /// Texts that are values, although they usually mark a missing one.
    std::vector<std::string> not_missing;
    bool operator==(const TextOptions&) const = default;
};

/// Takes the share that is done.
using ReadProgress = std::function<void(double)>;

/// The XXH3 hash, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);

/// Text, .npy or IDX, each also gzipped. Throws InputError.
Table read_table(std::string bytes, const TextOptions& options = {}, const ReadProgress& progress = {});

// Its parts.
constexpr std::size_t preview_rows = 8;
Table read_text_table(std::string_view utf8, const TextOptions& options, const ReadProgress& progress);
Table read_npy(std::string bytes);
Table read_idx(std::string bytes);
/// Throws InputError unless the memory has room for this many bytes, and for working with them.
void require_room_for_data(double bytes);

}  // namespace descent
