#include "core/tables/categories.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/tables/records.hpp"

namespace descent {

std::string category_key(std::string_view text) {
    return folded(text.substr(0, text.find_last_not_of('.') + 1));
}

double Spellings::add(std::string_view field) {
    const auto [known, fresh] = numbers_.try_emplace(field, spellings_.size());
    if (fresh) {
        spellings_.push_back({field});
        by_word_[category_key(field)].push_back(known->second);
    }
    ++spellings_[known->second].count;
    return static_cast<double>(known->second);
}

// "Yes" among "yes" and "no" is a typo, and is merged with "yes". Letter case counts only if it is all that tells the
// rows apart and no spelling is rare, as with the genotypes TT, Tt and tt.
std::vector<double> Spellings::decide(Column& column, std::size_t rows) const {
    const bool by_case = by_word_.size() == 1 && std::ranges::all_of(spellings_, [&](const Spelling& one) {
                             return one.count > 1 && 8 * one.count * spellings_.size() >= 3 * rows;
                         });
    std::vector<double> levels(spellings_.size());
    for (auto [word, numbers] : by_word_) {
        if (by_case) std::ranges::sort(numbers, {}, [&](std::size_t number) { return spellings_[number].text; });
        for (const std::size_t number : numbers) {
            const std::string text = field_text(spellings_[number].text);
            if (by_case || number == numbers.front()) column.levels.push_back(text);
            levels[number] = static_cast<double>(column.levels.size() - 1);
            if (text != column.levels.back() && column.remarks.empty())
                column.remarks.push_back(fmt::format("has {} and {}, which are taken as the same category",
                                                     in_quotes(column.levels.back()), in_quotes(text)));
        }
    }
    return levels;
}

}  // namespace descent
