// The list of input laws.
#include <cmath>
#include "core/base/parts.hpp"
#include "core/base/text/choice.hpp"
#include "core/inputs/input_law.hpp"

namespace descent {

const std::vector<InputLaw>& input_laws() {
    static const std::vector<InputLaw> list = {
        DESCENT_PART(InputLaw, sphere_inputs),
        DESCENT_PART(InputLaw, gaussian_inputs),
        DESCENT_PART(InputLaw, uniform_inputs),
        DESCENT_PART(InputLaw, boolean_inputs),
    };
    return list;
}

const InputLaw& input_law_named(std::string_view key) {
    return part_named<InputLaw>(input_laws(), key, "inputs");
}

double InputSpace::stretch(int coordinate) const {
    return decay == 0 ? 1 : std::pow(coordinate + 1, -decay / 2);
}

double InputSpace::variance(int coordinate) const {
    return law->mean_square_length(d) / d * stretch(coordinate) * stretch(coordinate);
}

double InputSpace::mean_square_length() const {
    if (decay == 0) return law->mean_square_length(d);
    double sum = 0;
    for (int k = 0; k < d; ++k) sum += variance(k);
    return sum;
}

}  // namespace descent
