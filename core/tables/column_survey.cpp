#include "core/tables/column_survey.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"

namespace descent {
namespace {

constexpr std::size_t texts_tried_as_dates = 10;
constexpr std::size_t texts_that_decide_kind = 10000;

bool is_dash(std::string_view field) {
    return field == "-" || field == "–" || field == "—";
}

}  // namespace

bool ColumnSurvey::is_listed_as_value(std::string_view field) const {
    return std::ranges::count(options_->not_missing, is_dash(field) ? "-" : field) > 0;
}

CellNumber ColumnSurvey::number_in(std::string_view field) const {
    return is_dash(field) && is_listed_as_value(field) ? CellNumber{0, 0} : cell_number(field);
}

double ColumnSurvey::add(std::string_view field) {
    if (texts_ >= texts_that_decide_kind && numbers_ == 0 && !texts_alike_) return NAN;
    const CellNumber number = number_in(field);
    if (number.any()) {
        ++numbers_;
        if (number.is_bound && bounds_++ == 0) first_bound_ = field;
        has_zero_ = has_zero_ || number.with_point == 0;
        only_point_ += std::isnan(number.with_comma) ? 1 : 0;
        only_comma_ += std::isnan(number.with_point) ? 1 : 0;
        if (first_ambiguous_.empty() && std::abs(number.with_point - number.with_comma) > 0) first_ambiguous_ = field;
        fractions_ = fractions_ || number.with_point != number.with_comma;
        percent_ = percent_ || field.back() == '%';
    } else if (marks_missing(field) && !is_listed_as_value(field)) {
        has_dash_ = has_dash_ || is_dash(field);
        has_na_ = has_na_ || field == "NA";
        signs_ += is_sign(field) ? 1 : 0;
    } else {
        words_ = words_ || !is_sign(field);
        const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
        has_short_code_ =
            has_short_code_ || (field.size() > 1 && field.size() < 4 && std::ranges::all_of(field, is_capital));
        if (texts_ < texts_tried_as_dates && looks_like_date(field)) ++dates_;
        if (texts_++ == 0) first_text_ = field;
        texts_alike_ = texts_alike_ && field == first_text_;
    }
    return number.with_point;
}

// A column is numeric if it has at most one text for every four numbers. It is also numeric if all its texts are the
// same word and its numbers have fractions: that word is then the author's mark for a missing value. But 2, 3, 4 and
// "more" are categories, and so are <50 and >50 without any plain number.
bool ColumnSurvey::numeric() const {
    if (training_ != nullptr && training_->kind == Column::Kind::text) return false;
    if (training_ != nullptr && training_->kind == Column::Kind::numbers && numbers_ > texts_) return true;
    return numbers_ > bounds_ && (numbers_ >= 4 * texts_ || (texts_alike_ && (fractions_ || first_text_ == "None")));
}

void ColumnSurvey::choose_decimal(Column& column, const Context& context) {
    using Decimal = TextOptions::Decimal;
    decimal_comma_ =
        options_->decimal == Decimal::guess ? only_comma_ > only_point_ : options_->decimal == Decimal::comma;
    if (options_->decimal == Decimal::guess && only_point_ > 0 && only_comma_ > 0)
        column.remarks.emplace_back("has both decimal points and decimal commas");
    if (options_->decimal != Decimal::guess || first_ambiguous_.empty() || only_point_ != only_comma_) return;
    if (training_ != nullptr && training_->kind == Column::Kind::numbers) {
        decimal_comma_ = training_->decimal_comma;
        return;
    }
    const bool has_comma = first_ambiguous_.find(',') != std::string_view::npos;
    bool sure = false;
    if (has_comma) {
        decimal_comma_ = context.commas || (!context.points && context.separator != ',');
        sure = context.commas != context.points || (decimal_comma_ && context.separator == ';');
    } else {
        decimal_comma_ = context.commas && !context.points && context.separator != ',';
        sure = !context.commas && (context.points || context.separator == ',' || context.separator == ' ');
    }
    if (sure) return;
    const CellNumber number = cell_number(first_ambiguous_);
    column.remarks.push_back(
        fmt::format("can be read two ways: {} is taken as {}, but may mean {}; if it does, set decimal to {}",
                    in_quotes(first_ambiguous_), decimal_comma_ ? number.with_comma : number.with_point,
                    decimal_comma_ ? number.with_point : number.with_comma, decimal_comma_ ? "point" : "comma"));
}

void ColumnSurvey::decide(Column& column, const Context& context) {
    if (training_ != nullptr && training_->kind == Column::Kind::text) {
        column.kind = Column::Kind::text;
        return;
    }
    if (!numeric()) {
        column.kind = texts_ + signs_ + bounds_ == 0                        ? Column::Kind::empty
                      : 2 * dates_ > std::min(texts_, texts_tried_as_dates) ? Column::Kind::dates
                                                                            : Column::Kind::text;
        if (column.kind == Column::Kind::text && numbers_ - bounds_ > texts_)
            column.remarks.push_back(
                fmt::format("mixes numbers with text such as {}, and is taken as text", in_quotes(first_text_)));
        if (has_na_ && has_short_code_)
            column.remarks.emplace_back(
                "has 'NA', taken as missing; if NA is one of its categories, set not_missing to NA");
        return;
    }
    choose_decimal(column, context);
    column.decimal_comma = decimal_comma_;
    if (has_dash_ && !has_zero_)
        column.remarks.emplace_back("has '-', taken as missing; if it means zero, set not_missing to -");
    if (bounds_ > 0) {
        column.remarks.push_back(fmt::format("has inequalities such as {}, which is taken as {}",
                                             in_quotes(first_bound_), value_of(first_bound_)));
    }
    if (percent_) column.remarks.emplace_back("has percentages, which are divided by 100");
    if (texts_ > 0) {
        column.remarks.push_back(
            fmt::format("has {} {} {}, taken as missing", texts_,
                        texts_ == 1 ? "value that is not a number," : "values that are not numbers, such as",
                        in_quotes(first_text_)));
    }
}

bool ColumnSurvey::is_missing_text(std::string_view field) const {
    const bool is_name = field == "Na" || field == "Nan" || field == "Nat" || field == "Nil";
    return marks_missing(field) && !is_name && !is_listed_as_value(field) &&
           (words_ || numbers_ > 0 || !is_sign(field));
}

double ColumnSurvey::value_of(std::string_view field) const {
    const CellNumber number = number_in(field);
    const double chosen = decimal_comma_ ? number.with_comma : number.with_point;
    return std::isnan(chosen) ? std::fmin(number.with_point, number.with_comma) : chosen;
}

}  // namespace descent
