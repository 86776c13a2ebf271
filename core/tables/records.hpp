// The grammars of data files: delimited text, and the header of a .npy file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace descent {

/// Splits text into records (rows) and fields as RFC 4180 does for CSV, but with any separator and any line ending.
class Records {
public:
    /// A space as the separator stands for any run of spaces and tabs. The first record starts at offset `from`.
    Records(std::string_view text, char separator, std::size_t from = 0)
        : text_(text), separator_(separator), at_(from) {}

    /// Reads the next record. Returns false at the end of the text.
    bool next();
    /// Returns the current record's fields, without their quotes and surrounding blanks. Once a record has more than
    /// `most_columns` fields, the rest of it is skipped.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
    /// Where in the text this record starts.
    [[nodiscard]] std::size_t start() const { return start_; }

private:
    std::string_view text_;
    char separator_;
    std::size_t start_ = 0;
    std::size_t at_;
    std::vector<std::string_view> fields_;
};

/// Returns the field with its escaped quotes ("" or \") unescaped, and with spaces in place of line breaks.
std::string field_text(std::string_view field);
/// Returns the number of the line that contains this offset, counted from 1.
std::size_t line_at(std::string_view text, std::size_t offset);

struct ArrayHeader {
    /// NumPy's code for the element type, such as "<f8".
    std::string type;
    /// Fortran order.
    bool by_columns = false;
    std::vector<std::size_t> shape;
};

/// Parses the header of a .npy file, which is a Python dictionary, without running it. Returns nothing if it is
/// damaged.
std::optional<ArrayHeader> read_array_header(std::string_view text);

}  // namespace descent
