// Reads a table from text. A first pass finds out what each column holds, and stores its plain numbers. A second pass
// is needed only for categories and decimal commas.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/base/text/spelling.hpp"
#include "core/tables/categories.hpp"
#include "core/tables/cells.hpp"
#include "core/tables/column_survey.hpp"
#include "core/tables/layout.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/records.hpp"

namespace descent {
namespace {

using TextRow = std::vector<std::string_view>;

std::string_view first_filled(const TextRow& fields) {
    return *std::ranges::find_if_not(fields, &std::string_view::empty);
}

/// Whether the row's first non-empty field is a word such as "Total" or "Mean".
bool is_summary_row(const TextRow& fields) {
    static const std::set<std::string> words = {"total",   "totals", "total:",  "grand total", "subtotal", "all",
                                                "sum",     "mean",   "average", "avg",         "median",   "std",
                                                "std dev", "stdev",  "sd",      "variance",    "min",      "max",
                                                "count",   "summe",  "gesamt",  "mittelwert",  "moyenne"};
    const std::string_view first = first_filled(fields);
    return fields.size() > 1 && first.size() < 12 && first.front() > '9' && words.contains(lower_case(first));
}

bool names_an_id(const std::string& name) {
    const std::string plain = lower_case(name);
    return plain == "id" || plain == "index" || plain == "idx" || plain == "rownames" || plain == "row.names" ||
           plain.starts_with("unnamed: ") || plain.ends_with("_id") || plain.ends_with(" id") || name.ends_with("Id") ||
           name.ends_with("ID");
}

/// Whether the name may be that of a row counter. It may also name a measurement, such as that of the gas NO.
bool may_name_a_count(const std::string& name) {
    static const std::set<std::string> words = {"no", "no.", "nr", "nr.", "row", "#", "obs"};
    return words.contains(lower_case(name));
}

class TextReader {
public:
    TextReader(std::string_view text, const TextOptions& options, const ReadProgress& progress)
        : text_(text),
          progress_(progress),
          layout_(find_layout(text, options.header)),
          surveys_(layout_.columns, ColumnSurvey(options)),
          levels_(layout_.columns) {
        follow(options.training_columns);
    }

    Table read() {
        table_ = table_of_zeros(0, std::vector<Column>(layout_.columns));
        table_.remarks = layout_.remarks;
        for (std::size_t k = 0; k < layout_.names.size(); ++k) table_.columns[k].name = layout_.names[k];
        // Each field takes at least one byte.
        const std::size_t most_fields = std::min(text_.size() + 1, line_at(text_, text_.size()) * layout_.columns);
        require_room_for_data(static_cast<double>(text_.size() + most_fields * sizeof(double)));
        table_.bytes.reserve(most_fields * sizeof(double));
        survey();
        if (needs_second_pass()) {
            table_.bytes.clear();
            walk(0.5, [this](const TextRow& fields) { keep(fields); });
        }
        if (ends_on_its_sums()) {
            --table_.rows;
            table_.remarks.emplace_back("left out its last row, which is the sum of the others");
        }
        for (std::size_t k = 0; k < layout_.columns; ++k) {
            if (table_.columns[k].kind == Column::Kind::text) sort_levels(k);
            if (numbers_the_rows(k)) table_.columns[k].kind = Column::Kind::row_numbers;
        }
        name_classes();
        return std::move(table_);
    }

private:
    /// Tells each column's survey how the same column of the training table was read.
    void follow(const std::vector<Column>& training) {
        std::map<std::string, const Column*> by_name;
        for (const Column& column : training) {
            if (!column.name.empty()) by_name.try_emplace(lower_case(column.name), &column);
        }
        const bool by_place = (by_name.empty() || layout_.names.empty()) && training.size() == layout_.columns;
        for (std::size_t k = 0; k < layout_.columns; ++k) {
            const auto named = layout_.names.empty() ? by_name.end() : by_name.find(lower_case(layout_.names[k]));
            if (by_place || named != by_name.end()) surveys_[k].follow(by_place ? training[k] : *named->second);
        }
    }

