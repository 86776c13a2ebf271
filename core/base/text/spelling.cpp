#include "core/base/text/spelling.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

constexpr std::size_t longest_name = 60;

/// Counts the insertions, deletions, substitutions and swaps of neighbouring letters that turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string out(text);
    for (char& letter : out) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return out;
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names) {
    const std::string plain = lower_case(typed.substr(0, longest_name));
    // Allow one typo for every four letters, and at most three. Names of one or two letters must match exactly, since
    // all such names are near each other.
    std::size_t least = std::min<std::size_t>((plain.size() + 1) / 4, 3) + 1;
    std::string nearest;
    for (const std::string& name : names) {
        std::size_t distance = edit_distance(plain, name);
        if (plain.size() > 3 && name.starts_with(plain)) distance = std::min<std::size_t>(distance, 1);
        // If two names are equally near, prefer the one with the same letters in another order.
        if (distance < least || (distance == least && !nearest.empty() && std::ranges::is_permutation(plain, name))) {
            least = distance;
            nearest = name;
        }
    }
    return nearest.empty() ? "" : " Did you mean '" + nearest + "'?";
}

std::string in_quotes(std::string_view text) {
    std::string out(whole_characters(text, 2 * longest_name));
    std::ranges::replace_if(out, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return "'" + out + (out.size() < text.size() ? "…'" : "'");
}

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    return text;
}

std::string with_full_stop(std::string text) {
    if (!text.ends_with('.') && !text.ends_with('?') && !text.ends_with('!')) text += '.';
    return text;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::format("{}", fmt::join(items, separator));
}

std::string some_of(std::vector<std::string> items) {
    if (const std::size_t count = items.size(); count > 6) {
        items.resize(5);
        items.push_back(std::to_string(count - 5) + " more");
    }
    return listed(items);
}

std::string quoted_list(std::vector<std::string> items) {
    for (std::string& item : items) item = in_quotes(item);
    return some_of(std::move(items));
}

std::string listed(std::vector<std::string> items) {
    if (items.size() < 2) return joined(items, "");
    const std::string last = items.back();
    items.pop_back();
    return joined(items, ", ") + " and " + last;
}

}  // namespace descent
