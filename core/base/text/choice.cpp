#include "core/base/text/choice.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"

namespace descent {

void refuse_choice(const std::vector<Choice>& choices, std::string_view key, std::string_view what) {
    std::vector<std::string> keys;
    for (const Choice& choice : choices) keys.push_back(choice.key);
    throw InputError(fmt::format("{} must be one of {}, not {}.{}", what, joined(keys, ", "), in_quotes(key),
                                 did_you_mean(key, keys)));
}

std::vector<Choice> in_groups(std::vector<Choice> choices) {
    std::map<std::string, std::size_t> ranks = {{usual_group, 0}};
    for (const Choice& choice : choices) ranks.emplace(choice.group, ranks.size());
    std::ranges::stable_sort(choices, {}, [&](const Choice& choice) { return ranks.at(choice.group); });
    return choices;
}

}  // namespace descent
