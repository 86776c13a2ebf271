// The list of input laws.
#include "core/inputs/input_law.hpp"
#include "core/parts.hpp"
#include "core/text/choice.hpp"

namespace descent {

const std::vector<InputLaw>& input_laws() {
    static const std::vector<InputLaw> list = {
        DESCENT_PART(InputLaw, sphere_inputs),
        DESCENT_PART(InputLaw, gaussian_inputs),
    };
    return list;
}

const InputLaw& input_law_named(std::string_view key) {
    return part_named<InputLaw>(input_laws(), key, "inputs");
}

}  // namespace descent
