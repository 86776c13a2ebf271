// Trains the deep network, and describes it to probes and to the inspector.
#include <fmt/format.h>

#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/network/final_ridge.hpp"
#include "core/learning/models/network/layer_curvature.hpp"
#include "core/learning/models/network/layer_gradient.hpp"
#include "core/learning/models/network/mlp.hpp"
#include "core/learning/models/network/sample_descent.hpp"
#include "core/learning/probes/subspace.hpp"

namespace descent {
namespace {

/// The tables stem_1, stem_2, …, with a row for each neuron. If the layers have biases, those are the first column.
void add_layer_tables(const std::string& stem, const Layers& layers, bool biases, FitInternals& out) {
    int number = 0;
    const auto add = [&](const Matrix& weights, const Matrix& bias) {
        NamedArray& table = out.arrays[fmt::format("{}_{}", stem, ++number)];
        table.values = biases ? side_by_side({bias, weights}) : weights;
        table.columns = numbered_columns("w", weights.cols());
        if (biases) table.columns.insert(table.columns.begin(), "bias");
    };
    add(layers.neurons.leftCols(layers.neurons.cols() - (biases ? 1 : 0)), layers.neurons.rightCols(1));
    for (std::size_t k = 0; k < layers.middle.size(); ++k) add(layers.middle[k], biases ? layers.biases[k] : Vector());
    add(layers.top.transpose(), layers.intercept.transpose());
}

/// The weights with which the first hidden layer's neurons are passed on, with a row for each.
Matrix outgoing_weights(const Layers& layers) {
    return layers.middle.empty() ? layers.top : layers.middle.front().transpose();
}

class MlpSolver : public SolverOf<MlpModel>, Training {
public:
    MlpSolver(const RunData& data, std::shared_ptr<const MlpModel> model)
        : SolverOf(data),
          Training(data.stop(), model->step_rule, model->optimiser),
          model_(std::move(model)),
          label_unit_(model_->scale_labels ? label_size(data, !model_->sampling.online) : 1),
          label_size_(label_size(data, !model_->sampling.online) / label_unit_),
          pass_(model_->activation, data.stop()),
          gradient_of_(model_->activation, *model_->loss, model_->sampling.full_batch(data.problem()), data.stop()),
          single_samples_(model_->activation),
          start_(model_->first_layers(data, model_->init_scale)),
          layers_(start_),
          samples_(data, model_->sampling, [this](const Sample& sample) { return prepared(sample); }),
          step_size_(model_->step_size ? *model_->step_size : model_->automatic_step(data, start_, label_size_)) {
        const bool mup = model_->shape.mup;
        batches_ = &samples_;
        // Under µP the output at the start is subtracted. As weight decay shrinks the weights, that term no longer
        // cancels, and adds about 1/(γ²·p) to the loss.
        usual_loss_ = label_size_ * label_size_ + (mup && model_->weight_decay > 0 ? scale_ / model_->richness : 0);
        divergence_advice_ = std::string(mup && !model_->optimiser.adaptive ? " or richness" : "") +
                             (model_->step_size ? ", or step_size auto" : "") +
                             (label_size_ > 2 ? ", or scale_labels" : "");
        if (!(step_size_ > 0) || !std::isfinite(pass_.sums(start_, samples_.at(0).x).squaredNorm()))
            throw SolveError("the network's outputs overflow before training starts: lower depth or init_scale");
    }

protected:
    Fit solve(const MlpModel& model, const Extras& extras) override {
        advance_to(model.steps.value());
        const Vector weights = layers_.flattened();
        if (!std::isfinite(std::pow(weights.squaredNorm(), 2))) throw Diverged(steps_taken(), divergence_advice_);

        Fit fit{.step_size = step_size_};
        fit.predict = [this](const Points& given) -> Vector {
            const Points x = inputs_of(given);
            Matrix sums = pass_.sums(layers_, x);
            if (model_->shape.mup) sums -= pass_.sums(start_, x);
            return (label_unit_ * scale_ * sums).reshaped();
        };
        if (layers_.intercept.size() > 0) fit.add_intercept(label_unit_ * layers_.intercept);
        const auto count = static_cast<Index>(model.parameters(data_.problem()));
        fit.metrics.set(metric::weight_norm, (weights - start_.flattened()).head(count).norm());
        fit.parameters = [this, count]() -> Vector { return layers_.flattened().head(count); };
        note_correlations(data_.problem(), layers_.neurons, outgoing_weights(layers_), fit.metrics);
        add_curvature(fit);
        if (extras.contains(work::internals)) fit.internals = internals();
        if (model.final_ridge) {
            refit_output_layer([this](const Points& x) -> Matrix { return neuron_outputs(x).back(); }, model,
                               layers_.intercept.size() > 0, data_, fit);
        }
        return fit;
    }

private:
    [[nodiscard]] Points inputs_of(const Points& x) const { return model_->inputs_of(data_.problem(), x); }

