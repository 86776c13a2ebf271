#include "core/tables/column_survey.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/tables/cells.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

constexpr std::size_t texts_tried_as_dates = 10;
constexpr std::size_t texts_that_settle_it = 10000;

}  // namespace

double ColumnSurvey::add(std::string_view field) {
    if (texts_ >= texts_that_settle_it && numbers_ == 0 && !texts_alike_) return NAN;
    const CellNumber number = cell_number(field);
    if (number.any()) {
        ++numbers_;
        only_point_ += std::isnan(number.with_comma) ? 1 : 0;
        only_comma_ += std::isnan(number.with_point) ? 1 : 0;
        if (two_ways_.empty() && std::abs(number.with_point - number.with_comma) > 0) two_ways_ = field;
        fractions_ = fractions_ || number.with_point != number.with_comma;
        percent_ = percent_ || field.back() == '%';
    } else if (marks_missing(field)) {
        signs_ += is_sign(field) ? 1 : 0;
    } else {
        words_ = words_ || !is_sign(field);
        if (texts_ < texts_tried_as_dates && looks_like_date(field)) ++dates_;
        if (texts_++ == 0) first_text_ = field;
        texts_alike_ = texts_alike_ && field == first_text_;
    }
    return number.with_point;
}

// One word among measurements is a private mark for missing. Among 2, 3, 4 and "more" it is a category.
bool ColumnSurvey::numeric() const {
    return numbers_ > 0 && (numbers_ >= 4 * texts_ || (texts_alike_ && (fractions_ || first_text_ == "None")));
}

void ColumnSurvey::choose_decimal(Column& column, const Context& context) {
    using Decimal = TextOptions::Decimal;
    decimal_comma_ = context.given == Decimal::guess ? only_comma_ > only_point_ : context.given == Decimal::comma;
    if (context.given == Decimal::guess && only_point_ > 0 && only_comma_ > 0)
        column.remarks.emplace_back("has both decimal points and decimal commas");
    if (context.given != Decimal::guess || two_ways_.empty() || only_point_ != only_comma_) return;
    const bool has_comma = two_ways_.find(',') != std::string_view::npos;
    bool sure = false;
    if (has_comma) {
        decimal_comma_ = context.commas || (!context.points && context.separator != ',');
        sure = context.commas != context.points || (decimal_comma_ && context.separator == ';');
    } else {
        decimal_comma_ = context.commas && !context.points && context.separator != ',';
        sure = !context.commas && (context.points || context.separator == ',' || context.separator == ' ');
    }
    if (sure) return;
    const CellNumber number = cell_number(two_ways_);
    column.remarks.push_back(
        fmt::format("can be read two ways: {} is taken as {}, and may mean {}; for that, set decimal to {}",
                    in_quotes(two_ways_), decimal_comma_ ? number.with_comma : number.with_point,
                    decimal_comma_ ? number.with_point : number.with_comma, decimal_comma_ ? "point" : "comma"));
}

void ColumnSurvey::settle(Column& column, const Context& context) {
    using Kind = Column::Kind;
    if (!numeric()) {
        column.kind = texts_ + signs_ == 0                                  ? Kind::empty
                      : 2 * dates_ > std::min(texts_, texts_tried_as_dates) ? Kind::dates
                                                                            : Kind::text;
        if (column.kind == Kind::text && numbers_ > texts_)
            column.remarks.push_back(
                fmt::format("mixes numbers with text such as {}, and is taken as text", in_quotes(first_text_)));
        return;
    }
    choose_decimal(column, context);
    if (percent_) column.remarks.emplace_back("has percentages, which are divided by 100");
    if (texts_ > 0) {
        column.remarks.push_back(fmt::format(
            "has {} {} {}, taken as missing", texts_,
            texts_ == 1 ? "text among its numbers," : "texts among its numbers, such as", in_quotes(first_text_)));
    }
}

bool ColumnSurvey::lacks_text(std::string_view field) const {
    return marks_missing(field) && (words_ || numbers_ > 0 || !is_sign(field));
}

double ColumnSurvey::value_of(std::string_view field) const {
    const CellNumber number = cell_number(field);
    const double chosen = decimal_comma_ ? number.with_comma : number.with_point;
    return std::isnan(chosen) ? std::fmin(number.with_point, number.with_comma) : chosen;
}

}  // namespace descent
