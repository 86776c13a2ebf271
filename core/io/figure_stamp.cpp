#include "core/io/figure_stamp.hpp"

#include <boost/algorithm/hex.hpp>

#include "core/base/errors.hpp"
#include "core/base/text/packing.hpp"
#include "core/io/study_json.hpp"

namespace descent {
namespace {

constexpr std::string_view stamp_start = "descent-lab-study:";

}  // namespace

std::string study_stamp(const Study& study) {
    return std::string(stamp_start) + boost::algorithm::hex(json_text(study_to_json(study))) + ":end";
}

std::string stamped_png(std::string png, const Study& study) {
    constexpr std::size_t after_header = 33;
    png.insert(after_header, png_chunk("tEXt", std::string("Study") + '\0' + study_stamp(study)));
    return png;
}

bool is_figure(std::string_view bytes) {
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    return bytes.starts_with(png_signature) || bytes.starts_with("%PDF") ||
           (first != std::string_view::npos && bytes[first] == '<');
}

std::string carried_study(std::string_view bytes) {
    const std::size_t found = bytes.find(stamp_start);
    if (found == std::string_view::npos) {
        throw InputError(
            "this figure contains no study: it was not exported by Descent Lab, or another program has rewritten it");
    }
    const std::string_view rest = bytes.substr(found + stamp_start.size());
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789ABCDEF"));
    if (digits.size() % 2 != 0 || !rest.substr(digits.size()).starts_with(":end"))
        throw InputError("the study inside this figure is damaged");
    return boost::algorithm::unhex(std::string(digits));
}

}  // namespace descent