    /// Calls visit(fields) for each row of data, and returns remarks on the lines that were skipped. Each pass is half
    /// of the progress, and `done_before` is the share done before this one.
    template <typename Visit>
    std::vector<std::string> walk(double done_before, const Visit& visit) const {
        std::set<std::string> remarks;
        // A line with the wrong number of fields, or a total, is a footnote if no row follows it. Such lines wait here
        // until that is known.
        std::vector<std::pair<std::size_t, TextRow>> waiting;
        std::set<std::string_view> categories;  // Seen before, a word such as "Average" is a category.
        std::size_t blanks = 0;
        Records records(text_, layout_.separator, layout_.first_row);
        for (std::size_t count = 0; records.next(); ++count) {
            if (count % 1024 == 0)
                progress_(done_before + 0.5 * static_cast<double>(records.start()) / static_cast<double>(text_.size()));
            const TextRow& fields = records.fields();
            if (is_filler(fields)) {
                if (fits(fields) && fields[0].starts_with('#') && fields.size() > 1)
                    remarks.insert("left out rows that start with #");
                blanks += layout_.blank_is_row && fields[0].empty() ? 1 : 0;
            } else if (repeats_header(fields)) {
                remarks.insert("left out lines that repeat the header");
            } else if (!fits(fields) || (is_summary_row(fields) && categories.insert(first_filled(fields)).second)) {
                if (waiting.size() == most_footnotes) flush(waiting, visit);
                waiting.emplace_back(records.start(), fields);
            } else {
                flush(waiting, visit);
                for (; blanks > 0; --blanks) visit({""});
                visit(fields);
            }
        }
        if (!waiting.empty()) {
            remarks.insert(fmt::format("left out line {} ({}) and all below it, as totals or footnotes",
                                       line_at(text_, waiting[0].first),
                                       in_quotes(field_text(first_filled(waiting[0].second)))));
        }
        return {remarks.begin(), remarks.end()};
    }

    template <typename Visit>
    void flush(std::vector<std::pair<std::size_t, TextRow>>& waiting, const Visit& visit) const {
        for (const auto& [start, fields] : waiting) {
            if (!fits(fields)) refuse_field_count(text_, start, fields.size(), layout_.columns);
            visit(fields);
        }
        waiting.clear();
    }

    /// Whether the line repeats the header. If the header is just one or two numbers, an equal line is taken as a row.
    [[nodiscard]] bool repeats_header(const TextRow& fields) const {
        const auto is_number = [](std::string_view field) { return cell_number(field).any(); };
        return std::ranges::equal(fields, layout_.names) &&
               (fields.size() > 2 || !std::ranges::all_of(fields, is_number));
    }

    [[nodiscard]] bool fits(const TextRow& fields) const {
        if (fields.size() < layout_.columns) return false;
        const auto extra = std::ranges::find_if_not(fields.begin() + static_cast<std::ptrdiff_t>(layout_.columns),
                                                    fields.end(), &std::string_view::empty);
        return extra == fields.end() || *extra == "#";
    }

    void append(double value) { table_.bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }

    [[nodiscard]] bool needs_second_pass() const {
        for (std::size_t k = 0; k < layout_.columns; ++k) {
            if (table_.columns[k].kind == Column::Kind::text || !surveys_[k].has_only_points()) return true;
        }
        return false;
    }

    void survey() {
        const std::vector<std::string> remarks = walk(0, [this](const TextRow& fields) {
            if (table_.rows++ < preview_rows) {
                std::vector<std::string>& texts = table_.first_rows.emplace_back();
                for (std::size_t k = 0; k < layout_.columns; ++k) texts.push_back(field_text(fields[k]));
            }
            for (std::size_t k = 0; k < layout_.columns; ++k) append(surveys_[k].add(fields[k]));
        });
        table_.remarks.insert(table_.remarks.end(), remarks.begin(), remarks.end());
        const ColumnSurvey::Context context{layout_.separator,
                                            std::ranges::any_of(surveys_, &ColumnSurvey::needs_point),
                                            std::ranges::any_of(surveys_, &ColumnSurvey::needs_comma)};
        for (std::size_t k = 0; k < layout_.columns; ++k) surveys_[k].decide(table_.columns[k], context);
        // A last column that has no name and hardly any values holds remarks. It must not become the target.
        for (std::size_t k = layout_.names.size(); k-- > 1;) {
            if (!layout_.names[k].empty() || 10 * surveys_[k].filled() > table_.rows) break;
            if (std::exchange(table_.columns[k], {.kind = Column::Kind::empty}).kind != Column::Kind::empty)
                table_.remarks.push_back(
                    fmt::format("took column {} as notes, since it has no name and few entries", k + 1));
        }
    }

