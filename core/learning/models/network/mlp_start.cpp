// The deep network's starting weights, and its automatic step size.
#include "core/learning/models/network/layer_curvature.hpp"
#include "core/learning/models/network/mlp.hpp"
#include "core/learning/solver.hpp"
#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {
namespace {

/// Standard Gaussian weights. Each layer has its own table of them, so a narrower layer is a corner of a wider one.
Matrix middle_weights(const RunData& data, int layer, Index p) {
    const RandomStream stream(data.stream(Purpose::middle_weights).bits(layer)[0], 0, Purpose::middle_weights);
    Points by_input;
    extend_normal_rows(by_input, p, p, stream, data.stop());
    return by_input.transpose();
}

/// The output's degree as a function of all weights, if the activation were homogeneous.
double degree_in_weights(const MlpModel& model) {
    double degree = 1;
    for (int layer = 0; layer < model.shape.depth; ++layer)
        degree = 1 + std::max(1, model.activation.homogeneity) * degree;
    return degree;
}

}  // namespace

Layers MlpModel::first_layers(const RunData& data, double scale) const {
    const Problem& problem = data.problem();
    // With this factor, a layer passes on inputs of variance 1 with that same variance.
    const double inner = std::sqrt(1 / (output_kernel(activation, false).by_angle()(0) * p));
    Layers out{.top = scale * data.stream(Purpose::top_weights).normal_rows(0, p, problem.outputs()),
               .between = shape.mup ? inner : 1};
    extend_neurons(out.neurons, p, embedded_d(problem), data);
    out.neurons *= scale;
    for (int layer = 1; layer < shape.depth; ++layer) {
        out.middle.push_back(middle_weights(data, layer, p));
        out.middle.back() *= shape.mup ? scale : scale * inner;
        if (has_layer_biases()) out.biases.emplace_back(Vector::Zero(p));
    }
    if (shape.mup ? has_intercept(problem) : bias) out.intercept.setZero(out.top.cols());
    if (shape.mup) return out;
    out.neurons.leftCols(problem.d()) /= std::sqrt(problem.d());
    out.top /= std::sqrt(p);
    return out;
}

// The automatic step is 1 over an estimate of the largest curvature. That starts as the tangent kernel's largest
// eigenvalue, plus, for a small batch, a share of its largest diagonal entry. It then grows with the weights, which
// must move far enough to fit the labels. Weights that start small grow to their usual size, so that size is assumed.
// The estimate is cautious, so training can be slow. For `square` neurons from depth 3 on, no constant step works.
double MlpModel::automatic_step(const RunData& data, const Layers& first, double label_size) const {
    const Problem& problem = data.problem();
    const double needed_move = label_size * (shape.mup ? richness : 1 / std::sqrt(p));
    // Adam's step does not depend on the curvature. It is at most 0.01, and less for a large network or a short move.
    if (optimiser.adaptive) {
        const double usual = shape.mup ? 0.01 * std::min(1.0, needed_move)
                                       : std::min(0.01, 1.0 / std::max(p, problem.d()) / shape.depth);
        return std::min(usual, 1 / (1 + weight_decay));
    }
    const Points drawn = sampling.online ? data.online(0, 200).x : data.train().x.topRows(std::min(200, problem.n));
    const Layers grown = init_scale < 1 ? first_layers(data, 1) : Layers{};
    const Layers& layers = init_scale < 1 ? grown : first;
    Matrix gram = LayerCurvature(activation, trained, data.stop()).bounding_kernel(layers, inputs_of(problem, drawn)) /
                  (shape.mup ? p : 1);
    if (!gram.allFinite()) return NAN;
    // Deep and narrow layers can shrink their inputs by chance. Training undoes that, so the kernel is taken to be
    // about as large as that of wide layers.
    if (const double found = gram.diagonal().mean(); shape.depth > 1 && trained.hidden && found > 0) {
        Kernel wide = two_layer_kernel(activation, bias);
        wide.depth = shape.depth;
        gram *= std::max(1.0, wide.by_angle()(0) * (shape.mup ? 1 : 0.4 * p) / found);
    }

    // Momentum adds up about this many gradients, and so magnifies the noise of a batch and the residual's curvature.
    const double momentum_gain = 1 / (1 - step_rule.momentum);
    double curvature = symmetric_eigen(gram, false).values.maxCoeff() / static_cast<double>(gram.rows());
    if (!sampling.full_batch(problem))
        curvature += momentum_gain * 2 * gram.diagonal().maxCoeff() / sampling.size(problem);
    if (layers.intercept.size() > 0) curvature += 1;
    // The residual adds curvature too: between the layers, and through a curved activation.
    const double residual_curvature = momentum_gain * shape.depth * (shape.mup ? 1 : p) * needed_move *
                                      (activation.kinked() ? 0.25 : 1.5 * std::sqrt(1 + needed_move));
    return 1 / (loss->descent_curvature(layers.top.cols()) * curvature *
                    std::pow(1 + needed_move, 2 - 2 / degree_in_weights(*this)) +
                residual_curvature + weight_decay);
}

}  // namespace descent
