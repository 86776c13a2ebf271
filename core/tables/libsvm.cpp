// LIBSVM's sparse text: each line is a target and then pairs index:value. An index that a line lacks has the value 0.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/errors.hpp"
#include "core/base/text/value.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/records.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

struct SparseRow {
    double target;
    std::vector<std::pair<std::size_t, double>> entries;  ///< By rising index.
};

std::optional<double> signed_number(std::string_view text) {
    return plain_number(std::string(text.substr(text.starts_with('+') ? 1 : 0)));
}

/// None if the fields are no row of this format.
std::optional<SparseRow> sparse_row(const std::vector<std::string_view>& fields) {
    const auto target = signed_number(fields.front());
    if (!target || fields.size() > most_columns) return std::nullopt;
    SparseRow row{*target};
    for (const std::string_view field : std::span(fields).subspan(1)) {
        if (field.starts_with('#')) break;
        if (field.starts_with("qid:")) continue;
        const std::size_t colon = std::min(field.find(':'), field.size());
        const char* const start = field.data();
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(start, start + colon, index);
        const auto value = colon < field.size() ? signed_number(field.substr(colon + 1)) : std::nullopt;
        if (error != std::errc{} || end != start + colon || !value) return std::nullopt;
        row.entries.emplace_back(index, *value);
    }
    std::ranges::sort(row.entries);
    const bool repeats =
        std::ranges::adjacent_find(row.entries, {}, &std::pair<std::size_t, double>::first) != row.entries.end();
    return repeats ? std::nullopt : std::optional(std::move(row));
}

/// Moves on to the next line that is neither empty nor a comment.
bool next_sparse_line(Records& records) {
    while (records.next()) {
        if (!records.fields().empty() && !records.fields().front().starts_with('#')) return true;
    }
    return false;
}

}  // namespace

// Most lines must fit, and not all, so that a file with one bad line gets a message about that line.
bool is_libsvm(std::string_view text) {
    int lines = 0;
    int sparse = 0;
    bool has_pairs = false;
    for (Records records(text, ' '); lines < 100 && records.start() < 1'000'000 && next_sparse_line(records); ++lines) {
        const auto row = sparse_row(records.fields());
        sparse += row ? 1 : 0;
        has_pairs = has_pairs || (row && !row->entries.empty());
    }
    return has_pairs && 2 * sparse >= lines;
}

Table read_libsvm(std::string_view text, const ReadProgress& progress) {
    const auto for_each_row = [&](double done_before, const auto& visit) {
        std::size_t count = 0;
        for (Records records(text, ' '); next_sparse_line(records); ++count) {
            if (count % 1024 == 0)
                progress(done_before + 0.5 * static_cast<double>(records.start()) / static_cast<double>(text.size()));
            const auto row = sparse_row(records.fields());
            if (!row) {
                throw InputError(
                    fmt::format("line {} is not in LIBSVM's format, which is one number and then pairs index:value, "
                                "each index once",
                                line_at(text, records.start())));
            }
            visit(count, *row);
        }
        return count;
    };
    // Indices count from 1, unless one is 0.
    std::size_t first = 1;
    std::size_t last = 0;
    const std::size_t rows = for_each_row(0, [&](std::size_t /*number*/, const SparseRow& row) {
        if (row.entries.empty()) return;
        first = std::min(first, row.entries.front().first);
        last = std::max(last, row.entries.back().first);
    });
    if (last >= most_columns)
        throw InputError(fmt::format("it has the feature index {}, and the limit is {} columns", last, most_columns));

    std::vector<Column> columns;
    for (std::size_t index = first; index <= last; ++index) columns.push_back({fmt::format("x{}", index)});
    columns.push_back({"y"});
    Table table = table_of_zeros(rows, std::move(columns));
    table.omits_zeros = true;
    for_each_row(0.5, [&](std::size_t number, const SparseRow& row) {
        for (const auto& [index, value] : row.entries) table.write(number, index - first, {&value, 1});
        table.write(number, table.columns.size() - 1, {&row.target, 1});
    });
    table.preview_numbers();
    return table;
}

}  // namespace descent
