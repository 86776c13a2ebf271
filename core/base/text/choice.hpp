// Lists from which the user picks by key.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace descent {

struct Choice {
    std::string key;
    std::string name;
    std::string help;
    /// In a long list: the heading under which it stands.
    std::string group;
    /// If not empty, a sentence on why it cannot be picked now. The list then shows it only to a search.
    std::string why_not;
    bool operator==(const Choice&) const = default;
};

/// The heading of a long list's first group.
constexpr const char* usual_group = "Most used";

/// Puts the entries of each group together. The usual group comes first, and the others in the order of their first
/// entries.
std::vector<Choice> in_groups(std::vector<Choice> choices);

/// Throws the InputError for a key that is not among the choices. The message names `what` was being chosen, lists the
/// valid keys, and suggests the nearest one.
[[noreturn]] void refuse_choice(const std::vector<Choice>& choices, std::string_view key, std::string_view what);

/// Returns a Choice for each part. A part is any object with the members key, name and help, and perhaps group.
template <typename Part, typename List>
std::vector<Choice> as_choices(const List& parts) {
    std::vector<Choice> choices;
    for (const Part& part : parts) {
        choices.push_back({part.key, part.name, part.help});
        if constexpr (requires { part.group; }) choices.back().group = part.group;
    }
    return choices;
}

/// Returns the part with this key. Throws InputError if there is none.
template <typename Part, typename List>
const Part& part_named(const List& parts, std::string_view key, std::string_view what) {
    for (const Part& part : parts) {
        if (part.key == key) return part;
    }
    refuse_choice(as_choices<Part>(parts), key, what);
}

/// Throws InputError unless one of the choices has this key.
inline void require_choice(const std::vector<Choice>& choices, std::string_view key, std::string_view what) {
    part_named<Choice>(choices, key, what);
}

}  // namespace descent
