// Random ReLU features relu(v·x)/√p, with only the top layer fitted.
#include "core/models/linear/feature_solver.hpp"
#include "core/numerics/activations.hpp"

namespace descent {
namespace {

/// The unscaled Gram matrix of the first `neurons` features. It grows in whole blocks, so that the order of its sums
/// does not depend on which widths the sweep visits.
struct PartialGram {
    static constexpr Index block = 256;
    Matrix lower;
    Index neurons = 0;
};

class ReluFeatures : public Features {
public:
    ReluFeatures(Points x, const Points& neurons, PartialGram& partial, std::stop_token stop)
        : x_(std::move(x)), neurons_(neurons), partial_(partial), stop_(std::move(stop)) {}
    [[nodiscard]] Index rows() const override { return x_.rows(); }
    [[nodiscard]] Index columns() const override { return neurons_.rows(); }

    [[nodiscard]] Matrix block(Index first, Index count) const override {
        return unscaled(first, count) / std::sqrt(static_cast<double>(columns()));
    }

    [[nodiscard]] Matrix gram() const override {
        if (partial_.neurons == 0) partial_.lower = Matrix::Zero(rows(), rows());
        for (; partial_.neurons + PartialGram::block <= columns(); partial_.neurons += PartialGram::block) {
            add_outer_product(partial_.lower, unscaled(partial_.neurons, PartialGram::block));
        }
        Matrix lower = partial_.lower;
        add_outer_product(lower, unscaled(partial_.neurons, columns() - partial_.neurons));
        return lower / static_cast<double>(columns());
    }

private:
    [[nodiscard]] Matrix unscaled(Index first, Index count) const {
        throw_if_stopped(stop_);
        return (x_ * neurons_.middleRows(first, count).transpose()).cwiseMax(0);
    }

    Points x_;
    const Points& neurons_;
    PartialGram& partial_;
    std::stop_token stop_;
};

class RandomFeatureSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    Fit solve(const FeatureOptions& options, const Extras& extras) override {
        Fit fit = FeatureSolver::solve(options, extras);
        if (extras.has(work::anatomy)) fit.anatomy = relu_layer_anatomy(neurons_);
        return fit;
    }

    std::unique_ptr<Features> features(const FeatureOptions& options) override {
        bias_ = options.bias;
        extend_neurons(neurons_, options.p, options.embedded_d(data_.problem()), data_);
        return std::make_unique<ReluFeatures>(data_.embedded(data_.train().x, bias_), neurons_, partial_, data_.stop());
    }

    Predictor predictor(const LinearSolution& solution, const Features& features) override {
        const Vector top = solution.weights_for(features) / std::sqrt(static_cast<double>(neurons_.rows()));
        return
            [this, top](const Points& x) { return relu_sums(data_.embedded(x, bias_), neurons_, top, data_.stop()); };
    }

private:
    bool bias_ = false;
    Points neurons_;
    PartialGram partial_;
};

struct RandomFeatureOptions : FeatureOptions {
    explicit RandomFeatureOptions(const SettingReader& read) : FeatureOptions(read, Norms::l2_only) {
        bias = read.flag("bias");
        kernel = relu_nngp(bias);
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<RandomFeatureSolver>(data);
    }
    [[nodiscard]] double cost(const Problem& problem, int /*steps_left*/) const override {
        const double n = problem.n;
        return solve_cost(n, p) + p * (3e-11 * n * n + 6e-11 * embedded_d(problem) * (n + problem.test_points));
    }
    [[nodiscard]] bool was_wrong(int numerics, const Problem& problem, const Metrics& found) const override {
        return numerics == 1 && amplified_rounding(ridge, cutoff, 1, problem, found);
    }
    [[nodiscard]] double memory(const Problem& problem) const override {
        return FeatureOptions::memory(problem) + 16.0 * p * embedded_d(problem);
    }
};

}  // namespace

Model random_features_model() {
    return {.key = "random-features",
            .name = "Random features",
            .help = "Frozen random ReLU neurons, with only the top layer fitted.",
            .called = "random features",
            .read = read_as<RandomFeatureOptions>,
            .shared_settings = {"p", "ridge"},
            .reports = linear_metrics(),
            .arrays = {"neurons"}};
}

}  // namespace descent
