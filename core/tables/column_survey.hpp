// What all fields of a column have in common, which decides how they are read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tables/table.hpp"

namespace descent {

class ColumnSurvey {
public:
    /// Returns its value with a decimal point, or NaN.
    double add(std::string_view field);

    /// Whether it has numbers that only this convention can read.
    [[nodiscard]] bool needs_point() const { return numeric() && only_point_ > only_comma_; }
    [[nodiscard]] bool needs_comma() const { return numeric() && only_comma_ > only_point_; }

    /// What the other columns and the user say.
    struct Context {
        char separator;
        bool points;
        bool commas;
        TextOptions::Decimal given;
    };
    /// Sets the column's kind, as far as that is known before its values are, and its remarks.
    void settle(Column& column, const Context& context);
    /// For a column of numbers, once it is settled. NaN if it is missing.
    [[nodiscard]] double value_of(std::string_view field) const;
    /// Whether those are the values that `add` returned.
    [[nodiscard]] bool has_only_points() const { return !decimal_comma_ && only_comma_ == 0; }
    /// For a column of text. Where all are signs, as + and - are, none of those means missing.
    [[nodiscard]] bool lacks_text(std::string_view field) const;

private:
    [[nodiscard]] bool numeric() const;
    void choose_decimal(Column& column, const Context& context);

    std::size_t numbers_ = 0;
    std::size_t only_point_ = 0;
    std::size_t only_comma_ = 0;
    std::size_t texts_ = 0;
    std::size_t dates_ = 0;  ///< Among the first few texts.
    std::size_t signs_ = 0;  ///< That may mean missing.
    bool words_ = false;
    bool texts_alike_ = true;
    bool fractions_ = false;
    bool percent_ = false;
    std::string_view first_text_;
    std::string_view two_ways_;  ///< The first number that the conventions read differently.
    bool decimal_comma_ = false;
};

}  // namespace descent
