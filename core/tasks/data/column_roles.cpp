#include "core/tasks/data/column_roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/value.hpp"

namespace descent {
namespace {

using ColumnKind = Column::Kind;
using ColumnUse = ColumnRole::Use;

bool has_few_levels(const Table& table, const Column& column) {
    return column.kind == ColumnKind::text && column.levels.size() <= 60 &&
           column.levels.size() <= std::max<std::size_t>(table.rows / 2, 3);
}

ColumnRole guessed_role(const Table& table, const Column& column) {
    switch (column.kind) {
        case ColumnKind::numbers: return {};
        case ColumnKind::dates: return {ColumnUse::left_out, "dates"};
        case ColumnKind::row_numbers: return {ColumnUse::left_out, "row numbers"};
        case ColumnKind::empty: return {ColumnUse::left_out, "empty"};
        default:
            return has_few_levels(table, column) ? ColumnRole{ColumnUse::categories}
                                                 : ColumnRole{ColumnUse::left_out, "names"};
    }
}

/// The columns that have values. Throws InputError if there is none.
std::vector<std::size_t> filled_columns(const Table& table, bool without_index) {
    std::vector<std::size_t> filled;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        const ColumnKind kind = table.columns[k].kind;
        if (kind != ColumnKind::empty && !(without_index && kind == ColumnKind::row_numbers)) filled.push_back(k);
    }
    if (filled.empty()) throw InputError("it has no values");
    return filled;
}

}  // namespace

std::size_t column_named(const Table& table, const std::string& name, const std::string& setting) {
    const double number =
        name.find_first_not_of("0123456789") == std::string::npos ? plain_number(name).value_or(0) : 0;
    const bool counts = number >= 1 && number <= static_cast<double>(table.columns.size());
    if (counts && std::ranges::count(table.columns, name, &Column::name) != 1)
        return static_cast<std::size_t>(number) - 1;
    std::vector<std::string> names;
    for (const Column& column : table.columns) names.push_back(column.name);
    std::vector<std::string> plain(names.size());
    std::ranges::transform(names, plain.begin(), [](const std::string& one) { return lower_case(one); });
    for (const auto& [list, wanted] : {std::pair(&names, name), {&plain, lower_case(name)}}) {
        const auto count = std::ranges::count(*list, wanted);
        if (count == 1) return std::ranges::find(*list, wanted) - list->begin();
        if (count > 1)
            throw InputError(
                fmt::format("{} columns are called {}: give {} as a number from 1", count, in_quotes(name), setting));
    }
    const std::string hint = names.size() > 2000 ? "" : did_you_mean(name, plain);
    throw InputError(fmt::format("{} names {}, but there is no such column: give a name, or a number from 1 to {}.{}",
                                 setting, in_quotes(name), names.size(), hint));
}

std::string name_of_column(const Table& table, std::size_t column) {
    const std::string& name = table.columns[column].name;
    if (!name.empty() && name.size() < 200 && std::ranges::count(table.columns, name, &Column::name) == 1 &&
        name == trimmed(name))
        return name;
    std::string number = std::to_string(column + 1);
    while (std::ranges::count(table.columns, number, &Column::name) > 0) number.insert(0, "0");
    return number;
}

std::size_t target_column(const Table& table, const DataOptions& options) {
    if (!options.target.empty()) return column_named(table, options.target, "target");
    if (!options.labels.empty()) return only_label_column(table);
    if (table.only_images()) throw InputError("it holds images, and no targets: give their file as labels");
    return filled_columns(table, false).back();
}

std::size_t only_label_column(const Table& labels) {
    const std::vector<std::size_t> filled = filled_columns(labels, labels.columns.size() > 1);
    if (filled.size() == 1) return filled.front();
    throw InputError(fmt::format(
        "the file of labels has {} columns: give one as target, or save one class number for each row", filled.size()));
}

std::size_t likely_target(const Table& table) {
    static const std::set<std::string> names = {"label", "target", "class", "y"};
    std::size_t last = table.columns.size() - 1;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        if (guessed_role(table, table.columns[k]).use != ColumnUse::left_out) last = k;
    }
    const auto called_so = [](const Column& column) { return names.contains(lower_case(column.name)); };
    if (std::ranges::count_if(table.columns, called_so) != 1 || lower_case(table.columns[last].name) == "z")
        return last;
    return std::ranges::find_if(table.columns, called_so) - table.columns.begin();
}

std::vector<ColumnRole> column_roles(const Table& table, const DataOptions& options) {
    std::vector<ColumnRole> roles;
    for (const Column& column : table.columns) roles.push_back(guessed_role(table, column));
    const std::size_t target = options.labels.empty() ? target_column(table, options) : roles.size();
    if (target < roles.size()) roles[target] = {ColumnUse::target};
    // If the row numbers are the only possible input, as in a series of values against 1, 2, 3, …, use them.
    for (std::size_t k = 0; k < roles.size() && std::ranges::none_of(roles, &ColumnRole::is_input); ++k) {
        if (k != target && table.columns[k].kind == ColumnKind::row_numbers) roles[k] = {};
    }
    const auto overrule = [&](const std::vector<std::string>& names, const char* setting, const ColumnRole& role) {
        for (const std::string& name : names) {
            const std::size_t k = column_named(table, name, setting);
            const Column& column = table.columns[k];
            if (k == target && role.use == ColumnUse::left_out)
                throw InputError(table.column_words(k) +
                                 " is the target, and cannot be ignored: choose another target");
            const bool holds_numbers = column.holds_numbers();
            if (role.use != ColumnUse::left_out && !holds_numbers &&
                (role.use == ColumnUse::numbers || column.kind != ColumnKind::text))
                throw InputError(fmt::format("{} cannot be read as {}", table.column_words(k), setting));
            if (k != target) roles[k] = role;
        }
    };
    overrule(options.numbers, "numbers", {ColumnUse::numbers});
    overrule(options.categories, "categories", {ColumnUse::categories});
    overrule(options.ignore, "ignore", {ColumnUse::left_out});
    return roles;
}

}  // namespace descent
