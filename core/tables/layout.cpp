#include "core/tables/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"
#include "core/tables/cells.hpp"
#include "core/tables/records.hpp"

namespace descent {
namespace {

struct TextLine {
    std::size_t start;
    std::vector<std::string_view> fields;
    bool comment = false;
    bool starts_quoted = false;

    [[nodiscard]] std::ptrdiff_t filled() const { return std::ssize(fields) - std::ranges::count(fields, ""); }
};

bool is_comment(const std::vector<std::string_view>& fields) {
    // Not every # starts a comment: a header may start with "#id", and a spreadsheet's errors look like #N/A.
    return fields[0].starts_with('#') && !marks_missing(fields[0]) &&
           (fields[0].size() == 1 || fields[0][1] == ' ' || fields[0][1] == '#' || fields.size() == 1);
}

/// The first records of the text, split with one candidate separator, and a score for how well that separator fits.
class RecordSample {
public:
    RecordSample(std::string_view text, char with) : separator(with) {
        std::size_t fields = 0;
        std::size_t bytes = 0;
        for (Records records(text, with);
             lines.size() < 600 && (lines.size() < 6 || fields < 200000) && bytes < 2e7 && records.next();) {
            const TextLine line{records.start(), records.fields(),
                                !records.fields().empty() && is_comment(records.fields()),
                                text[records.start()] == '"'};
            if (line.comment || !is_filler(line.fields)) {
                lines.push_back(line);
            } else {
                ++blanks;
            }
            fields += line.fields.size();
            bytes = line.start;
        }
        // Titles and notes stand at the start, so the last two thirds of the lines decide what a row looks like.
        std::vector<const TextLine*> later;
        for (const TextLine& line : lines) {
            if (!line.comment) later.push_back(&line);
        }
        later.erase(later.begin(), later.begin() + std::ssize(later) / 3);
        std::map<std::size_t, std::size_t> counts;
        for (const TextLine* line : later) ++counts[line->fields.size()];
        for (const auto& [count, found] : counts)
            columns = columns == 0 || found >= counts.at(columns) ? count : columns;
        std::vector<double> numbers(columns);
        std::vector<double> present(columns);
        for (const TextLine* line : later) {
            for (std::size_t k = 0; line->fields.size() == columns && k < columns; ++k) {
                const bool number = cell_number(line->fields[k]).any();
                numbers[k] += number ? 1 : 0;
                present[k] += number || !marks_missing(line->fields[k]) ? 1 : 0;
            }
        }
        double numeric_shares = 0;
        for (std::size_t k = 0; k < columns; ++k) {
            numeric.push_back(2 * numbers[k] > present[k]);
            numeric_shares += present[k] > 0 ? numbers[k] / present[k] : 1;
        }
        if (columns < 2) return;
        const double share = static_cast<double>(counts.at(columns)) / static_cast<double>(later.size());
        // A list of labels such as "ankle boot" has one column.
        if (with == ' ' && std::ranges::count(numeric, true) == 0 && (columns < 4 || share < 1)) return;
        // Spaces also occur within names and between a date and its time, so another separator that fits as well wins.
        score = share * share * (0.5 + numeric_shares / static_cast<double>(columns)) * (with == ' ' ? 0.9 : 1);
    }

    /// Returns how many numbers, and how many texts, the line has in the numeric columns.
    [[nodiscard]] std::pair<int, int> tally(const TextLine& line) const {
        std::pair<int, int> out;
        for (std::size_t k = 0; k < std::min(columns, line.fields.size()); ++k) {
            if (numeric[k] && !marks_missing(line.fields[k]))
                ++(cell_number(line.fields[k]).any() ? out.first : out.second);
        }
        return out;
    }

    /// Whether the line has texts, and each of them also occurs in the same column of another line.
    [[nodiscard]] bool has_usual_texts(const TextLine& line) const {
        bool any = false;
        for (std::size_t k = 0; k < columns; ++k) {
            if (numeric[k] || marks_missing(line.fields[k])) continue;
            const auto shares = [&](const TextLine& other) {
                return other.fields.size() >= columns && other.fields[k] == line.fields[k] &&
                       (columns == 1 ? &other != &line : other.fields != line.fields);
            };
            if (std::ranges::none_of(lines, shares)) return false;
            any = true;
        }
        return any;
    }

    [[nodiscard]] bool is_row(const TextLine& line) const {
        if (line.comment || line.fields.size() < columns) return false;
        if (std::ranges::count(numeric, true) == 0)
            return line.fields.size() == columns && 2 * line.filled() > std::ssize(numeric);
        const auto [numbers, texts] = tally(line);
        if (numbers > 0) return numbers >= texts;
        return texts == 0 && (has_usual_texts(line) || line.filled() >= std::ssize(numeric));
    }

