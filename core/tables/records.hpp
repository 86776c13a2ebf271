// The grammars of data files: delimited text, and the header of a .npy file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace descent {

/// Reads text record by record, as RFC 4180 has it but with any separator and line end.
class Records {
public:
    /// A space stands for runs of spaces and tabs.
    Records(std::string_view text, char separator) : text_(text), separator_(separator) {}

    /// False at the end.
    bool next();
    /// Without their quotes and the blanks around them. Beyond the limit on columns, the rest is left unread.
    [[nodiscard]] const std::vector<std::string_view>& fields() const { return fields_; }
    /// Where in the text this record starts.
    [[nodiscard]] std::size_t start() const { return start_; }
    void seek(std::size_t offset) { at_ = offset; }

private:
    std::string_view text_;
    char separator_;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::vector<std::string_view> fields_;
};

/// With single quotes for doubled ones, and spaces for line ends.
std::string field_text(std::string_view field);
/// From 1.
std::size_t line_at(std::string_view text, std::size_t offset);

struct ArrayHeader {
    std::string type;
    bool by_columns = false;
    std::vector<std::size_t> shape;
};

/// Python's spelling of it, which is read and never run.
std::optional<ArrayHeader> read_array_header(std::string_view text);

}  // namespace descent
