// Evaluates links: settings whose value is a formula in other settings, such as p = 2*n.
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
    std::vector<Link> links;  ///< Each comes after the links that it uses.
    /// Why some link gives no number, and so has its default; empty if all do.
    std::string refusal;
};

/// `values` has one for each setting of the table. Those that are links are replaced by their numbers.
WorkedLinks work_out_links(std::vector<Value>& values);

}  // namespace descent
