// Works out the settings that are formulas of others.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/settings/setting.hpp"

namespace descent {

struct Link {
    const Setting* setting;
    std::string formula;
    std::vector<const Setting*> sources;

    [[nodiscard]] bool uses(const std::string& key) const {
        return std::ranges::count(sources, key, &Setting::key) > 0;
    }
    bool operator==(const Link&) const = default;
};

struct WorkedLinks {
    std::vector<Link> links;  ///< Each after those that it uses.
    /// Why one of them has no value, and so stands at its default; empty if all have.
    std::string refusal;
};

/// `values` has one for each setting of the table. Those that are links are replaced by their numbers.
WorkedLinks work_out_links(std::vector<Value>& values);

}  // namespace descent
