// The NTK's limit as p → ∞: regression with its kernel.
#include "core/models/linear/ntk_infinite.hpp"

#include "core/models/linear/kernel_regression.hpp"

namespace descent {
namespace {

struct InfiniteOptions : KernelOptions, TangentRegression {
    explicit InfiniteOptions(const SettingReader& read) : KernelOptions(read) {
        const Activation& activation = activation_named(read.word("activation"));
        width = INFINITY;
        rectified = activation.rectifier;
        kernel = tangent_kernel(activation, bias);
    }
};

}  // namespace

Model ntk_infinite_model() {
    return ridge_model({.key = infinite_ntk_key,
                        .name = "NTK, p → ∞",
                        .help = "The limit of the NTK model at infinite width: kernel regression.",
                        .called = "the infinite NTK",
                        .read = read_as<InfiniteOptions>,
                        .main_settings = {"activation", "ridge", "bias"},
                        .shared_settings = {"ridge", "steps", "n"},
                        .once_ignored = {"solver"}});
}

}  // namespace descent
