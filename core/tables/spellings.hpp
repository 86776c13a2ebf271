// The texts of one column, and which of them are the same category.
#pragma once

#include <map>
#include <string_view>

#include "core/tables/table.hpp"

namespace descent {

class Spellings {
public:
    /// Returns the number of this exact spelling. The text must outlive this object.
    double add(std::string_view field);
    /// How many differ in more than letter case.
    [[nodiscard]] std::size_t size() const { return by_word_.size(); }
    /// Gives the column its levels in alphabetical order, and returns the level of each spelling.
    std::vector<double> decide(Column& column, std::size_t rows) const;

private:
    struct Spelling {
        std::string_view text;
        std::size_t count = 0;
    };

    std::vector<Spelling> spellings_;
    std::map<std::string_view, std::size_t> numbers_;
    /// The spellings' numbers, by their text without letter case and final full stops.
    std::map<std::string, std::vector<std::size_t>> by_word_;
};

}  // namespace descent
