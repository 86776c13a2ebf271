#include "core/lessons/diagram.hpp"

#include "core/base/text/choice.hpp"

namespace descent {

const Diagram& diagram_named(std::string_view key) {
    static const std::vector<Diagram> list = {
        {"two-layer",
         "Two-layer network",
         "every input feeds every neuron",
         {{2, "x", "v trained", true}, {5, "", "±1 frozen", false}, {1, "y", "", false}}},
        {"single-index",
         "Single-index network",
         "the inputs meet in one projection, which feeds all neurons",
         {{4, "x", "θ trained", true}, {1, "u", "b frozen", false}, {5, "", "c trained", true}, {1, "y", "", false}}},
    };
    return part_named<Diagram>(list, key, "diagram");
}

}  // namespace descent
