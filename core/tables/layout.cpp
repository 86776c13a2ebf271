#include "core/tables/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/errors.hpp"
#include "core/tables/cells.hpp"
#include "core/tables/records.hpp"
#include "core/text/spelling.hpp"
#include "core/text/value.hpp"

namespace descent {
namespace {

struct Line {
    std::size_t start;
    std::vector<std::string_view> fields;
    bool comment = false;

    [[nodiscard]] std::ptrdiff_t filled() const { return std::ssize(fields) - std::ranges::count(fields, ""); }
};

bool is_comment(const std::vector<std::string_view>& fields) {
    // A header may call its first column #, and a spreadsheet's errors start so too.
    return fields[0].starts_with('#') && !marks_missing(fields[0]) &&
           (fields[0].size() == 1 || fields[0][1] == ' ' || fields[0][1] == '#' || fields.size() == 1);
}

/// The first records under one separator, and how well that fits them.
class Opening {
public:
    Opening(std::string_view text, char with) : separator(with) {
        std::size_t fields = 0;
        std::size_t bytes = 0;
        for (Records records(text, with);
             lines.size() < 600 && (lines.size() < 6 || fields < 200000) && bytes < 2e7 && records.next();) {
            const Line line{records.start(), records.fields(),
                            !records.fields().empty() && is_comment(records.fields())};
            if (line.comment || !is_filler(line.fields)) lines.push_back(line);
            fields += line.fields.size();
            bytes = line.start;
        }
        // Titles and notes stand at the start, so the later lines tell what a row is.
        std::vector<const Line*> later;
        for (const Line& line : lines) {
            if (!line.comment) later.push_back(&line);
        }
        later.erase(later.begin(), later.begin() + std::ssize(later) / 3);
        std::map<std::size_t, std::size_t> counts;
        for (const Line* line : later) ++counts[line->fields.size()];
        for (const auto& [count, found] : counts)
            columns = columns == 0 || found >= counts.at(columns) ? count : columns;
        std::vector<double> numbers(columns);
        std::vector<double> present(columns);
        for (const Line* line : later) {
            for (std::size_t k = 0; line->fields.size() == columns && k < columns; ++k) {
                const bool number = cell_number(line->fields[k]).any();
                numbers[k] += number ? 1 : 0;
                present[k] += number || !marks_missing(line->fields[k]) ? 1 : 0;
            }
        }
        double sound = 0;
        for (std::size_t k = 0; k < columns; ++k) {
            numeric.push_back(2 * numbers[k] > present[k]);
            sound += present[k] > 0 ? numbers[k] / present[k] : 1;
        }
        if (columns < 2) return;
        const double share = static_cast<double>(counts.at(columns)) / static_cast<double>(later.size());
        // Blanks also part the words of a name and a date from its time, so a separator that fits as well comes first.
        score = share * share * (0.5 + sound / static_cast<double>(columns)) * (with == ' ' ? 0.9 : 1);
    }

    /// How many numbers, and how many texts, it has where the rows have numbers.
    [[nodiscard]] std::pair<int, int> tally(const Line& line) const {
        std::pair<int, int> out;
        for (std::size_t k = 0; k < std::min(columns, line.fields.size()); ++k) {
            if (numeric[k] && !marks_missing(line.fields[k]))
                ++(cell_number(line.fields[k]).any() ? out.first : out.second);
        }
        return out;
    }

    [[nodiscard]] bool is_row(const Line& line) const {
        if (line.comment || line.fields.size() < columns) return false;
        if (std::ranges::count(numeric, true) == 0)
            return line.fields.size() == columns && 2 * line.filled() > std::ssize(numeric);
        const auto [numbers, texts] = tally(line);
        return numbers > 0 && numbers >= texts;
    }

