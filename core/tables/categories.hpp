// Collects the texts of one column, and groups the spellings that mean the same category.
#pragma once

#include <map>
#include <string_view>

#include "core/tables/table.hpp"

namespace descent {

/// The text without its letter case and final full stops. Texts that agree in it usually mean the same category.
std::string category_key(std::string_view text);

class Spellings {
public:
    /// Returns the index of this exact spelling, in the order of first appearance. The text must outlive this object.
    double add(std::string_view field);
    /// Returns how many of the texts differ in more than letter case and final full stops.
    [[nodiscard]] std::size_t size() const { return by_word_.size(); }
    /// Sets the column's levels (its categories) in alphabetical order. Returns the level of each spelling, by its
    /// index.
    std::vector<double> decide(Column& column, std::size_t rows) const;

private:
    struct Spelling {
        std::string_view text;
        std::size_t count = 0;
    };

    std::vector<Spelling> spellings_;
    std::map<std::string_view, std::size_t> numbers_;
    /// The spellings' numbers, by their `category_key`.
    std::map<std::string, std::vector<std::size_t>> by_word_;
};

}  // namespace descent
