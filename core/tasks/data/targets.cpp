#include "core/tasks/data/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/errors.hpp"
#include "core/base/text/value.hpp"
#include "core/tasks/data/column_roles.hpp"

namespace descent {
namespace {

constexpr std::size_t few_codes = 10;

/// How many classes the values could number; 0 if they are measurements or counts. Class numbers are whole, and there
/// are only a few, or else they follow each other without a gap and none is much rarer than the others.
std::size_t class_codes_in(const std::vector<double>& values) {
    std::map<double, std::size_t> counts;
    for (const double value : values) {
        if (value != std::floor(value) || counts.size() > most_levels) return 0;
        ++counts[value];
    }
    if (counts.size() > std::max<std::size_t>(values.size() / 2, 3)) return 0;
    const bool no_gap = counts.rbegin()->first - counts.begin()->first + 1 == static_cast<double>(counts.size());
    const std::size_t rarest =
        std::ranges::min_element(counts, {}, [](const auto& code) { return code.second; })->second;
    return counts.size() <= few_codes || (no_gap && 10 * rarest * counts.size() >= values.size()) ? counts.size() : 0;
}

}  // namespace

Vector class_shares(const std::vector<double>& values, std::size_t classes) {
    Vector counts = Vector::Zero(static_cast<Index>(classes));
    for (const double value : values) ++counts[static_cast<Index>(value)];
    return counts / static_cast<double>(values.size());
}

Targets::Targets(const Table& table, const DataOptions& options) : column(target_column(table, options)) {
    using Kind = Column::Kind;
    const Column& given = table.columns[column];
    const std::string words = "the target, " + table.column_words(column) + ",";
    name = given.name.empty() ? std::to_string(column + 1) : given.name;
    remarks = given.remarks;
    if (const double number = plain_number(options.target).value_or(0);
        number >= 1 && number <= static_cast<double>(table.columns.size()) && number != static_cast<double>(column + 1))
        remarks.push_back(fmt::format("is the target because of its name, although it is column {}", column + 1));
    if (given.kind == Kind::row_numbers && options.target.empty())
        remarks.emplace_back("is the target because it is the last column, but it looks like row numbers");
    if (given.kind == Kind::dates || given.kind == Kind::names ||
        (given.kind == Kind::text && options.task == DataOptions::Kind::regression)) {
        throw InputError(
            fmt::format("{} holds {}: choose another target", words,
                        given.kind == Kind::dates ? "dates"
                        : given.kind == Kind::text
                            ? "text, but regression needs numbers"
                            : fmt::format("more different texts than the limit of {} classes", most_levels)));
    }
    for (std::size_t row = 0; row < table.rows; ++row) {
        const double value = table.value_at(row, column);
        if (!std::isfinite(value)) continue;
        rows.push_back(row);
        values.push_back(value + 0.0);
    }
    if (rows.size() < 5)
        throw InputError(
            fmt::format("{} has a value in {} rows, but training and testing need at least 5", words, rows.size()));
    if (std::ranges::min(values) == std::ranges::max(values))
        throw InputError(words + " never changes: choose another target");
    const bool guessed = options.task == DataOptions::Kind::guess;
    const std::size_t codes = guessed && given.kind != Kind::text ? class_codes_in(values) : 0;
    const bool centred = options.scaling != DataOptions::Scaling::off;
    if (guessed ? given.kind == Kind::text || (codes > 0 && (!options.labels.empty() || table.image.height > 0))
                : options.task == DataOptions::Kind::classes) {
        make_classes(table);
        if (codes > few_codes)
            remarks.push_back(fmt::format("is taken as {} classes; if it holds counts, set task to regression", codes));
        const Vector shares = class_shares(values, classes.size());
        commonest_share = shares.maxCoeff();
        null_risk = centred ? 1 - shares.squaredNorm() : classes.size() == 2 ? 0.5 : 1;
        return;
    }
    const bool whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
    if ((codes > 0 && codes <= few_codes) || (guessed && whole && !options.labels.empty()))
        remarks.emplace_back(
            "has whole numbers, and is taken as a quantity (regression); if they stand for classes, set task to "
            "classes");
    const auto numbers = Vector::Map(values.data(), std::ssize(values));
    null_risk = (numbers.array() - (centred ? numbers.mean() : 0)).square().mean();
    if (!(null_risk < 1e40)) throw InputError(words + " is too large: its variance must stay below 1e+40");
}

void Targets::make_classes(const Table& table) {
    const Column& given = table.columns[column];
    std::map<double, double> numbers;
    for (const double value : values) {
        numbers.try_emplace(value);
        if (numbers.size() <= std::min(most_levels, std::max<std::size_t>(rows.size() / 2, 3))) continue;
        throw InputError(
            fmt::format("the target, {}, has too many different values for classes: the limit is {}, or half the "
                        "number of rows if that is less. {}",
                        table.column_words(column), most_levels,
                        given.kind == Column::Kind::text ? "Choose another target" : "Set task to regression"));
    }
    for (auto& [value, number] : numbers) {
        number = static_cast<double>(classes.size());
        class_values.push_back(value);
        classes.push_back(given.text_of(value));
    }
    for (double& value : values) value = numbers.at(value);
}

}  // namespace descent
