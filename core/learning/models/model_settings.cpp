#include "core/learning/models/model_settings.hpp"
#include "core/base/text/spelling.hpp"
#include "core/base/text/unicode.hpp"
#include "core/kernels/activation.hpp"
#include "core/learning/losses/loss.hpp"

namespace descent {

// clang-format off
Setting part_choice(Setting named, const std::vector<Choice>& parts, Setting::Group group) {
    named.kind = Setting::Kind::choice;
    named.group = group;
    named.fallback = parts.front().key;
    named.choices = parts;
    for (const Choice& part : parts) named.words.push_back(part.key);
    return named;
}

std::vector<Setting> shared_model_settings() {
    using enum Setting::Kind;
    using Group = Setting::Group;
    using Stated = Setting::Stated;
    Setting activation = part_choice(
        {.key = "activation", .name = "Activation", .help = "The function that each neuron applies."},
        as_choices<Activation>(activations()));
    for (const Activation& part : activations()) activation.label_phrases[part.key] = part.key;
    Setting loss = part_choice({.key = "loss", .name = "Loss", .help = "What the fit minimises."},
                               as_choices<Loss>(losses()));
    for (const Loss& part : losses()) loss.label_phrases[part.key] = lower_case(part.name);
    return {
        activation,
        {.key = "p", .name = "Width", .symbol = "p", .help = "The model's size: its number of neurons, features or terms (N in Bietti et al.).",
         .kind = whole, .group = Group::curve, .fallback = 100.0, .range = {1, 1e8}, .usual = {1, 1e5},
         .logarithmic = true, .stated = Stated::always},
        {.key = "bandwidth", .name = "Bandwidth", .symbol = "h",
         .help = "The kernel's length scale, for inputs that are scaled to about unit length.",
         .kind = real, .group = Group::curve, .fallback = 1.0, .range = {1e-6, 1e6}, .usual = {0.05, 10},
         .logarithmic = true, .stated = Stated::always},
        {.key = "ridge", .name = "Ridge", .symbol = "λ",
         .help = "The penalty on ‖w‖², which is added to the mean loss. best chooses it by cross-validation.",
         .kind = real, .group = Group::curve, .fallback = 0.0, .range = {0, 1e12}, .usual = {1e-10, 1},
         .logarithmic = true, .words = {"best"}, .label_phrases = {{"best", "best λ"}}, .stated = Stated::unless_zero,
         .aliases = {"lambda"}},
        {.key = "norm", .name = "Least norm", .symbol = "ℓ2 or ℓ1",
         .help = "Among the weights that fit exactly, those that are smallest in this norm are chosen.",
         .kind = choice, .group = Group::curve, .fallback = "l2", .words = {"l2", "l1"},
         .choices = {{"l2", "ℓ2, spread out"}, {"l1", "ℓ1, sparse"}},
         .label_phrases = {{"l2", "least ℓ2"}, {"l1", "least ℓ1"}}, .always_in_label = true, .stated = Stated::always},
        {.key = "bias", .name = "Bias", .symbol = "b",
         .help = "Gives each neuron a bias term, so that it can learn both odd and even degrees.",
         .kind = flag, .group = Group::curve, .fallback = false},
        {.key = "solver", .name = "Solver",
         .help = "Fits exactly, by gradient descent, or by stochastic gradient descent.",
         .kind = choice, .group = Group::advanced, .fallback = "exact", .words = {"exact", "gd", "sgd"},
         .choices = {{"exact", "exact fit"}, {"gd", "gradient descent"}, {"sgd", "stochastic descent"}}},
        loss,
        {.key = "intercept", .name = "Intercept",
         .help = "Adds an unpenalised constant under the logistic and hinge losses. auto does so on standardised data.",
         .kind = choice, .group = Group::advanced, .fallback = "auto", .words = {"auto", "yes", "no"},
         .label_phrases = {{"yes", "intercept"}, {"no", "no intercept"}}},
        {.key = "steps", .name = "Steps", .symbol = "T",
         .help = "The number of gradient steps. A list of them means early stopping.",
         .kind = whole, .group = Group::curve, .fallback = 2000.0, .range = {0, 1e9}, .usual = {1, 1e5},
         .logarithmic = true, .stated = Stated::always},
        {.key = "step_size", .name = "Step size", .symbol = "η",
         .help = "The learning rate. auto is 1 over the largest curvature; paper is 1/√p.",
         .kind = real, .group = Group::curve, .fallback = "auto", .range = {1e-12, 1e12}, .usual = {1e-3, 10},
         .logarithmic = true, .words = {"auto", "paper"}, .stated = Stated::always, .aliases = {"eta", "lr"}},
        {.key = "batch", .name = "Batch", .symbol = "B",
         .help = "The number of samples in each step. 0 means all of them, or one if online.",
         .kind = whole, .group = Group::advanced, .fallback = 0.0, .range = {0, 1e8}, .usual = {1, 1000},
         .logarithmic = true},
        {.key = "online", .name = "Online", .help = "Draws new samples for every step, so that n is not used.",
         .kind = flag, .group = Group::advanced, .fallback = false},
        {.key = "scale_labels", .name = "Scale labels",
         .help = "Trains on labels scaled to mean square 1, so that one step size suits any truth.",
         .kind = flag, .group = Group::advanced, .fallback = true},
        {.key = "cutoff", .name = "Cutoff",
         .help = "Singular values below this share of the largest count as zero. It is not used with ridge.",
         .kind = real, .group = Group::advanced, .fallback = 1e-12, .range = {0, 1}, .usual = {1e-15, 0.1},
         .logarithmic = true},
        {.key = "momentum", .name = "Momentum", .symbol = "β",
         .help = "The share of the last step that is added to the next.",
         .kind = real, .group = Group::advanced, .fallback = 0.0, .range = {0, 0.9999}, .usual = {0, 0.99},
         .aliases = {"beta"}},
        {.key = "step_schedule", .name = "Schedule",
         .help = "cosine lowers the step size smoothly to 0.",
         .kind = choice, .group = Group::advanced, .fallback = "constant", .words = {"constant", "cosine"},
         .label_phrases = {{"constant", "constant step"}, {"cosine", "cosine schedule"}}},
        {.key = "schedule_steps", .name = "Schedule ends at",
         .help = "The step at which the cosine schedule reaches 0.",
         .kind = whole, .group = Group::advanced, .fallback = "steps", .range = {0, 1e9}, .usual = {1, 1e5},
         .logarithmic = true, .words = {"steps"}, .words_are_keys = true},
        {.key = "init_scale", .name = "Start scale", .symbol = "α", .help = "Multiplies all starting weights.",
         .kind = real, .group = Group::advanced, .fallback = 1.0, .range = {1e-12, 1e6}, .usual = {1e-4, 10},
         .logarithmic = true},
        {.key = "freeze", .name = "Freeze", .help = "The layers that keep their starting weights.",
         .kind = choice, .group = Group::advanced, .fallback = "none", .words = {"none", "hidden", "output"},
         .choices = {{"none", "no layer"}, {"hidden", "the hidden layers"}, {"output", "the output layer"}},
         .label_phrases = {{"none", "all layers trained"}, {"hidden", "hidden layers frozen"},
                           {"output", "output layer frozen"}}},
        {.key = "final_ridge", .name = "Final ridge", .symbol = "λ′",
         .help = "After training, refits the output layer exactly, with this ridge.",
         .kind = real, .group = Group::advanced, .fallback = "off", .range = {0, 1e12}, .usual = {1e-8, 1},
         .logarithmic = true, .words = {"off"}, .label_phrases = {{"off", "no final ridge"}}},
        {.key = "lasso", .name = "Lasso", .symbol = "λ₁",
         .help = "The penalty on ‖w‖₁, which sets some weights to exactly 0. best chooses it by cross-validation.",
         .kind = real, .group = Group::curve, .fallback = 0.0, .range = {0, 1e12}, .usual = {1e-5, 10},
         .logarithmic = true, .words = {"best"}, .label_phrases = {{"best", "best lasso"}}},
        {.key = "ensemble", .name = "Ensemble", .symbol = "K",
         .help = "The number of fits to average. Each has its own random weights and subsample.",
         .kind = whole, .group = Group::advanced, .fallback = 1.0, .range = {1, 1e4}, .usual = {1, 32},
         .logarithmic = true},
        {.key = "subsample", .name = "Subsample",
         .help = "The share of the samples that each fit of an ensemble gets, without replacement.",
         .kind = real, .group = Group::advanced, .fallback = 1.0, .range = {1e-6, 1}, .usual = {0.1, 1}},
        {.key = "degree_decay", .name = "Degree decay",
         .help = "Multiplies a term of degree k by (k + 1)^−degree_decay, so that the fit prefers low degrees.",
         .kind = real, .group = Group::curve, .fallback = 0.0, .range = {0, 4}, .usual = {0, 2}},
    };
}

Setting tuning_choice() {
    return {.key = "tune_on", .name = "Lists are",
            .help = "The data on which the best value of a list is chosen. test makes results look too good.",
            .kind = Setting::Kind::choice, .group = Setting::Group::advanced, .fallback = "validation",
            .words = {"validation", "test"},
            .choices = {{"validation", "tuned on spare data"}, {"test", "tuned on the test set"}},
            .caveat = "Listed values are tuned on the test set (tune_on = test)."};
}
// clang-format on

}  // namespace descent
