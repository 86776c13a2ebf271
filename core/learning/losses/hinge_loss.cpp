// The hinge loss, max(0, 1 − y·f). Of more than two classes, each output tells its class from the rest.
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {
namespace {

auto as_signs(const Loss::Values& labels) {
    return 2 * (labels.array() > 0).cast<double>() - 1;
}

}  // namespace

Loss hinge_loss() {
    return {.key = "hinge",
            .name = "Hinge loss",
            .help = "The loss of a support vector machine. It is 0 for a sample with a margin of at least 1.",
            .value = [](const Loss::Values& f,
                        const Loss::Values& y) { return (1 - as_signs(y) * f.array()).max(0).sum(); },
            .differentiate = [](Eigen::Ref<Matrix> f,
                                const Loss::Values& y) { f = (as_signs(y) * f.array() < 1).select(-as_signs(y), 0); },
            // A kink has no second derivative. With this value, an automatic step moves an output by about 1 at most.
            .largest_curvature = 1,
            .needs_classes = true,
            .exact_path = hinge_path};
}

}  // namespace descent