    char separator;
    std::vector<Line> lines;
    std::size_t columns = 0;
    std::vector<bool> numeric;
    double score = 0;
};

/// pandas numbers the columns of a bare array, and tables by year or by wavelength have numbers for names.
bool counts_upwards(const Opening& opening, const Line& line) {
    std::vector<double> numbers;
    for (std::size_t k = 0; k < opening.columns; ++k) {
        if (opening.numeric[k] && !line.fields[k].empty())
            numbers.push_back(plain_number(line.fields[k]).value_or(NAN));
    }
    const auto breaks = [](double a, double b) { return b != a + 1 || a != std::floor(a); };
    return numbers.size() >= 2 && std::ranges::adjacent_find(numbers, breaks) == numbers.end();
}

/// Whether the first line that could be a row is the header all the same.
bool heads_the_rest(const Opening& opening, std::span<const Line> rows) {
    const Line& first = rows.front();
    const auto rest = rows.subspan(1);
    const auto whole = [&](const Line& line) { return line.fields.size() >= opening.columns; };
    const auto recurs = [&](std::size_t k) {
        return std::ranges::any_of(rest,
                                   [&](const Line& line) { return whole(line) && line.fields[k] == first.fields[k]; });
    };
    bool text_recurs = false;
    for (std::size_t k = 0; k < opening.columns; ++k)
        text_recurs = text_recurs || (!opening.numeric[k] && !first.fields[k].empty() && recurs(k));
    if (text_recurs) return false;
    if (std::ranges::count(opening.numeric, true) == 0 || opening.tally(first).second > 0) return true;
    const auto alike = [&](const Line& line) { return whole(line) && counts_upwards(opening, line); };
    const bool from_zero_or_one = first.fields[0].empty() || first.fields[0] == "0";
    return counts_upwards(opening, first) && (from_zero_or_one || opening.tally(first).first > 2) &&
           std::ranges::none_of(rest, alike);
}

/// Empty unless the line has a name for each column, or for all but R's row names.
std::vector<std::string> names_in(const Opening& opening, Line line) {
    if (line.comment) {
        line.fields[0].remove_prefix(std::min(line.fields[0].find_first_not_of("# "), line.fields[0].size()));
        if (opening.separator == ' ' && line.fields[0].empty()) line.fields.erase(line.fields.begin());
    }
    while (line.fields.size() > opening.columns && line.fields.back().empty()) line.fields.pop_back();
    std::vector<std::string> names;
    for (const std::string_view field : line.fields) names.push_back(field_text(field));
    if (names.size() + 1 == opening.columns && !line.comment) {
        const Line& last = opening.lines.back();
        const auto differs = [&](const Line& other) { return &other == &last || other.fields[0] != last.fields[0]; };
        const bool named_rows =
            std::ranges::all_of(opening.lines, differs) && last.fields[0].find_first_of(".,") == std::string_view::npos;
        // Rows that end on a separator have one field more than their header too.
        if (last.fields.back().empty()) {
            names.emplace_back();
        } else if (named_rows) {
            names.insert(names.begin(), "");
        }
    }
    if (names.size() != opening.columns) names.clear();
    return names;
}

}  // namespace

bool is_filler(const std::vector<std::string_view>& fields) {
    const auto rule = [](std::string_view field) {
        return field.empty() || field == "\x1A" ||
               (field.size() > 2 && field.find_first_not_of("-=:+") == std::string_view::npos);
    };
    return std::ranges::all_of(fields, rule) || is_comment(fields);
}

Layout find_layout(std::string_view text, TextOptions::Header header) {
    using Header = TextOptions::Header;
    Opening best(text, '\t');
    for (const char separator : {';', '|', ',', ' '}) {
        if (Opening other(text, separator); other.score > best.score + 1e-9) best = std::move(other);
    }
    if (best.columns == 0) throw InputError("it has no rows");
    if (best.columns > most_columns)
        throw InputError(fmt::format("it has more columns than the limit of {}", most_columns));
    const std::span<const Line> lines = best.lines;
    auto first = std::ranges::find_if(lines, [&](const Line& line) { return best.is_row(line); });
    if (first == lines.end()) throw InputError("it has no rows of a table");

    Layout out{best.separator, best.columns};
    const Line* heading = nullptr;
    for (auto line = lines.begin(); line != first && header != Header::no; ++line) {
        if (line->comment && line + 1 != first) continue;
        if (2 * line->filled() < static_cast<std::ptrdiff_t>(best.columns) || names_in(best, *line).empty()) continue;
        // Units stand right below the names, and titles further above.
        const bool units = heading == &*line - 1 && heading->fields.size() == best.columns &&
                           heading->filled() >= line->filled() && best.columns > 1;
        if (!units && (heading == nullptr || !line->comment)) heading = &*line;
    }
    if (heading == nullptr &&
        (header == Header::yes || (header == Header::guess && heads_the_rest(best, {first, lines.end()}))))
        heading = &*first++;
    if (first == lines.end()) throw InputError("it has a header and no rows");
    if (heading != nullptr) {
        out.names = names_in(best, *heading);
    } else if (const Line* above = first != lines.begin() ? &first[-1] : nullptr;
               header == Header::guess && above != nullptr && !above->comment && best.separator != ' ' &&
               above->filled() > 1 && above->fields.size() != best.columns) {
        throw InputError(
            fmt::format("line {} names {} columns, and the rows have {}. If decimal commas are the cause, save it with "
                        "semicolons; if that line is a title, set header to no",
                        line_at(text, above->start), above->fields.size(), best.columns));
    } else if (header == Header::guess) {
        out.remarks.emplace_back("it has no header, so its columns are numbered");
    }
    const auto skipped = [&](const Line& line) { return &line != heading && !line.comment; };
    if (const auto title = std::find_if(lines.begin(), first, skipped); title != first) {
        const auto count = std::count_if(lines.begin(), first, skipped);
        out.remarks.push_back(fmt::format("left out {} above the rows, {}{}",
                                          count == 1 ? "a line" : fmt::format("{} lines", count),
                                          count == 1 ? "" : "from ", in_quotes(field_text(title->fields[0]))));
    }
    out.first_row = first->start;
    return out;
}

}  // namespace descent
