// The network Σ a_j·σ(w_j·x)/(γ·p), less its value at the start, with both layers trained.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/model.hpp"
#include "core/learning/models/model_settings.hpp"
#include "core/learning/models/network/layer_gradient.hpp"
#include "core/learning/models/network/sample_descent.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/learning/solver.hpp"
#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {
namespace {

struct TwoLayerModel : Learner {
    explicit TwoLayerModel(const SettingReader& read)
        : activation(activation_named(read.word("activation"))),
          p(read.whole("p")),
          richness(read.real("richness")),
          weight_decay(read.real("weight_decay")),
          optimiser(part_named<Optimiser>(optimisers(), read.word("optimizer"), "optimizer")),
          step_size(read.number("step_size")),
          sampling(Sampling::from(read)) {
        if (read.word("step_size") == "paper")
            read.refuse("step_size = paper belongs to the NTK; give two-layer a number, or auto");
        read_training(read);
        read_intercept(read);
        scale_labels = read_scale_labels(read);
        bias = read.flag("bias");
        trains_neurons = true;
        kernel = two_layer_kernel(activation, bias);
        many_outputs = true;
        trains_on_samples = reads_sample_size = !sampling.online;
        reads_tuning = read.list("step_size").size() > 1 || read.list("weight_decay").size() > 1;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& problem) const override {
        return static_cast<double>(p) * (embedded_d(problem) + problem.outputs());
    }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        const double sample = 5e-11 * parameters(problem) + p * (activation.homogeneity > 0 ? 1e-9 : 5e-9);
        const double step =
            1e-6 + sampling.cost(problem) + sampling.size(problem) * sample + 2e-9 * parameters(problem);
        return 1e-3 + steps_left * step + (problem.n + problem.test_size()) * sample;
    }
    [[nodiscard]] double memory(const Problem& problem) const override {
        const auto parts = static_cast<double>(BatchGradient::parts_for(sampling.size(problem), parameters(problem)));
        return (100 + 24 * parts) * parameters(problem) +
               (1200 * parts + (step_size ? 0 : 4800) + sampling.size(problem) / 8.0) * p + sampling.memory(problem);
    }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return sampling.why_not_applicable(problem);
    }

    [[nodiscard]] std::vector<FitWarning> warnings(const Problem& problem) const override {
        std::vector<FitWarning> out;
        if (const std::string reason = why_nothing_is_hidden(problem); !reason.empty())
            out.push_back({"direction", reason, &metric::correlation});
        if (const double power = label_power(problem); !scale_labels && (power > 25 || (power > 0 && power < 0.04))) {
            out.push_back(
                {.topic = "label size",
                 .text = fmt::format("the labels' size (mean square {:.2g}) acts like {:.2g} times the richness: "
                                     "turn on scale_labels.",
                                     power, std::sqrt(power)),
                 .remedy = "scale_labels"});
        }
        return out;
    }

    const Activation& activation;
    int p;
    double richness;
    double weight_decay;
    const Optimiser& optimiser;
    bool scale_labels;
    std::optional<double> step_size;  ///< None for auto.
    Sampling sampling;
};

Layers first_layers(const RunData& data, const TwoLayerModel& model) {
    Layers out{.top = data.stream(Purpose::top_weights).normal_rows(0, model.p, data.problem().outputs())};
    extend_neurons(out.neurons, model.p, model.embedded_d(data.problem()), data);
    if (model.has_intercept(data.problem())) out.intercept.setZero(out.top.cols());
    return out;
}

class TwoLayerSolver : public SolverOf<TwoLayerModel>, Training {
public:
    TwoLayerSolver(const RunData& data, const TwoLayerModel& model)
        : SolverOf(data),
          Training(data.stop(), model.optimiser),
          bias_(model.bias),
          quadratic_(model.loss->quadratic),
          scale_(1 / (model.richness * model.p)),
          label_unit_(model.scale_labels ? label_size(data, model.trains_on_samples) : 1),
          label_size_(label_size(data, model.trains_on_samples) / label_unit_),
          pass_(model.activation, data.stop()),
          gradient_of_(model.activation, *model.loss, model.sampling.full_batch(data.problem()), data.stop()),
          single_samples_(model.activation),
          start_(first_layers(data, model)),
          layers_(start_),
          samples_(data, model.sampling, [this](const Sample& sample) { return prepared(sample); }),
          step_size_(model.step_size ? *model.step_size : stable_step(model)) {
        batches_ = &samples_;
        // The network's output at the start is subtracted. As weight decay shrinks the weights, that term no longer
        // cancels, and adds about 1/(γ²·p) to the loss.
        usual_loss_ = label_size_ * label_size_ + (model.weight_decay > 0 ? scale_ / model.richness : 0);
        divergence_advice_ = std::string(model.optimiser.adaptive ? "" : " or richness") +
                             (model.step_size ? ", or step_size auto" : "") +
                             (label_size_ > 2 ? ", or scale_labels" : "");
    }

protected:
    Fit solve(const TwoLayerModel& model, const Extras& extras) override {
        model_ = &model;
        advance_to(model.steps.value());
        if (!std::isfinite(layers_.neurons.squaredNorm() * layers_.top.squaredNorm()))
            throw Diverged(steps_taken(), divergence_advice_);
        Fit fit{.step_size = step_size_};
        fit.predict = [this](const Points& given) -> Vector {
            const Points x = data_.embedded(given, bias_);
            return (label_unit_ * scale_ * (pass_.sums(layers_, x) - pass_.sums(start_, x))).reshaped();
        };
        if (layers_.intercept.size() > 0) fit.add_intercept(layers_.intercept);
        fit.metrics.set(metric::weight_norm,
                        std::hypot((layers_.neurons - start_.neurons).norm(), (layers_.top - start_.top).norm()));
        fit.parameters = [this]() -> Vector { return side_by_side({layers_.neurons, layers_.top}).reshaped(); };
        note_correlations(data_.problem(), layers_.neurons, layers_.top, fit.metrics);
        if (!extras.contains(work::internals)) return fit;
        std::vector<std::string> tops;
        for (Index k = 1; k <= start_.top.cols(); ++k)
            tops.push_back(start_.top.cols() == 1 ? "top" : fmt::format("top{}", k));
        fit.internals = trained_layer_internals(start_.neurons, layers_.neurons, tops, start_.top, layers_.top,
                                                model.activation.kinked());
        return fit;
    }

private:
    /// The network's output at the start is subtracted. For the squared loss that is the same as adding it to the
    /// labels, which the fused paths rely on.
    Batch prepared(const Sample& sample) {
        Batch out{data_.embedded(sample.x, bias_),
                  sample.labels().reshaped(sample.x.rows(), Eigen::AutoSize) / label_unit_};
        out.offset = scale_ * pass_.sums(start_, out.x);
        if (quadratic_) out.y += std::exchange(out.offset, {});
        return out;
    }

