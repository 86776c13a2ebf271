// Collects statistics on the fields of a column, and decides from them how the column is read.
#pragma once

#include <string_view>

#include "core/tables/cells.hpp"
#include "core/tables/table.hpp"

namespace descent {

class ColumnSurvey {
public:
    /// The options must outlive this object.
    explicit ColumnSurvey(const TextOptions& options) : options_(&options) {}

    /// Makes a test set's column be read in the same way as this column of the training table. For example, a small
    /// test set may lack the text "more" that makes 2, 3 and 4 categories. The column must outlive this object.
    void follow(const Column& training) { training_ = &training; }
    [[nodiscard]] bool follows_training() const { return training_ != nullptr; }

    /// Records one field. Returns its value when read with a decimal point, or NaN.
    double add(std::string_view field);

    /// How many fields have a number or a text.
    [[nodiscard]] std::size_t filled() const { return numbers_ + texts_; }
    /// Whether the column's numbers call for a decimal point, or for a decimal comma.
    [[nodiscard]] bool needs_point() const { return numeric() && only_point_ > only_comma_; }
    [[nodiscard]] bool needs_comma() const { return numeric() && only_comma_ > only_point_; }

    /// Evidence from the rest of the file: its separator, and whether any column needs decimal points or decimal
    /// commas.
    struct Context {
        char separator;
        bool points;
        bool commas;
    };
    /// Call this after adding all fields. Sets the column's remarks, and its kind as far as that is known without its
    /// values.
    void decide(Column& column, const Context& context);
    /// Returns a field's value in a column of numbers, or NaN if it is missing. Call `decide` first.
    [[nodiscard]] double value_of(std::string_view field) const;
    /// Whether `value_of` gives the same values that `add` returned.
    [[nodiscard]] bool has_only_points() const { return !decimal_comma_ && only_comma_ == 0; }
    /// Whether the field is a missing value in a column of text. If the column has only signs, such as + and -, they
    /// are values. So are names such as Na or Nan, since no program writes a missing value that way.
    [[nodiscard]] bool is_missing_text(std::string_view field) const;

private:
    [[nodiscard]] bool numeric() const;
    /// Whether the user has listed the field in TextOptions::not_missing.
    [[nodiscard]] bool is_listed_as_value(std::string_view field) const;
    [[nodiscard]] CellNumber number_in(std::string_view field) const;
    void choose_decimal(Column& column, const Context& context);

    const TextOptions* options_;
    const Column* training_ = nullptr;
    std::size_t numbers_ = 0;
    std::size_t bounds_ = 0;  ///< How many of the numbers are bounds.
    /// Numbers that can be read only with a decimal point.
    std::size_t only_point_ = 0;
    std::size_t only_comma_ = 0;
    std::size_t texts_ = 0;
    std::size_t dates_ = 0;  ///< How many of the first few texts are dates.
    std::size_t signs_ = 0;  ///< Signs, such as -, that may mean missing.
    bool words_ = false;
    bool texts_alike_ = true;
    bool fractions_ = false;
    bool percent_ = false;
    bool has_zero_ = false;
    bool has_dash_ = false;
    bool has_na_ = false;
    bool has_short_code_ = false;  ///< A text of two or three capitals, like NA.
    std::string_view first_text_;
    std::string_view first_bound_;
    std::string_view first_ambiguous_;  ///< The first number that the two conventions read differently.
    bool decimal_comma_ = false;
};

}  // namespace descent
