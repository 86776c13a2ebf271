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

    /// Where a node is drawn, from 0 to 1 across and down.
    [[nodiscard]] std::pair<double, double> place_of(std::size_t layer, int node) const {
        return {static_cast<double>(layer) / static_cast<double>(layers.size() - 1),
                0.5 + (node - (layers[layer].nodes - 1) / 2.0) / 5};
    }
};

/// Throws InputError.
const Diagram& diagram_named(std::string_view key);

}  // namespace descent