    /// Returns the index of the field's spelling, or NaN if it is missing. A column with too many texts becomes one of
    /// names.
    double level_of(std::size_t k, std::string_view field) {
        if (surveys_[k].is_missing_text(field)) return NAN;
        const double level = levels_[k].add(field);
        if (levels_[k].size() > most_levels) {
            table_.columns[k].kind = Column::Kind::names;
            levels_[k] = {};
        }
        return level;
    }

    /// Stores one row in the second pass.
    void keep(const TextRow& fields) {
        for (std::size_t k = 0; k < layout_.columns; ++k) {
            const Column::Kind kind = table_.columns[k].kind;
            const double value = kind == Column::Kind::numbers ? surveys_[k].value_of(fields[k])
                                 : kind == Column::Kind::text  ? level_of(k, fields[k])
                                                               : NAN;
            append(value);
        }
    }

    /// Whether the last row is the sum of the rows above it.
    [[nodiscard]] bool ends_on_its_sums() const {
        int sums = 0;
        for (std::size_t k = 0; k < layout_.columns && table_.rows > 5; ++k) {
            const double last = table_.value_at(table_.rows - 1, k);
            if (table_.columns[k].kind != Column::Kind::numbers || std::isnan(last)) continue;
            double sum = 0;
            for (std::size_t row = 0; row + 1 < table_.rows; ++row)
                sum += std::isnan(table_.value_at(row, k)) ? 0 : table_.value_at(row, k);
            if (std::abs(sum - last) > 1e-3 * std::abs(last)) return false;
            sums += std::abs(last) > 1 ? 1 : 0;
        }
        return sums > 1;
    }

    /// Replaces each spelling's number by that of its category.
    void sort_levels(std::size_t k) {
        Column& column = table_.columns[k];
        const std::vector<double> categories = levels_[k].decide(column, table_.rows);
        // A column with only one text, such as "x" or nothing, has two categories: ticked and not ticked.
        const bool ticks = column.ticks = column.levels.size() == 1 && !surveys_[k].follows_training();
        if (ticks) column.levels.push_back("not " + column.levels.front());
        for (std::size_t row = 0; row < table_.rows; ++row) {
            const double level = table_.value_at(row, k);
            const double place = !std::isnan(level) ? categories[static_cast<std::size_t>(level)] : ticks ? 1 : NAN;
            table_.write(row, k, {&place, 1});
        }
    }

    /// If the last column holds the numbers of the classes that the file names, it becomes a column of those names.
    void name_classes() {
        const std::size_t k = layout_.columns - 1;
        for (std::size_t row = 0; row < table_.rows; ++row) {
            const double code = table_.value_at(row, k);
            if (code != std::floor(code) || code < 0 || code >= static_cast<double>(layout_.class_names.size())) return;
        }
        table_.columns[k].kind = Column::Kind::text;
        table_.columns[k].levels = layout_.class_names;
    }

    /// Whether column k holds row numbers or ids, and not a measurement.
    [[nodiscard]] bool numbers_the_rows(std::size_t k) const {
        const Column& column = table_.columns[k];
        if (column.kind != Column::Kind::numbers || table_.rows < 5) return false;
        const bool counts = may_name_a_count(column.name);
        const bool called_so =
            counts || names_an_id(column.name) || (k == 0 && column.name.empty() && !layout_.names.empty());
        std::vector<double> values;
        for (std::size_t row = 0; row < table_.rows; ++row) {
            const double value = table_.value_at(row, k);
            if (called_so && std::isnan(value)) continue;  // A row of dashes has no number.
            const bool follows = values.empty() ? value == 0 || value == 1 : value == values.back() + 1;
            if (called_so ? value != std::floor(value) : !follows) return false;
            values.push_back(value);
        }
        if (counts && !std::ranges::is_sorted(values)) return false;
        std::ranges::sort(values);
        // An index may have gaps, and start again where files were joined.
        const auto distinct = static_cast<std::size_t>(std::unique(values.begin(), values.end()) - values.begin());
        return column.name.empty() ? 3 * distinct > table_.rows : 10 * distinct > 9 * table_.rows;
    }

    static constexpr std::size_t most_footnotes = 50;

    std::string_view text_;
    const ReadProgress& progress_;
    TableLayout layout_;
    std::vector<ColumnSurvey> surveys_;
    std::vector<Spellings> levels_;
    Table table_;
};

}  // namespace

Table read_text_table(std::string_view utf8, const TextOptions& options, const ReadProgress& progress) {
    return TextReader(utf8, options, progress).read();
}

}  // namespace descent
