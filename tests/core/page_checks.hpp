// What must hold of any laid-out page.
#pragma once

#include <gtest/gtest.h>

#include "core/base/text/unicode.hpp"
#include "core/plot/page/layout.hpp"

namespace descent {

/// A font whose letters all have one width.
inline double even_letters(const std::string& text, const Type& type) {
    return 0.6 * type.size * static_cast<double>(code_points(text).size());
}

/// No words leave the page, touch each other or lie on the data, and no axis has a single number.
inline testing::AssertionResult is_legible(const Layout& layout) {
    std::vector<Words> all = layout.words;
    for (const Frame& frame : layout.frames) {
        if (frame.collapsed || frame.x.major.size() < 2 || frame.y.major.size() < 2)
            return testing::AssertionFailure() << "an axis has fewer than two numbers";
        all.insert(all.end(), frame.numbers.begin(), frame.numbers.end());
        all.insert(all.end(), {frame.x_label, frame.y_label});
    }
    std::erase_if(all, [](const Words& words) { return words.block.lines.empty(); });
    // A line's box has this much air above and below its letters.
    const double air = 0.25 * layout.sheet.em;
    const auto overlap = [&](const Box& a, const Box& b) {
        return std::min(a.right, b.right) - std::max(a.left, b.left) > 1 &&
               std::min(a.bottom, b.bottom) - std::max(a.top, b.top) > air;
    };
    for (const Words& words : all) {
        const Box box = words.box();
        const std::string& text = words.block.lines.front().source;
        if (box.left < 0 || box.top < -air || box.right > layout.sheet.width || box.bottom > layout.sheet.height + air)
            return testing::AssertionFailure() << text << " leaves the page";
        for (const Words& other : all) {
            if (&other != &words && overlap(box, other.box()))
                return testing::AssertionFailure() << text << " touches " << other.block.lines.front().source;
        }
        if (std::ranges::any_of(layout.frames, [&](const Frame& frame) { return overlap(box, frame.area); }))
            return testing::AssertionFailure() << text << " lies on the data";
    }
    return testing::AssertionSuccess();
}

}  // namespace descent
