#include "core/study/additions.hpp"

#include <fmt/format.h>

#include "core/base/text/spelling.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {

const std::vector<Choice>& mark_kinds() {
    static const std::vector<Choice> list = {{"text", "Text", "Click where the words go."},
                                             {"arrow", "Arrow", "Drag from its tail, where any words go, to its tip."},
                                             {"region", "Shaded region", "Drag from one corner to the other."}};
    return list;
}

Formula read_line_formula(const std::string& text) {
    std::vector<std::string> keys;
    for (const Setting& setting : settings()) {
        if (setting.numeric()) keys.push_back(setting.key);
    }
    try {
        return read_link(text, keys);
    } catch (const FormulaError& error) {
        throw InputError(
            fmt::format("the line {}, at character {}: {}", in_quotes(text), error.position + 1, error.cause));
    }
}

}  // namespace descent
