// The deep network: its settings, and what it needs and costs.
#include "core/learning/models/network/mlp.hpp"

#include <fmt/format.h>

#include "core/learning/models/linear/kernel_regression.hpp"
#include "core/learning/models/network/final_ridge.hpp"
#include "core/learning/models/network/layer_gradient.hpp"
#include "core/learning/probes/subspace.hpp"

namespace descent {
namespace {

std::shared_ptr<const Learner> read_mlp(const SettingReader& read) {
    return std::make_shared<MlpModel>(read, MlpModel::Shape{read.whole("depth"), read.word("scaling") == "mup", true});
}

Setting scaling_setting() {
    return {.key = "scaling",
            .name = "Scaling",
            .help = "How starting weights and steps depend on the width. Under µP one step size suits all widths.",
            .kind = Setting::Kind::choice,
            .group = Setting::Group::curve,
            .fallback = "standard",
            .words = {"standard", "mup"},
            .choices = {{"standard", "standard, as in PyTorch"}, {"mup", "maximal update (µP)"}},
            .label_phrases = {{"standard", "standard"}, {"mup", "µP"}},
            .stated = Setting::Stated::always,
            .aliases = {"parameterization", "parameterisation"}};
}

}  // namespace

MlpModel::MlpModel(const SettingReader& read, const Shape& given_shape)
    : shape(given_shape),
      activation(activation_named(read.word("activation"))),
      p(read.whole("p")),
      richness(read.when(shape.mup).real("richness")),
      init_scale(read.real("init_scale")),
      weight_decay(read.real("weight_decay")),
      optimiser(part_named<Optimiser>(optimisers(), read.word("optimizer"), "optimizer")),
      trained{read.word("freeze") != "hidden", read.word("freeze") != "output"},
      step_size(read.number("step_size")),
      sampling(Sampling::from(read)) {
    if (read.word("step_size") == "paper")
        read.refuse("step_size = paper is the step of the NTK paper, and does not apply to " + read.word("model") +
                    ": use a number, or auto");
    read_training(read, optimiser.adaptive);
    read_final_ridge(read);
    if (shape.mup) read_intercept(read);
    scale_labels = read_scale_labels(read);
    bias = read.flag("bias");
    trains_neurons = kernel_moves = true;
    many_outputs = true;
    trains_on_samples = reads_sample_size = !sampling.online || final_ridge;
    if (!shape.mup) return;

    kernel = trained.hidden ? two_layer_kernel(activation, bias) : output_kernel(activation, bias);
    kernel->depth = shape.depth;
    if (trained.output && init_scale == 1 && weight_decay == 0 && !optimiser.adaptive && !sampling.online &&
        !final_ridge)
        wide_limit = exact_fit_of(*kernel);
}

double MlpModel::parameters(const Problem& problem) const {
    const double biases = has_layer_biases() ? (shape.depth - 1.0) * p + problem.outputs() : 0;
    return static_cast<double>(p) * (embedded_d(problem) + (shape.depth - 1.0) * p + problem.outputs()) + biases;
}

double MlpModel::cost(const Problem& problem, int steps_left) const {
    const double sample = 5e-11 * parameters(problem) + (activation.homogeneity > 0 ? 1e-9 : 5e-9) * p * shape.depth;
    const double step =
        1e-6 * shape.depth + sampling.cost(problem) + sampling.size(problem) * sample + 2e-9 * parameters(problem);
    return 1e-3 + steps_left * step + (problem.n + problem.test_size()) * sample + refit_cost(*this, problem, p);
}

// The weights are held at the start, now, as a gradient, in the optimiser and packed for the passes, and about ten
// times more for the sharpness.
double MlpModel::memory(const Problem& problem) const {
    const auto parts = static_cast<double>(BatchGradient::parts_for(sampling.size(problem), parameters(problem)));
    return (164 + 24 * parts) * parameters(problem) +
           (2400 * parts + 8000 + sampling.size(problem) / 8.0) * p * shape.depth + sampling.memory(problem) +
           refit_memory(*this, problem, p);
}

std::vector<FitWarning> MlpModel::warnings(const Problem& problem) const {
    std::vector<FitWarning> out;
    if (const std::string reason = why_nothing_is_hidden(problem); !reason.empty())
        out.push_back({"direction", reason, &metric::correlation});
    const double power = label_power(problem);
    if (shape.mup && !scale_labels && (power > 25 || (power > 0 && power < 0.04))) {
        out.push_back({.topic = "label size",
                       .text = fmt::format("the labels' mean square is {:.2g}, which has the same effect as "
                                           "multiplying richness by {:.2g}: turn on scale_labels.",
                                           power, std::sqrt(power)),
                       .remedy = "scale_labels"});
    }
    return out;
}

Model mlp_description(Model model) {
    model.shared_settings = {"steps", "final_ridge"};
    model.tunes = {"steps", "step_size", "weight_decay", "final_ridge"};
    model.reports = {&metric::correlation, &metric::weight_norm};
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) model.reports.push_back(&metric::correlation_of(k));
    model.arrays.emplace_back("refit");
    model.when_trained = model.called;
    return model;
}

Model mlp_model() {
    const Optimiser& adaptive = *std::ranges::find(optimisers(), true, &Optimiser::adaptive);
    Model out{.key = "mlp",
              .name = "Ordinary network (MLP)",
              .help = "The ordinary neural network, with up to 20 hidden layers, scaled as in PyTorch or under µP.",
              .group = usual_group,
              .called = "the deep network",
              .read = read_mlp,
              .settings = {scaling_setting()},
              .main_settings = {"depth", "p", "steps"},
              .defaults = {{"bias", true}},
              .fresh_curve = {{"depth", 2.0}, {"optimizer", adaptive.key}},
              .fresh_sweep_ends = {{"p", 300}},
              .direction_on_request = true};
    for (int layer = 1; layer <= deepest_network + 1; ++layer)
        out.arrays.insert(out.arrays.end(), {fmt::format("layer_{}", layer), fmt::format("trained_{}", layer)});
    return mlp_description(std::move(out));
}

}  // namespace descent
