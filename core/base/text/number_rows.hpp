// Rows of numbers, as the value of a setting.
#pragma once

#include <compare>
#include <memory>
#include <string>
#include <vector>

namespace descent {

/// The rows cannot change, and copies share them, since every point of a sweep holds a copy.
class NumberRows {
public:
    using Row = std::vector<double>;

    NumberRows() = default;
    explicit NumberRows(std::vector<Row> rows);

    [[nodiscard]] const std::vector<Row>& rows() const { return contents().rows; }
    [[nodiscard]] bool empty() const { return rows().empty(); }
    [[nodiscard]] int size() const { return static_cast<int>(rows().size()); }
    /// As in JSON: "[[0, 1], [0.5, 2]]".
    [[nodiscard]] const std::string& text() const { return contents().text; }

    bool operator==(const NumberRows& other) const { return contents_ == other.contents_ || text() == other.text(); }
    std::strong_ordering operator<=>(const NumberRows& other) const { return text() <=> other.text(); }

private:
    struct Contents {
        std::vector<Row> rows;
        std::string text = "[]";
    };

    [[nodiscard]] const Contents& contents() const;

    std::shared_ptr<const Contents> contents_;
};

}  // namespace descent
