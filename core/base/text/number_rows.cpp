#include "core/base/text/number_rows.hpp"

#include <fmt/ranges.h>

namespace descent {

NumberRows::NumberRows(std::vector<Row> rows) {
    std::string text = fmt::format("{}", rows);
    contents_ = std::make_shared<const Contents>(Contents{std::move(rows), std::move(text)});
}

const NumberRows::Contents& NumberRows::contents() const {
    static const Contents none;
    return contents_ ? *contents_ : none;
}

}  // namespace descent
