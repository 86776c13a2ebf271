#include "core/study/additions.hpp"

#include <fmt/format.h>

#include "core/base/text/spelling.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {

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
