// The sketches of networks that a lesson's step can show.
#pragma once

#include <string>
#include <vector>

namespace descent {

struct Diagram {
    struct Layer {
        int nodes;
        std::string name;     ///< If empty, its nodes are ReLU neurons.
        std::string weights;  ///< The label of the weights that lead to the next layer.
        bool trained;
    };

    std::string key;
    std::string name;
    std::string help;  ///< For screen readers.
    std::vector<Layer> layers;
};

/// Throws InputError.
const Diagram& diagram_named(std::string_view key);

}  // namespace descent
