// The list of losses.
#include "core/base/parts.hpp"
#include "core/base/text/choice.hpp"
#include "core/learning/losses/loss.hpp"

namespace descent {

const std::vector<Loss>& losses() {
    static const std::vector<Loss> list = {
        DESCENT_PART(Loss, squared_loss),
        DESCENT_PART(Loss, logistic_loss),
        DESCENT_PART(Loss, hinge_loss),
    };
    return list;
}

const Loss& loss_named(std::string_view key) {
    return part_named<Loss>(losses(), key, "loss");
}

}  // namespace descent