    /// Under µP the output at the start is subtracted. For the squared loss that is the same as adding it to the
    /// labels, which the fused paths rely on.
    Batch prepared(const Sample& sample) {
        Batch out{inputs_of(sample.x), sample.labels().reshaped(sample.x.rows(), Eigen::AutoSize) / label_unit_};
        if (!model_->shape.mup) return out;
        out.offset = scale_ * pass_.sums(start_, out.x);
        if (model_->loss->quadratic) out.y += std::exchange(out.offset, {});
        return out;
    }

    double evaluate(const Batch* batch) override { return gradient_of_(layers_, *batch, scale_, gradient_); }

    [[nodiscard]] bool takes_single_samples() const {
        const MlpModel& model = *model_;
        return model.sampling.size(data_.problem()) == 1 && !model.sampling.full_batch(data_.problem()) &&
               model.loss->quadratic && &model.optimiser == &optimisers().front() && model.step_rule.plain() &&
               layers_.middle.empty() && layers_.top.cols() == 1 && layers_.intercept.size() == 0 &&
               model.trained.hidden && model.trained.output && model.init_scale <= 1;
    }

    int step(int until) override {
        const MlpModel& model = *model_;
        const bool adaptive = model.optimiser.adaptive;
        // In the standard scaling, γ and the output's scale are 1. Under µP the true gradient is `gradient_` times
        // 1/(γ·p), and plain descent steps by η·γ²·p times that, which is η·γ times `gradient_`. An adaptive optimiser
        // gets the true gradient, and steps by η.
        const double length = step_size_ * (adaptive ? 1 : model.richness);
        const double shrink = step_size_ * model.weight_decay;
        if (takes_single_samples())
            return single_samples_.advance(layers_, samples_, {scale_, length, 1 - shrink, most_loss()}, steps_taken(),
                                           until);
        const auto move = [&](LayerPart part, auto& weights, auto& gradient) {
            if (!model.trained.contains(part)) return;
            if (part == LayerPart::intercept)
                return update(weights, gradient, step_size_, model.shape.mup ? 0 : shrink);
            if (adaptive) gradient *= scale_;
            const bool shortened = adaptive && model.shape.mup && part == LayerPart::middle;
            update(weights, gradient, shortened ? length / std::sqrt(model.p) : length, shrink);
        };
        for_each_part(move, layers_, gradient_);
        return 1;
    }

    void add_curvature(Fit& fit) {
        const auto curvature = [this] { return LayerCurvature(model_->activation, model_->trained, data_.stop()); };
        fit.sharpness = [this, curvature] {
            const Batch batch = model_->sampling.online ? prepared(data_.online(0, fresh_probe_samples)) : Batch{};
            return curvature().sharpness(layers_, model_->sampling.online ? batch : samples_.pool(), *model_->loss,
                                         scale_, model_->rate());
        };
        fit.tangent_kernel = [this, curvature](Index count, bool at_start) -> Matrix {
            const Matrix of_sums =
                curvature().kernel(at_start ? start_ : layers_, inputs_of(data_.train().x.topRows(count)));
            const bool intercept = layers_.intercept.size() > 0 && model_->trained.output;
            return model_->rate() * scale_ * scale_ * of_sums.array() + (intercept ? 1 : 0);
        };
    }

    [[nodiscard]] std::vector<Matrix> neuron_outputs(const Points& x) const {
        Activities found;
        found.compute(layers_, model_->activation, inputs_of(x), data_.stop());
        for (Matrix& layer : found.hidden) layer.transposeInPlace();
        return std::move(found.hidden);
    }

    [[nodiscard]] FitInternals internals() const {
        const MlpModel& model = *model_;
        const double on_embedded = model.input_scale(data_.problem());
        const Matrix top = outgoing_weights(layers_);
        FitInternals out =
            trained_layer_internals(on_embedded * start_.neurons, on_embedded * layers_.neurons, top_names(top.cols()),
                                    outgoing_weights(start_), top, model.activation.kinked());
        out.neuron_outputs = [this](const Points& x) { return neuron_outputs(x); };
        out.connections = {layers_.neurons.leftCols(data_.problem().d())};
        out.connections.insert(out.connections.end(), layers_.middle.begin(), layers_.middle.end());
        out.connections.emplace_back(layers_.top.transpose());
        if (!model.shape.tables_by_layer) return out;
        out.arrays.clear();
        add_layer_tables("layer", start_, model.has_layer_biases(), out);
        add_layer_tables("trained", layers_, model.has_layer_biases(), out);
        return out;
    }

    /// That of the first fit. Later fits differ from it only in their steps and their final ridge.
    std::shared_ptr<const MlpModel> model_;
    double scale_ = model_->output_scale();
    double label_unit_;  ///< The labels are divided by this.
    double label_size_;  ///< Their root mean square after that.
    LayerPass<double> pass_;
    BatchGradient gradient_of_;
    SampleDescent single_samples_;
    Layers start_;
    Layers layers_;
    Batches samples_;
    double step_size_;
    Layers gradient_;
};

}  // namespace

std::unique_ptr<Solver> MlpModel::start(const RunData& data) const {
    return std::make_unique<MlpSolver>(data, shared_as<MlpModel>());
}

}  // namespace descent
