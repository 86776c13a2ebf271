// The network Σ a_j·σ(w_j·x)/(γ·p), less its value at the start: the deep network with one hidden layer, under µP.
#include "core/learning/models/model_settings.hpp"
#include "core/learning/models/network/mlp.hpp"

namespace descent {
namespace {

std::shared_ptr<const Learner> read_two_layer(const SettingReader& read) {
    return std::make_shared<MlpModel>(read, MlpModel::Shape{.depth = 1, .mup = true, .tables_by_layer = false});
}

/// The deep network reads these too.
std::vector<Setting> two_layer_settings() {
    using enum Setting::Kind;
    using Group = Setting::Group;
    Setting optimiser =
        part_choice({.key = "optimizer", .name = "Optimizer", .help = "The rule that turns gradients into steps."},
                    as_choices<Optimiser>(optimisers()), Group::advanced);
    for (const Optimiser& part : optimisers()) optimiser.label_phrases[part.key] = part.in_labels;
    // clang-format off
    return {
        {.key = "richness", .name = "Richness", .symbol = "γ",
         .help = "Near 0 the network is lazy and acts like a kernel. From 1 on it learns features.",
         .kind = real, .group = Group::curve, .fallback = 1.0, .range = {1e-6, 1e4}, .usual = {0.01, 10},
         .logarithmic = true, .stated = Setting::Stated::always, .aliases = {"gamma"}},
        {.key = "weight_decay", .name = "Weight decay", .help = "Each step shrinks all weights by this times the step size.",
         .kind = real, .group = Group::advanced, .fallback = 0.0, .range = {0, 1e6}, .usual = {1e-6, 0.1},
         .logarithmic = true, .stated = Setting::Stated::unless_zero},
        optimiser,
    };
    // clang-format on
}

}  // namespace

Model two_layer_model() {
    return mlp_description(
        {.key = "two-layer",
         .name = "Two-layer network",
         .help =
             "Both layers are trained. With low richness it acts like a kernel; with high richness it learns features.",
         .group = Model::special_networks,
         .called = "the two-layer network",
         .read = read_two_layer,
         .settings = two_layer_settings(),
         .main_settings = {"p", "steps", "richness"},
         .arrays = {"neurons", "trained"}});
}

}  // namespace descent