    /// Returns the first row of data. A title that contains numbers can look like a row. So if a header stands among
    /// the first few lines, and above every row that has a number in each numeric column, the rows start after that
    /// header.
    [[nodiscard]] std::span<const TextLine>::iterator first_row() const {
        const std::span<const TextLine> all = lines;
        const auto row = [&](const TextLine& line) { return is_row(line); };
        const auto wanted = static_cast<int>(std::ranges::count(numeric, true));
        auto first = std::ranges::find_if(all, row);
        for (auto line = first; wanted > 1 && line - first < 20 && all.end() - line > 5; ++line) {
            if (line->comment || line->fields.size() < columns) continue;
            const auto [numbers, texts] = tally(*line);
            if (numbers == wanted) break;
            if (texts == wanted && !is_row(*line)) return std::find_if(line, all.end(), row);
        }
        // Below a header, a row may have more text than numbers.
        const auto header =
            std::find_if(all.begin(), first, [&](const TextLine& line) { return tally(line).second == wanted; });
        while (first - header > 1 && first[-1].fields.size() == columns && !first[-1].comment &&
               (tally(first[-1]).first > 0 || has_usual_texts(first[-1])))
            --first;
        return first;
    }

    char separator;
    std::vector<TextLine> lines;
    std::size_t blanks = 0;
    std::size_t columns = 0;
    /// For each column, whether most of its fields are numbers.
    std::vector<bool> numeric;
    double score = 0;
};

/// Whether the line's numbers count up in equal steps, as numeric column names do: pandas calls the columns of a bare
/// array 0, 1, 2, …, and some tables have years or wavelengths as names.
bool counts_upwards(const RecordSample& sample, const TextLine& line) {
    std::vector<double> numbers;
    for (std::size_t k = 0; k < sample.columns; ++k) {
        if (sample.numeric[k] && !line.fields[k].empty()) numbers.push_back(plain_number(line.fields[k]).value_or(NAN));
    }
    if (numbers.size() < 2) return line.fields[0].empty() && sample.columns == 2 && line.fields[1] == "0";
    const double step = numbers.size() > 2 && numbers[0] >= 100 ? std::max(1.0, numbers[1] - numbers[0]) : 1;
    const auto breaks = [&](double a, double b) { return b != a + step || a != std::floor(a); };
    return std::ranges::adjacent_find(numbers, breaks) == numbers.end() &&
           (numbers.size() > 2 || line.fields[0].empty() || line.fields[0] == "0");
}

/// Whether the first row's number in column k is unlike all those below it: an integer among fractions, or far outside
/// their range.
bool stands_out(std::span<const TextLine> rows, std::size_t k) {
    double least = INFINITY;
    double most = -INFINITY;
    bool only_fractions = true;
    const auto has_fraction = [&](const TextLine& line) {
        return line.fields[k].find_first_of(".,") != std::string_view::npos;
    };
    for (const TextLine& line : rows.subspan(1)) {
        const double value = k < line.fields.size() ? cell_number(line.fields[k]).with_point : NAN;
        if (std::isnan(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
        only_fractions = only_fractions && has_fraction(line);
    }
    const double own = cell_number(rows[0].fields[k]).with_point;
    return least < most &&
           ((only_fractions && !has_fraction(rows[0])) || std::max(least - own, own - most) > 10 * (most - least));
}

/// Whether the first row, although it has only numbers, is unlike the others in most columns. Names mostly differ from
/// each other, which a row of zeros at the start of a recording does not.
bool unlike_the_rest(const RecordSample& sample, std::span<const TextLine> rows) {
    std::size_t numeric = 0;
    std::size_t unlike = 0;
    std::set<std::string_view> distinct;
    for (std::size_t k = 0; k < sample.columns && rows.size() > 5; ++k) {
        if (!sample.numeric[k] || rows[0].fields[k].empty()) continue;
        ++numeric;
        unlike += stands_out(rows, k) ? 1 : 0;
        distinct.insert(rows[0].fields[k]);
    }
    return numeric > 2 && 3 * unlike >= 2 * numeric && 2 * distinct.size() > numeric;
}

/// Whether the first of the lines that look like rows is really the header.
bool looks_like_header(const RecordSample& sample, std::span<const TextLine> rows) {
    const TextLine& first = rows.front();
    if (sample.has_usual_texts(first)) return false;
    if (std::ranges::count(sample.numeric, true) == 0 || sample.tally(first).second > 0) return true;
    const auto alike = [&](const TextLine& line) {
        return line.fields.size() >= sample.columns && counts_upwards(sample, line);
    };
    return (alike(first) && std::ranges::none_of(rows.subspan(1), alike)) || unlike_the_rest(sample, rows);
}

bool is_number_or_date(std::string_view field) {
    return cell_number(field).any() || looks_like_date(field);
}

/// Whether the first column holds R's row names, for which the header has no field. Row names are all different, and
/// are quoted, or text, or 1, 2, 3. That tells them from the digits before a decimal comma.
bool has_row_names(const RecordSample& sample) {
    std::set<std::string_view> names;
    std::vector<double> numbers;
    std::size_t rows = 0;
    for (const TextLine& line : sample.lines) {
        if (line.comment || line.fields.size() != sample.columns) continue;
        ++rows;
        names.insert(line.fields[0]);
        const CellNumber number = cell_number(line.fields[0]);
        if (!number.any() || line.starts_quoted) continue;
        if (line.fields[0].find_first_of(".,") != std::string_view::npos) return false;
        numbers.push_back(number.with_point);
    }
    const bool counted =
        numbers.empty() || (std::ranges::is_sorted(numbers) && numbers.back() <= 2.0 * static_cast<double>(rows));
    return names.size() == rows && (sample.separator != ',' || counted);
}

/// Throws an InputError with advice for a text that holds a table, but cannot be split into fields here.
void refuse_quoted_rows(const RecordSample& sample) {
    const TextLine& last = sample.lines.back();
    if (sample.columns == 1 && last.starts_quoted && !sample.numeric[0] && std::ranges::count(last.fields[0], ',') > 1)
        throw InputError("each of its rows is one quoted field: split them into columns before saving");
}

/// In a text of three lines or so, one last line with too many fields decides the number of columns, and the lines
/// above it then seem to be titles. Throws an InputError that names such a line.
void refuse_long_last_line(std::string_view text, std::span<const TextLine> lines) {
    if (lines.size() < 3) return;
    const std::size_t columns = lines.front().fields.size();
    const auto is_usual = [&](const TextLine& line) { return !line.comment && line.fields.size() == columns; };
    const TextLine& last = lines.back();
    if (columns > 1 && last.fields.size() > columns && std::ranges::all_of(lines.first(lines.size() - 1), is_usual))
        refuse_field_count(text, last.start, last.fields.size(), columns);
}

/// Returns the column names in the line. The result is empty unless there is a name for every column, or for every
/// column but R's row names.
std::vector<std::string> names_in(const RecordSample& sample, TextLine line) {
    if (line.comment) {
        line.fields[0].remove_prefix(std::min(line.fields[0].find_first_not_of("# "), line.fields[0].size()));
        if (sample.separator == ' ' && line.fields[0].empty()) line.fields.erase(line.fields.begin());
    }
    while (line.fields.size() > sample.columns && line.fields.back().empty()) line.fields.pop_back();
    std::vector<std::string> names;
    for (const std::string_view field : line.fields) names.push_back(field_text(field));
    if (names.size() + 1 == sample.columns && !line.comment) {
        // Rows that end on a separator have one field more than their header too.
        if (sample.lines.back().fields.back().empty()) {
            names.emplace_back();
        } else if (has_row_names(sample)) {
            names.insert(names.begin(), "");
        }
    }
    if (names.size() != sample.columns) names.clear();
    return names;
}

/// Weka's ARFF names each column in a line of its own, and has its rows after the line @data.
std::optional<TableLayout> arff_layout(std::string_view text) {
    TableLayout out;
    for (Records records(text, ' '); records.next();) {
        const std::vector<std::string_view>& words = records.fields();
        if (words.empty() || words[0].starts_with('%')) continue;
        if (!words[0].starts_with('@')) break;
        if (lower_case(words[0]) == "@attribute" && words.size() > 2) {
            const std::string_view rest = text.substr(words[1].data() - text.data());
            out.names.push_back(field_text(rest[0] == '\'' ? rest.substr(1, rest.find('\'', 1) - 1) : words[1]));
        }
        if (lower_case(words[0]) != "@data" || out.names.empty()) continue;
        while (records.next() && (records.fields().empty() || records.fields()[0].starts_with('%'))) continue;
        out.columns = out.names.size();
        out.first_row = records.start();
        return out;
    }
    return std::nullopt;
}

/// Recognises scikit-learn's bundled tables. Their first line has the number of rows, the number of inputs, and the
/// names of the classes.
std::optional<TableLayout> sklearn_layout(const RecordSample& sample) {
    const std::vector<std::string_view>& first = sample.lines[0].fields;
    if (sample.lines.size() < 3 || first.size() < 3 || first[1] != std::to_string(sample.columns - 1) ||
        plain_number(first[0]).value_or(0) + 1 < static_cast<double>(sample.lines.size()))
        return std::nullopt;
    TableLayout out{sample.separator, sample.columns};
    for (const std::string_view name : std::span(first).subspan(2)) {
        if (cell_number(name).any()) return std::nullopt;
        if (!name.empty()) out.class_names.push_back(field_text(name));
    }
    if (out.class_names.size() < 2 || std::ranges::count(sample.numeric, false) > 0) return std::nullopt;
    out.first_row = sample.lines[1].start;
    out.remarks.emplace_back("took its first line as the numbers of rows and inputs, and the names of the classes");
    return out;
}

}  // namespace

void refuse_field_count(std::string_view text, std::size_t start, std::size_t fields, std::size_t columns) {
    throw InputError(fmt::format("line {} has {} {}, and the other rows have {}", line_at(text, start), fields,
                                 fields == 1 ? "field" : "fields", columns));
}

bool is_filler(const std::vector<std::string_view>& fields) {
    const auto rule = [](std::string_view field) {
        return field.empty() || field == "\x1A" ||
               (field.size() > 2 && field.find_first_not_of("-=:+") == std::string_view::npos);
    };
    return std::ranges::all_of(fields, rule) || is_comment(fields);
}

TableLayout find_layout(std::string_view text, TextOptions::Header header) {
    using Header = TextOptions::Header;
    if (auto arff = arff_layout(text)) return std::move(*arff);
    RecordSample best(text, '\t');
    for (const char separator : {';', '|', ',', ' '}) {
        if (RecordSample other(text, separator); other.score > best.score + 1e-9) best = std::move(other);
    }
    if (best.columns == 0) throw InputError("it has no rows");
    if (best.columns > most_columns)
        throw InputError(fmt::format("it has more columns than the limit of {}", most_columns));
    const std::span<const TextLine> lines = best.lines;
    refuse_quoted_rows(best);
    if (auto counted = header == Header::guess ? sklearn_layout(best) : std::nullopt) return std::move(*counted);
    auto first = best.first_row();
    if (first == lines.end()) throw InputError("it has no rows that look like a table");

    TableLayout out{best.separator, best.columns};
    const TextLine* heading = nullptr;
    for (auto line = lines.begin(); line != first && header != Header::no; ++line) {
        if (line->comment && line + 1 != first) continue;
        if (2 * line->filled() < static_cast<std::ptrdiff_t>(best.columns) || names_in(best, *line).empty()) continue;
        // A line right below the names holds units, and does not replace them. If the earlier line is further above, or
        // has a number or a date, it is a title instead.
        const bool units = heading == &*line - 1 && heading->fields.size() == best.columns &&
                           heading->filled() >= line->filled() && best.separator != ' ' &&
                           std::ranges::none_of(heading->fields, is_number_or_date);
        if (!units && (heading == nullptr || !line->comment)) heading = &*line;
    }
    if (heading == nullptr &&
        (header == Header::yes || (header == Header::guess && looks_like_header(best, {first, lines.end()})))) {
        heading = &*first++;
        if (header == Header::guess && best.tally(*heading).first > 0)
            out.remarks.emplace_back(
                "took its first row as the header, although it has numbers (if it is data, set header to no)");
    }
    if (first == lines.end()) {
        refuse_long_last_line(text, lines);
        throw InputError("it has a header but no rows");
    }
    if (heading != nullptr) {
        out.names = names_in(best, *heading);
    } else if (const TextLine* above = first != lines.begin() ? &first[-1] : nullptr;
               header == Header::guess && above != nullptr && !above->comment && best.separator != ' ' &&
               above->filled() > 1 && above->fields.size() != best.columns) {
        refuse_long_last_line(text, lines);
        throw InputError(
            fmt::format("line {} names {} columns, but the rows have {}. If the numbers have decimal commas, save the "
                        "file with semicolons between columns. If that line is a title, set header to no",
                        line_at(text, above->start), above->fields.size(), best.columns));
    } else if (header == Header::guess) {
        out.remarks.emplace_back("it has no header, so its columns are numbered");
    }
    const auto skipped = [&](const TextLine& line) { return &line != heading && !line.comment; };
    if (const auto title = std::find_if(lines.begin(), first, skipped); title != first) {
        const auto count = std::count_if(lines.begin(), first, skipped);
        out.remarks.push_back(
            fmt::format("left out {} above the rows, {}{}", count == 1 ? "a line" : fmt::format("{} lines", count),
                        count == 1 ? "" : "from ",
                        in_quotes(field_text(*std::ranges::find_if_not(title->fields, &std::string_view::empty)))));
    }
    out.first_row = first->start;
    out.blank_is_row = best.columns == 1 && 3 * best.blanks < lines.size();
    return out;
}

}  // namespace descent
