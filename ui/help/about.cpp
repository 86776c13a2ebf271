#include "ui/help/about.hpp"

#include <fmt/format.h>

#include "core/base/text/spelling.hpp"
#include "core/io/json_input.hpp"
#include "core/io/migrations.hpp"
#include "core/io/study_json.hpp"
#include "ui/document/catalogue.hpp"

namespace descent {

std::string aboutText() {
    std::string text = fmt::format(
        "Descent Lab {} (study format {}, numerics {})\n\n"
        "Ju, Lin and Shroff, On the Generalization Power of Overfitted Two-Layer Neural Tangent Kernel Models, 2021.\n"
        "Bietti, Bruna, Sanford and Song, Learning Single-Index Models with Shallow Neural Networks, 2022.\n\n"
        "Licences: this program links Qt Charts and GLPK, so a distributed binary falls under the GNU GPL, version 3, "
        "and has no warranty. It uses these, directly or through one another, and each licence suits the GPL.\n",
        DESCENT_VERSION, study_format, numerics_version);
    const Json libraries = read_json(bundledFile(":/libraries.json").toStdString());
    for (const auto& licence : libraries.items()) {
        std::vector<std::string> names;
        for (const auto& library : licence.value().items()) names.push_back(library.key());
        text += fmt::format("\n{}: {}", licence.key(), joined(names, ", "));
    }
    return text;
}

}  // namespace descent
