// Text for messages: lists, quotations, and suggestions for misspelt names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descent {

/// Returns " Did you mean 'x'?" for the nearest of the names, or an empty string if none is near.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

/// The text in quotes, cut short and stripped of control characters so that it is safe to show in a message.
std::string in_quotes(std::string_view text);

/// Changes only the letters A to Z.
std::string lower_case(std::string_view text);

/// Returns the text with its first letter in upper case, if that letter is one of a to z.
std::string capitalised(std::string text);

/// Adds a full stop, unless the text already ends like a sentence.
std::string with_full_stop(std::string text);

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// Returns the items as in "a, b and c".
std::string listed(std::vector<std::string> items);
/// The same for a long list, as in "a, b, c, d, e and 7 more".
std::string some_of(std::vector<std::string> items);
/// The same with each item in quotes.
std::string quoted_list(std::vector<std::string> items);

}  // namespace descent
