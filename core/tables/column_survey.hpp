// What all fields of a column have in common, which decides how they are read.
#pragma once

#include <string_view>

#include "core/tables/cells.hpp"
#include "core/tables/table.hpp"

namespace descent {

class ColumnSurvey {
public:
    /// The options must outlive it.
    explicit ColumnSurvey(const TextOptions& options) : options_(&options) {}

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
    };
    /// Sets the column's kind, as far as that is known before its values are, and its remarks.
    void decide(Column& column, const Context& context);
    /// For a column of numbers, once it is settled. NaN if it is missing.
    [[nodiscard]] double value_of(std::string_view field) const;
    /// Whether those are the values that `add` returned.
    [[nodiscard]] bool has_only_points() const { return !decimal_comma_ && only_comma_ == 0; }
    /// For a column of text. Where all are signs, as + and - are, none of those means missing. Nor does a name such as
    /// Na or Nan, which no program writes for a missing value.
    [[nodiscard]] bool is_missing_text(std::string_view field) const;

private:
    [[nodiscard]] bool numeric() const;
    [[nodiscard]] bool is_listed_as_value(std::string_view field) const;
    [[nodiscard]] CellNumber number_in(std::string_view field) const;
    void choose_decimal(Column& column, const Context& context);

    const TextOptions* options_;
    std::size_t numbers_ = 0;
    std::size_t bounds_ = 0;  ///< Among the numbers.
    std::size_t only_point_ = 0;
    std::size_t only_comma_ = 0;
    std::size_t texts_ = 0;
    std::size_t dates_ = 0;  ///< Among the first few texts.
    std::size_t signs_ = 0;  ///< That may mean missing.
    bool words_ = false;
    bool texts_alike_ = true;
    bool fractions_ = false;
    bool percent_ = false;
    bool has_zero_ = false;
    bool has_dash_ = false;
    bool has_na_ = false;
    bool has_short_code_ = false;  ///< Two or three capitals, as NA has.
    std::string_view first_text_;
    std::string_view first_bound_;
    std::string_view first_ambiguous_;  ///< The first number that the conventions read differently.
    bool decimal_comma_ = false;
};

}  // namespace descent
