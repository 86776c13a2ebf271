// Reads one sheet of an Excel workbook (.xlsx). The sheet is written out as CSV and then read like any other text, so
// titles, headers, gaps and totals are treated just as they are there.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>
#include <pugixml.hpp>
#include <regex>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/base/text/value.hpp"
#include "core/tables/readers.hpp"
#include "core/tables/table.hpp"
#include "core/tables/zip_archive.hpp"

namespace descent {
namespace {

using XmlNode = pugi::xml_node;

[[noreturn]] void refuse_workbook() {
    throw InputError("it is a damaged workbook: open it in a spreadsheet program, and save it again");
}

/// A name without its namespace's prefix, which each writer chooses freely.
std::string_view local_name(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

XmlNode child_of(XmlNode parent, std::string_view name) {
    return parent.find_child([&](XmlNode child) { return local_name(child.name()) == name; });
}

/// One XML file of the workbook. A file that is not there has an empty root.
class WorkbookPart {
public:
    WorkbookPart(ZipArchive& archive, const std::string& name) : bytes_(archive.has(name) ? archive.unpack(name) : "") {
        require_room_for_data(6.0 * static_cast<double>(bytes_.size()));
        constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata;
        if (!bytes_.empty() && !document_.load_buffer_inplace(bytes_.data(), bytes_.size(), options)) refuse_workbook();
    }

    [[nodiscard]] XmlNode root() const { return document_.document_element(); }

private:
    std::string bytes_;
    pugi::xml_document document_;
};

/// A string is either one text, or several runs in different fonts.
std::string string_in(XmlNode item) {
    std::string text = child_of(item, "t").child_value();
    for (const XmlNode run : item.children()) {
        if (local_name(run.name()) == "r") text += child_of(run, "t").child_value();
    }
    return text;
}

/// For each cell style, whether it shows a number as a date or a time.
std::vector<bool> date_styles(XmlNode styles) {
    std::map<int, bool> own_formats;
    for (const XmlNode format : child_of(styles, "numFmts").children()) {
        // Quoted text, escaped characters, colours and currencies do not count. Elapsed hours, as in [h], do.
        static const std::regex literal(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\])");
        const std::string code = lower_case(std::string_view(format.attribute("formatCode").value()).substr(0, 255));
        own_formats[format.attribute("numFmtId").as_int()] =
            std::regex_replace(code, literal, "").find_first_of("ymdhs") != std::string::npos;
    }
    std::vector<bool> dates;
    for (const XmlNode style : child_of(styles, "cellXfs").children()) {
        const int id = style.attribute("numFmtId").as_int();
        const bool built_in =
            (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
        dates.push_back(own_formats.contains(id) ? own_formats.at(id) : built_in);
    }
    return dates;
}

/// A date is stored as the days since the workbook's first day, and a time as a fraction of a day.
std::string date_text(double stored, bool from_1904) {
    using namespace std::chrono;
    const auto all = static_cast<std::int64_t>(std::round(std::clamp(stored, 0.0, 3e6) * 86400));
    const year_month_day date(sys_days(from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) + days(all / 86400));
    const std::string time = fmt::format("{:02}:{:02}:{:02}", all / 3600 % 24, all / 60 % 60, all % 60);
    const std::string day_text = fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                                             static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    return all < 86400 ? time : all % 86400 == 0 ? day_text : day_text + " " + time;
}

/// A row and a column, counted from 1.
using CellPlace = std::pair<std::size_t, std::size_t>;

/// Reads the start of a text such as "AB12" or "A2:A7". What it does not state is 0.
CellPlace place_of_cell(std::string_view name) {
    CellPlace place;
    for (const char letter : name.substr(0, std::min<std::size_t>(name.find(':'), 11))) {
        if (letter >= 'A' && letter <= 'Z') place.second = 26 * place.second + (letter - 'A' + 1);
        if (letter >= '0' && letter <= '9') place.first = 10 * place.first + (letter - '0');
    }
    return place;
}

/// The last row of each merged cell, by its first cell. pandas merges the equal values of an index.
std::map<CellPlace, std::size_t> merged_downwards(XmlNode sheet) {
    std::map<CellPlace, std::size_t> last_rows;
    for (const XmlNode merged : child_of(sheet, "mergeCells").children()) {
        const std::string_view range = merged.attribute("ref").value();
        last_rows[place_of_cell(range)] = place_of_cell(range.substr(range.find(':') + 1)).first;
    }
    return last_rows;
}

class Workbook {
public:
    explicit Workbook(ZipArchive& archive) : archive_(archive), book_(archive, workbook_part) {
        const WorkbookPart links(archive, "xl/_rels/workbook.xml.rels");
        std::map<std::string, std::string> sheet_files;
        for (const XmlNode link : links.root().children()) {
            const std::string_view type = link.attribute("Type").value();
            const std::string file = (std::filesystem::path("/xl") / link.attribute("Target").value())
                                         .lexically_normal()
                                         .relative_path()
                                         .generic_string();
            if (type.ends_with("/worksheet")) sheet_files[link.attribute("Id").value()] = file;
            if (type.ends_with("/styles")) dates_ = date_styles(WorkbookPart(archive, file).root());
            if (!type.ends_with("/sharedStrings")) continue;
            const WorkbookPart strings(archive, file);
            for (const XmlNode item : strings.root().children()) strings_.push_back(string_in(item));
        }
        for (const XmlNode sheet : child_of(book_.root(), "sheets").children()) {
            const std::string id =
                sheet.find_attribute([](pugi::xml_attribute one) { return local_name(one.name()) == "id"; }).value();
            const bool hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
            if (sheet_files.contains(id)) sheets_.push_back({sheet.attribute("name").value(), sheet_files[id], hidden});
        }
        if (sheets_.empty()) refuse_workbook();
    }

    [[nodiscard]] std::vector<std::string> sheet_names() const {
        std::vector<std::string> names;
        for (const Sheet& sheet : sheets_) names.push_back(sheet.name);
        return names;
    }

    /// The sheet with that name or, failing that, with that number from 1. For no name, the first that is not hidden.
    [[nodiscard]] std::size_t sheet_named(const std::string& name) const {
        const auto found = std::ranges::find_if(sheets_, [&](const Sheet& sheet) {
            return name.empty() ? !sheet.hidden : lower_case(sheet.name) == lower_case(name);
        });
        if (found != sheets_.end()) return found - sheets_.begin();
        for (std::size_t k = 0; k < sheets_.size(); ++k) {
            if (name.empty() || name == std::to_string(k + 1)) return k;
        }
        throw InputError(fmt::format("it has no sheet {}, only {}", in_quotes(name), quoted_list(sheet_names())));
    }

    /// Each row of the sheet is the line with the same number, so that a message about a line names the row.
    [[nodiscard]] std::string csv_of(std::size_t sheet, const TextOptions& options, const ReadProgress& progress) {
        const WorkbookPart part(archive_, sheets_[sheet].file);
        const XmlNode rows = child_of(part.root(), "sheetData");
        const auto [first, last, last_row] = extent_of(rows);
        const std::map<CellPlace, std::size_t> merged = merged_downwards(part.root());
        // By column: the value of a merged cell, which stands in all of its rows, and the last of those rows.
        std::map<std::size_t, std::pair<std::string, std::size_t>> carried;
        std::map<std::size_t, std::string> fields;
        std::string text;
        std::size_t line = 1;
        const auto end_line = [&] {
            std::erase_if(carried, [&](const auto& entry) { return entry.second.second < line; });
            if (!fields.empty()) {
                for (const auto& [column, value] : carried) fields.try_emplace(column, value.first);
                fields.try_emplace(last);
            }
            for (std::size_t at = first; const auto& [column, value] : fields)
                text.append(column - std::exchange(at, column), ',').append(value);
            text += '\n';
            fields.clear();
            if (text.size() > largest_data_file) refuse_unpacked_size();
            if (++line % 1024 == 0) progress(static_cast<double>(line) / static_cast<double>(last_row + 1));
        };
        for_each_cell(rows, [&](std::size_t row, std::size_t column, XmlNode cell) {
            const std::string value = field_of(cell, options);
            if (value.empty() || column > last) return;
            while (line < row) end_line();
            fields[column] = value;
            if (merged.contains({row, column})) carried[column] = {value, merged.at({row, column})};
        });
        end_line();
        return text;
    }

    /// Whether `csv_of` has left out notes beside the table.
    [[nodiscard]] bool has_side_notes() const { return has_side_notes_; }

private:
    struct Sheet {
        std::string name;
        std::string file;
        bool hidden;
    };

    [[noreturn]] static void refuse_formulas() {
        throw InputError("its formulas have not been computed: open it in a spreadsheet program, and save it again");
    }

    /// Where the table stands: its first and last columns, and its last row. It also checks the formulas.
    std::array<std::size_t, 3> extent_of(XmlNode rows) {
        std::map<std::size_t, std::size_t> filled;
        std::size_t last_row = 0;
        std::size_t most = 0;
        bool has_formulas = false;
        bool has_results = false;
        for_each_cell(rows, [&](std::size_t row, std::size_t column, XmlNode cell) {
            const std::string_view stored = child_of(cell, "v").child_value();
            if (!child_of(cell, "f").empty()) {
                has_formulas = true;
                has_results = has_results || (!stored.empty() && stored != "0");
                if (stored.empty() && std::string_view(cell.attribute("t").value()) != "str") refuse_formulas();
            }
            if (stored.empty() && string_in(child_of(cell, "is")).empty()) return;
            most = std::max(most, ++filled[column]);
            last_row = row;
        });
        // XlsxWriter stores 0 for every formula, and asks the next program to compute them.
        if (has_formulas && !has_results && child_of(book_.root(), "calcPr").attribute("fullCalcOnLoad").as_bool())
            refuse_formulas();
        if (filled.empty()) throw InputError("it has no rows");

        // A few cells beyond an empty column are notes.
        std::size_t last = 0;
        for (const auto& [column, count] : filled) last = 5 * count > most || column == last + 1 ? column : last;
        has_side_notes_ = last < filled.rbegin()->first;
        return {filled.begin()->first, last, last_row};
    }

    /// Calls visit(row, column, cell), both counted from 1. A cell that does not state its place follows the last one.
    template <typename Visit>
    static void for_each_cell(XmlNode rows, const Visit& visit) {
        constexpr std::size_t most_sheet_rows = 1 << 20;
        constexpr std::size_t most_sheet_columns = 1 << 14;
        std::size_t row = 0;
        for (const XmlNode cells : rows.children()) {
            const std::size_t stated_row = cells.attribute("r").as_ullong(row + 1);
            if (stated_row <= std::exchange(row, stated_row) || row > most_sheet_rows) refuse_workbook();
            std::size_t column = 0;
            for (const XmlNode cell : cells.children()) {
                if (local_name(cell.name()) != "c") continue;
                const std::size_t stated = place_of_cell(cell.attribute("r").value()).second;
                if (stated > 0 && (stated <= column || stated > most_sheet_columns)) refuse_workbook();
                column = stated > 0 ? stated : column + 1;
                visit(row, column, cell);
            }
        }
    }

    [[nodiscard]] std::string field_of(XmlNode cell, const TextOptions& options) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const XmlNode stored = child_of(cell, "v");
        std::string text = stored.child_value();
        if (text.empty()) text = string_in(child_of(cell, "is"));
        if (text.empty()) return text;
        if (type == "b") return stored.text().as_bool() ? "TRUE" : "FALSE";
        if (const auto number = plain_number(text); number && type == "n") {
            const std::size_t style = cell.attribute("s").as_uint();
            if (style < dates_.size() && dates_[style])
                return date_text(*number, child_of(book_.root(), "workbookPr").attribute("date1904").as_bool());
            // `decimal` is about numbers that are stored as text. An exponent keeps it from reading 1.234 as 1234.
            return options.decimal == TextOptions::Decimal::comma && *number != std::floor(*number)
                       ? fmt::format("{:.16e}", *number)
                       : number_text(*number);
        }
        if (type == "s") {
            if (stored.text().as_ullong() >= strings_.size()) refuse_workbook();
            text = strings_[stored.text().as_ullong()];
        }
        boost::algorithm::erase_all(text, "_x000D_");  // Excel's way to write a carriage return.
        std::erase(text, '\r');
        std::ranges::replace(text, '\n', ' ');
        return text.empty() ? text : '"' + boost::algorithm::replace_all_copy(text, "\"", "\"\"") + '"';
    }

    ZipArchive& archive_;
    WorkbookPart book_;
    std::vector<Sheet> sheets_;
    std::vector<std::string> strings_;
    std::vector<bool> dates_;
    bool has_side_notes_ = false;
};

}  // namespace

Table read_workbook(ZipArchive& archive, const TextOptions& options, const ReadProgress& progress) {
    Workbook book(archive);
    const std::vector<std::string> names = book.sheet_names();
    const std::size_t sheet = book.sheet_named(options.sheet);
    const bool chose_one = names.size() > 1 && options.sheet.empty();
    try {
        const std::string text = book.csv_of(sheet, options, [&](double share) { progress(share / 2); });
        Table table = read_text_table(as_utf8(text), options, [&](double share) { progress((1 + share) / 2); });
        table.sheet = names[sheet];
        table.sheets = names;
        if (book.has_side_notes()) table.remarks.emplace_back("left out a few cells to the right of the table");
        if (chose_one) table.remarks.insert(table.remarks.begin(), "read only its sheet " + in_quotes(names[sheet]));
        return table;
    } catch (const InputError& error) {
        if (!chose_one) throw;
        throw UnreadableSheet(
            fmt::format("in its sheet {}, {}. To read another sheet, set sheet to its name. The sheets are {}",
                        in_quotes(names[sheet]), error.what(), quoted_list(names)),
            names);
    }
}

}  // namespace descent
