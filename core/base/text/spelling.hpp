// Words for messages: lists, quotations, and the name that a misspelt one was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descent {

/// " Did you mean 'x'?" for the nearest of the names, or nothing if none is near.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

/// The text in quotes, cut short and stripped of control characters so that it is safe to show in a message.
std::string in_quotes(std::string_view text);

std::string lower_case(std::string_view text);

/// With its first letter in upper case, if that is a Latin one.
std::string capitalised(std::string text);

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// "a, b and c".
std::string listed(std::vector<std::string> items);

}  // namespace descent