    // The automatic step is 1 over an estimate of the largest curvature. That starts as the tangent kernel's largest
    // eigenvalue, plus, for a small batch, a share of its largest diagonal entry. It then grows with the weights, whose
    // products must reach γ times the size of the labels.
    double stable_step(const TwoLayerModel& model) {
        const double needed_move = model.richness * label_size_;
        if (model.optimiser.adaptive) return std::min(0.01 * std::min(1.0, needed_move), 1 / (1 + model.weight_decay));
        const Points drawn =
            model.sampling.online ? data_.online(0, 200).x : data_.train().x.topRows(std::min(200, data_.problem().n));
        const Matrix kernel = pass_.kernel(start_, data_.embedded(drawn, bias_));
        double curvature = symmetric_eigen(kernel, false).values.maxCoeff() / static_cast<double>(kernel.rows());
        if (!model.sampling.full_batch(data_.problem()))
            curvature += 2 * kernel.diagonal().maxCoeff() / model.sampling.size(data_.problem());
        if (start_.intercept.size() > 0) curvature += 1;
        const double degree = 1 + std::max(1, model.activation.homogeneity);
        // The residual adds curvature too: between the two layers, and through a curved activation.
        const double residual_curvature =
            needed_move * (model.activation.kinked() ? 0.25 : 1.5 * std::sqrt(1 + needed_move));
        return 1 / (model.loss->descent_curvature(start_.top.cols()) * curvature *
                        std::pow(1 + needed_move, 2 - 2 / degree) +
                    residual_curvature + model.weight_decay);
    }

    double evaluate(const Batch* batch) override { return gradient_of_(layers_, *batch, scale_, gradient_); }

    int step(int until) override {
        const TwoLayerModel& model = *model_;
        // The true gradient is `gradient_` times 1/(γ·p), and plain descent steps by η·γ²·p times that, which is η·γ
        // times `gradient_`. An adaptive optimiser gets the true gradient, and steps by η.
        const double length = step_size_ * (model.optimiser.adaptive ? 1 : model.richness);
        const double kept = 1 - step_size_ * model.weight_decay;
        if (quadratic_ && &model.optimiser == &optimisers().front() && layers_.top.cols() == 1 &&
            !model.sampling.full_batch(data_.problem()) && model.sampling.size(data_.problem()) == 1)
            return single_samples_.advance(layers_, samples_, {scale_, length, kept, most_loss()}, steps_taken(),
                                           until);
        if (model.optimiser.adaptive) {
            gradient_.neurons *= scale_;
            gradient_.top *= scale_;
        }
        update(layers_.neurons, gradient_.neurons, length, kept);
        update(layers_.top, gradient_.top, length, kept);
        if (layers_.intercept.size() > 0) update(layers_.intercept, gradient_.intercept, step_size_);
        return 1;
    }

    const TwoLayerModel* model_ = nullptr;  ///< That of the fit under way.
    bool bias_;
    bool quadratic_;
    double scale_;
    double label_unit_;  ///< The labels are divided by this.
    double label_size_;  ///< Their root mean square after that.
    LayerPass pass_;
    BatchGradient gradient_of_;
    SampleDescent single_samples_;
    Layers start_;
    Layers layers_;
    Batches samples_;
    double step_size_;
    Layers gradient_;
};

std::unique_ptr<Solver> TwoLayerModel::start(const RunData& data) const {
    return std::make_unique<TwoLayerSolver>(data, *this);
}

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
         .help = "How far the neurons must move to fit. Near 0 the network is lazy, and a kernel; from 1 on it learns features.",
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
    Model out{
        .key = "two-layer",
        .name = "Two-layer network",
        .help = "Both layers are trained. Its richness leads from a kernel to a network that finds hidden directions.",
        .called = "the two-layer network",
        .read = read_as<TwoLayerModel>,
        .settings = two_layer_settings(),
        .main_settings = {"p", "steps", "richness"},
        .shared_settings = {"steps"},
        .tunes = {"step_size", "weight_decay"},
        .reports = {&metric::correlation, &metric::weight_norm},
        .arrays = {"neurons", "trained"},
        .when_trained = "the two-layer network"};
    for (int k = 0; k < metric::most_hidden_coordinates; ++k) out.reports.push_back(&metric::correlation_of(k));
    return out;
}

}  // namespace descent
