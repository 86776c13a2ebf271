// A network's passes and steps in every instruction set, against plain matrix products.
#include "core/learning/models/network/layer_gradient.hpp"
#include "core/math/simd/update_simd.hpp"
#include "tests/core/support.hpp"
#include "tests/core/targets.hpp"

namespace descent {
namespace {

Layers random_layers(Index d, Index p, int depth, Index outputs) {
    const double root = std::sqrt(static_cast<double>(p));
    Layers out{gaussian_matrix(p, d, 1) / 2, gaussian_matrix(p, outputs, 2) / root, gaussian_matrix(1, outputs, 3)};
    out.between = 1 / root;
    for (int k = 1; k < depth; ++k) {
        out.middle.push_back(gaussian_matrix(p, p, 10 + k));
        out.biases.emplace_back(gaussian_matrix(p, 1, 20 + k) / 4);
    }
    return out;
}

Matrix plain_sums(const Layers& layers, const Activation& activation, const Points& x) {
    Activities found;
    found.compute(layers, activation, x, {});
    return found.hidden.back().transpose() * layers.top;
}

/// For an output scale of 1.
Layers plain_gradient(const Layers& layers, const Activation& activation, const Loss& loss, const Batch& batch) {
    Activities found;
    found.compute(layers, activation, batch.x, {});
    Matrix slopes = plain_sums(layers, activation, batch.x).rowwise() + layers.intercept;
    if (batch.offset.size() > 0) slopes -= batch.offset;
    loss.differentiate(slopes, batch.y);
    slopes *= loss.descent_factor / static_cast<double>(batch.x.rows());
    Layers out = layers;
    out.intercept = slopes.colwise().sum();
    out.top = found.hidden.back() * slopes;
    Matrix pull = layers.top * slopes.transpose();
    for (std::size_t k = layers.middle.size();; --k) {
        activation.slopes(found.inner[k]);
        pull.array() *= found.inner[k].array();
        if (k == 0) break;
        out.biases[k - 1] = pull.rowwise().sum();
        out.middle[k - 1] = layers.between * pull * found.hidden[k - 1].transpose();
        pull = layers.between * layers.middle[k - 1].transpose() * pull;
    }
    out.neurons = pull * batch.x;
    return out;
}

/// The largest relative error of any matrix or vector.
double worst_gap(const Layers& found, const Layers& expected) {
    double worst = 0;
    const auto compare = [&](LayerPart /*part*/, const auto& one, const auto& other) {
        if (const double error = gap(one, other); !(error <= worst)) worst = error;
    };
    for_each_part(compare, found, expected);
    return worst;
}

template <typename T>
void expect_plain_pass(const Layers& layers, const Activation& activation, const Batch& batch, double tolerance) {
    PackedLayers<T> weights;
    weights.pack(layers, true);
    LayerPass<T> pass(activation, {});
    Layers found;
    // The second pass finds the first one's numbers in its memory.
    for (int times = 0; times < 2; ++times)
        pass.gradient(weights, batch, losses().front(), 0, batch.x.rows(), 1, found);
    EXPECT_LT(worst_gap(found, plain_gradient(layers, activation, losses().front(), batch)), tolerance);
    EXPECT_LT(gap(pass.sums(layers, batch.x), plain_sums(layers, activation, batch.x)), tolerance);
}

// The sizes leave remainders of vectors, tiles and blocks. In the widest networks a ReLU's zeros are skipped.
TEST_P(Kernels, ANetworksPassesAreThePlainProducts) {
    struct Shape {
        Index n, d, p;
        int depth;
        Index outputs;
    };
    for (const auto& [n, d, p, depth, outputs] : {Shape{1, 1, 1, 1, 1},
                                                  {11, 3, 16, 3, 1},
                                                  {23, 9, 37, 2, 3},
                                                  {530, 2, 5, 2, 1},
                                                  {70, 4, 139, 2, 1},
                                                  {50, 130, 49, 1, 2}}) {
        const Layers layers = random_layers(d, p, depth, outputs);
        const Batch batch{gaussian_matrix(n, d, 4), gaussian_matrix(n, outputs, 5)};
        for (const Activation& activation : activations()) {
            if (n * p > 1000 && !activation.rectifier) continue;
            SCOPED_TRACE(activation.key + " " + std::to_string(p));
            expect_plain_pass<double>(layers, activation, batch, 1e-12);
            expect_plain_pass<float>(layers, activation, batch, 2e-5);
        }
    }
}

TEST(LargeBatches, UseSinglePrecisionOnlyWhereItIsEnough) {
    const Activation& tanh = activation_named("tanh");
    const Loss& logistic = loss_named("logistic");
    const auto error = [&](const Layers& layers, const Loss& loss, const Batch& batch) {
        Layers found;
        BatchGradient(tanh, loss, false, {})(layers, batch, 1, found);
        return worst_gap(found, plain_gradient(layers, tanh, loss, batch));
    };
    const Layers usual = random_layers(5, 100, 2, 1);
    const Batch classes{gaussian_matrix(100, 5, 4), gaussian_matrix(100, 1, 5).cwiseSign()};
    for (const Loss* loss : {&losses().front(), &logistic}) {
        EXPECT_GT(error(usual, *loss, classes), 1e-9);
        EXPECT_LT(error(usual, *loss, classes), 1e-5);
        EXPECT_LT(error(usual.with_weights(1e-20 * usual.flattened()), *loss, classes), 1e-12) << "a tiny start";
    }

    const Matrix outputs = plain_sums(usual, tanh, classes.x).rowwise() + usual.intercept;
    EXPECT_LT(error(usual, losses().front(), {classes.x, outputs + 1e-5 * classes.y}), 1e-8) << "small residuals";

    Layers lazy = usual;
    lazy.top *= 1e5;
    EXPECT_LT(error(lazy, logistic, {classes.x, classes.y, plain_sums(lazy, tanh, classes.x)}), 1e-8) << "a lazy one";

    Layers certain = usual;
    certain.intercept[0] = 200;
    EXPECT_LT(error(certain, logistic, {classes.x, Matrix::Ones(100, 1)}), 1e-4) << "slopes of 1e-87";
}

TEST_P(Kernels, TheOptimisersStepsFollowTheirFormulas) {
    const Eigen::ArrayXd start = gaussian_matrix(19, 1, 1);
    const Eigen::ArrayXd gradient = gaussian_matrix(19, 1, 2);
    const Eigen::ArrayXd earlier = gaussian_matrix(19, 1, 3);
    Eigen::ArrayXd weights = start;
    const simd::WeightStep step{weights.data(), gradient.data(), 19, 0.9, 0.1};
    const auto expect_direction = [&](const Eigen::ArrayXd& direction) {
        EXPECT_LT(gap(weights, 0.9 * start - 0.1 * direction), 1e-15);
        weights = start;
    };
    simd::plain_step(step);
    expect_direction(gradient);

    Eigen::ArrayXd mean = earlier;
    simd::momentum_step(step, 0.5, mean.data());
    EXPECT_LT(gap(mean, 0.5 * earlier + gradient), 1e-15);
    expect_direction(mean);

    mean = earlier;
    Eigen::ArrayXd square = earlier.square();
    simd::moments_step(step, {0.75, 0.875, 0.01, 2, 3, mean.data(), square.data()});
    EXPECT_LT(gap(mean, 0.75 * earlier + 0.25 * gradient), 1e-15);
    EXPECT_LT(gap(square, 0.875 * earlier.square() + 0.125 * gradient.square()), 1e-15);
    expect_direction(2 * mean / ((3 * square).sqrt() + 0.01));
}

}  // namespace
}  // namespace descent
