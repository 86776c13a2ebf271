#include "core/io/points_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

std::vector<double> column_values(const Table& table, std::size_t column) {
    std::vector<double> values(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) table.read(row, column, std::span(values).subspan(row, 1));
    return values;
}

/// A clause that says where a column of text first has something other than a number.
std::string first_non_number(const Table& table, std::size_t column) {
    const std::vector<std::string>& levels = table.columns[column].levels;
    const std::vector<double> values = column_values(table, column);
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (!(values[row] >= 0 && values[row] < static_cast<double>(levels.size()))) continue;
        if (const std::string& text = levels[static_cast<std::size_t>(values[row])]; !read_number(text))
            return fmt::format("{} has {} in row {} of its values", table.column_words(column), in_quotes(text),
                               row + 1);
    }
    return table.column_words(column) + " has no numbers";
}

}  // namespace

PointsFile read_points(std::string bytes, const std::string& x_name) {
    const Table table = read_table(std::move(bytes));
    if (table.rows > most_line_points)
        throw InputError(
            fmt::format("it has {} rows, and a line may have at most {} points", table.rows, most_line_points));
    PointsFile out{.remarks = table.remarks};
    std::vector<std::size_t> numeric;
    std::vector<std::string> others;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        const Column& column = table.columns[k];
        const bool is_index =
            k == 0 && column.name.empty() && table.columns.size() > 2 && !table.columns[1].name.empty();
        if (is_index || column.kind == Column::Kind::empty) continue;
        if (column.holds_numbers()) {
            numeric.push_back(k);
        } else {
            others.push_back(first_non_number(table, k));
            out.remarks.push_back(others.back() + ", so it is left out");
        }
        for (const std::string& remark : column.remarks) out.remarks.push_back(table.column_words(k) + " " + remark);
    }
    if (numeric.size() < 2)
        throw InputError("points need two columns of numbers, for x and y" +
                         (others.empty() ? "" : ", but " + others.front()));
    const auto named =
        std::ranges::find_if(numeric, [&](std::size_t k) { return folded(table.columns[k].name) == folded(x_name); });
    const std::size_t x_column = named == numeric.end() ? numeric.front() : *named;
    std::erase(numeric, x_column);
    const std::vector<double> x = column_values(table, x_column);
    for (const std::size_t column : numeric) {
        Line line{.label = table.columns[column].name, .dots = true};
        const std::vector<double> y = column_values(table, column);
        std::multimap<double, double> points;
        for (std::size_t row = 0; row < table.rows; ++row) {
            if (std::isfinite(x[row]) && std::isfinite(y[row])) {
                points.emplace(x[row], y[row]);
            } else if (points.size() == row) {
                out.remarks.push_back(fmt::format("{} has no number in row {} of its values; such points are left out",
                                                  table.column_words(std::isfinite(x[row]) ? column : x_column),
                                                  row + 1));
            }
        }
        for (const auto& [along, height] : points) {
            line.x.push_back(along);
            line.y.emplace_back(height);
        }
        if (!line.x.empty()) out.lines.push_back(std::move(line));
    }
    if (out.lines.empty()) throw InputError("no row has a number for both x and y");
    return out;
}

}  // namespace descent
