// Regression with a kernel of the user's choice.
#include "core/learning/models/linear/kernel_regression.hpp"
#include "core/learning/models/model_settings.hpp"

namespace descent {
namespace {

struct ChosenKernelModel : KernelModel {
    explicit ChosenKernelModel(const SettingReader& read) : KernelModel(read) {
        const auto& kind = part_named<KernelKind>(kernel_kinds(), read.word("kernel"), "kernel");
        kernel = kind.of_network ? Kernel{&kind, bias, &activation_named(read.word("activation")), read.whole("depth")}
                                 : Kernel{.kind = &kind, .bias = bias, .bandwidth = read.real("bandwidth")};
    }
};

std::vector<Setting> kernel_settings() {
    Setting kind = part_choice({.key = "kernel",
                                .name = "Kernel",
                                .help = "The measure of how similar two inputs are.",
                                .always_in_label = true,
                                .stated = Setting::Stated::always},
                               as_choices<KernelKind>(kernel_kinds()));
    for (const KernelKind& part : kernel_kinds()) kind.label_phrases[part.key] = part.short_name;
    return {kind,
            {.key = "depth",
             .name = "Depth",
             .symbol = "L",
             .help = "The number of hidden layers.",
             .kind = Setting::Kind::whole,
             .group = Setting::Group::curve,
             .fallback = 1.0,
             .range = {1, deepest_network},
             .usual = {1, deepest_network},
             .stated = Setting::Stated::always}};
}

}  // namespace

Overrides exact_fit_of(const Kernel& kernel) {
    return {{"model", std::string("kernel")},
            {"kernel", kernel.kind->key},
            {"activation", kernel.activation->key},
            {"depth", 1.0 * kernel.depth},
            {"bias", kernel.bias}};
}

Model kernel_model() {
    return kernel_ridge_model(
        {.key = "kernel",
         .name = "Kernel",
         .help = "Kernel regression: Gaussian, Laplace, or an infinitely wide network of any depth.",
         .group = usual_group,
         .called = "this kernel",
         .read = read_as<ChosenKernelModel>,
         .settings = kernel_settings(),
         .main_settings = {"kernel", "bandwidth", "depth", "ridge"},
         // Without a ridge, the Gaussian kernel is singular on a few dozen points of the circle.
         .fresh_curve = {{"ridge", std::string("best")}},
         .shared_settings = {"ridge", "steps", "n"}});
}

}  // namespace descent
