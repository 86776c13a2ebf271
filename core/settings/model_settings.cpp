#include "core/settings/model_settings.hpp"

namespace descent {

// clang-format off
Setting model_choice(const std::vector<Choice>& models) {
    Setting out{.key = "model", .name = "Model", .help = "What is fitted to the data.", .kind = Setting::Kind::choice,
                .group = Setting::Group::curve, .fallback = models.front().key, .choices = models};
    for (const Choice& model : models) out.words.push_back(model.key);
    return out;
}

std::vector<Setting> shared_model_settings() {
    using enum Setting::Kind;
    using Group = Setting::Group;
    using Stated = Setting::Stated;
    return {
        {.key = "p", .name = "Width", .symbol = "p", .help = "The number of neurons or features (paper B's N).",
         .kind = whole, .group = Group::curve, .fallback = 100.0, .range = {1, 1e8}, .usual = {1, 1e5},
         .logarithmic = true, .stated = Stated::always},
        {.key = "ridge", .name = "Ridge", .symbol = "λ", .help = "The weight of ‖w‖² beside the mean squared error.",
         .kind = real, .group = Group::curve, .fallback = 0.0, .range = {0, 1e12}, .usual = {1e-10, 1},
         .logarithmic = true, .stated = Stated::unless_zero, .aliases = {"lambda"}},
        {.key = "norm", .name = "Least norm", .symbol = "ℓ2 or ℓ1",
         .help = "Which norm is least among the weights that fit the data exactly.",
         .kind = choice, .group = Group::curve, .fallback = "l2", .words = {"l2", "l1"},
         .label_phrases = {{"l2", "least ℓ2"}, {"l1", "least ℓ1"}}, .always_in_label = true, .stated = Stated::always},
        {.key = "bias", .name = "Bias", .symbol = "b",
         .help = "Gives the neurons a bias (paper A's Remark 2), with which odd degrees can be learned.",
         .kind = flag, .group = Group::curve, .fallback = false},
        {.key = "solver", .name = "Solver",
         .help = "The exact least-norm fit, or gradient descent or SGD towards it (paper A's Lemma 6).",
         .kind = choice, .group = Group::advanced, .fallback = "exact", .words = {"exact", "gd", "sgd"}},
        {.key = "steps", .name = "Steps", .symbol = "T", .help = "The number of gradient steps.",
         .kind = whole, .group = Group::curve, .fallback = 2000.0, .range = {0, 1e9}, .usual = {1, 1e5},
         .logarithmic = true, .stated = Stated::always},
        {.key = "step_size", .name = "Step size", .symbol = "η",
         .help = "The length of a gradient step. auto is 1 over the largest curvature (0.25 for single-index); "
                 "paper is 1/√p.",
         .kind = real, .group = Group::curve, .fallback = "auto", .range = {1e-12, 1e12}, .usual = {1e-3, 10},
         .logarithmic = true, .words = {"auto", "paper"}, .stated = Stated::always, .aliases = {"eta", "lr"}},
        {.key = "cutoff", .name = "Cutoff",
         .help = "Singular values below this share of the largest count as zero. With ridge it is fixed.",
         .kind = real, .group = Group::advanced, .fallback = 1e-12, .range = {0, 1}, .usual = {1e-15, 0.1},
         .logarithmic = true},
    };
}

Setting tuning_choice() {
    return {.key = "tune_on", .name = "Tune on",
            .help = "The data on which the best of listed values is chosen. The test set flatters the result.",
            .kind = Setting::Kind::choice, .group = Setting::Group::advanced, .fallback = "validation",
            .words = {"validation", "test"}, .caveat = "Listed values are tuned on the test set (tune_on = test)."};
}
// clang-format on

}  // namespace descent
