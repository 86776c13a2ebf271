// The list of optimisers.
#include "core/base/parts.hpp"
#include "core/learning/minimisers/optimiser.hpp"

namespace descent {

const std::vector<Optimiser>& optimisers() {
    static const std::vector<Optimiser> list = {
        {"gd", "Gradient descent", "Each step follows the gradient itself.", "plain descent",
         [](Index /*weights*/) -> UpdateRule { return [](const Eigen::Ref<Eigen::ArrayXd>& /*gradient*/) {}; }},
        DESCENT_PART(Optimiser, adam_optimiser),
    };
    return list;
}

}  // namespace descent
