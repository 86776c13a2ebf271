// The NTK's limit as p → ∞: regression with its kernel.
#include "core/learning/models/linear/ntk_infinite.hpp"

#include "core/learning/models/linear/kernel_regression.hpp"

namespace descent {
namespace {

struct InfiniteNtkModel : KernelModel {
    explicit InfiniteNtkModel(const SettingReader& read) : KernelModel(read) {
        const Activation& activation = activation_named(read.word("activation"));
        tangent = {INFINITY, activation.rectifier};
        kernel = tangent_kernel(activation, bias);
    }
};

}  // namespace

Model ntk_infinite_model() {
    return kernel_ridge_model({.key = infinite_ntk_key,
                               .name = "NTK, p → ∞",
                               .help = "The limit of the NTK model at infinite width: kernel regression.",
                               .group = Model::fixed_features,
                               .called = "the infinite NTK",
                               .read = read_as<InfiniteNtkModel>,
                               .main_settings = {"activation", "ridge", "bias"},
                               .shared_settings = {"ridge", "steps", "n"}});
}

}  // namespace descent
