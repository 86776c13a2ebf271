// Fourier features on the circle: 1, √2·cos θ, √2·sin θ, √2·cos 2θ, …
#include <numbers>

#include "core/models/families.hpp"
#include "core/models/linear/feature_solver.hpp"

namespace descent {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;
using Array = Eigen::ArrayXd;

/// The kernel of the first 2k + 1 features, sin((k + ½)·δ)/sin(δ/2).
double dirichlet(Index k, double difference) {
    const double near = std::remainder(difference, 2 * pi);
    const double frequency = static_cast<double>(k) + 0.5;
    return near == 0 ? 2 * frequency : std::sin(frequency * near) / std::sin(near / 2);
}

class FourierFeatures : public Features {
public:
    FourierFeatures(const Points& x, Index p) : angles_(angles_of(x)), p_(p) {}
    [[nodiscard]] Index rows() const override { return angles_.size(); }
    [[nodiscard]] Index columns() const override { return p_; }

    // Each frequency is the last one turned by θ, with a fresh start now and then to stop the rounding's drift.
    [[nodiscard]] Matrix block(Index first, Index count) const override {
        Matrix out(rows(), count);
        const Array turn_cos = angles_.cos();
        const Array turn_sin = angles_.sin();
        Array cos;
        Array sin;
        for (Index column = first; column < first + count; ++column) {
            const Index frequency = (column + 1) / 2;
            if (column == first || column % 64 == 63) {
                cos = sqrt2 * (frequency * angles_).cos();
                sin = sqrt2 * (frequency * angles_).sin();
            } else if (column % 2 == 1) {
                Array next = cos * turn_cos - sin * turn_sin;
                sin = sin * turn_cos + cos * turn_sin;
                cos.swap(next);
            }
            out.col(column - first) = column % 2 == 1 ? cos : sin;
        }
        if (first == 0) out.col(0).setOnes();
        return out;
    }

    [[nodiscard]] Matrix gram() const override {
        const Array last = unpaired(angles_);
        Matrix lower = Matrix::Zero(rows(), rows());
        for (Index k = 0; k < rows(); ++k) {
            for (Index i = k; i < rows(); ++i)
                lower(i, k) = dirichlet(pairs(), angles_[i] - angles_[k]) + last[i] * last[k];
        }
        return lower;
    }

    /// Σ dual_i·kernel(θ, θ_i), at a cost free of p. Angle addition leaves no sine in the inner loop.
    [[nodiscard]] Vector from_dual(const Vector& dual, const Points& x, const std::stop_token& stop) const {
        const Array at = angles_of(x);
        const double high = static_cast<double>(pairs()) + 0.5;
        const Array high_cos = (high * angles_).cos();
        const Array high_sin = (high * angles_).sin();
        const Array half_cos = (angles_ / 2).cos();
        const Array half_sin = (angles_ / 2).sin();
        Vector out = unpaired(at) * (unpaired(angles_) * dual.array()).sum();
        Array below(rows());
        Array kernel(rows());
        for (Index row = 0; row < at.size(); ++row) {
            throw_if_stopped(stop);
            below = std::sin(at[row] / 2) * half_cos - std::cos(at[row] / 2) * half_sin;
            kernel = (std::sin(high * at[row]) * high_cos - std::cos(high * at[row]) * high_sin) / below;
            for (Index i = 0; i < rows(); ++i) {
                if (std::abs(below[i]) < 0.02) kernel[i] = dirichlet(pairs(), at[row] - angles_[i]);
            }
            out[row] += kernel.matrix().dot(dual);
        }
        return out;
    }

private:
    [[nodiscard]] Index pairs() const { return (p_ - 1) / 2; }
    /// An even p ends on a cosine without its sine.
    [[nodiscard]] Array unpaired(const Array& at) const {
        const Index frequency = p_ / 2;
        return p_ % 2 == 0 ? Array(sqrt2 * (frequency * at).cos()) : Array::Zero(at.size());
    }

    Array angles_;
    Index p_;
};

Vector from_weights(const Vector& weights, const Points& x, const std::stop_token& stop) {
    Vector out = Vector::Zero(x.rows());
    if (10 * (weights.array() != 0).count() > weights.size()) {
        for (Index first = 0; first < x.rows(); first += 128) {
            throw_if_stopped(stop);
            const Index count = std::min<Index>(128, x.rows() - first);
            out.segment(first, count) = FourierFeatures(x.middleRows(first, count), weights.size()).times(weights);
        }
        return out;
    }
    const Array at = angles_of(x);
    out.setConstant(weights[0]);
    for (Index column = 1; column < weights.size(); ++column) {
        if (weights[column] == 0) continue;
        const Index frequency = (column + 1) / 2;
        const Array phase = frequency * at;
        out.array() += sqrt2 * weights[column] * (column % 2 == 1 ? Array(phase.cos()) : Array(phase.sin()));
    }
    return out;
}

class FourierSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    std::unique_ptr<Features> features(const FeatureOptions& options) override {
        return std::make_unique<FourierFeatures>(data_.train().x, options.p);
    }

    Predictor predictor(const LinearSolution& solution, const Features& features) override {
        return [this, solution, &fourier = static_cast<const FourierFeatures&>(features)](const Points& x) {
            return solution.dual.size() > 0 ? fourier.from_dual(solution.dual, x, data_.stop())
                                            : from_weights(solution.weights, x, data_.stop());
        };
    }
};

struct FourierOptions : FeatureOptions, BasisRegression {
    explicit FourierOptions(const SettingReader& read) : FeatureOptions(read, On::features_with_either_norm) {}

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<FourierSolver>(data);
    }
    [[nodiscard]] bool was_wrong(int numerics, const Problem& problem, const Metrics& found) const override {
        const bool near_threshold = 3.0 * p > problem.n && p < 3.0 * problem.n;  // Elsewhere it is well conditioned.
        return numerics == 1 && near_threshold && amplified_rounding(ridge, cutoff, p, problem, found);
    }
    [[nodiscard]] std::string obstacle(const Problem& problem) const override {
        return problem.on_circle() ? "" : "Fourier features need the circle: sphere inputs with d = 2";
    }
};

}  // namespace

Model fourier_model() {
    return ridge_model({.key = "fourier",
                        .name = "Fourier",
                        .help = "The first p sines and cosines on the circle, fitted by least ℓ2 or ℓ1 norm.",
                        .called = "Fourier features",
                        .read = read_as<FourierOptions>,
                        .main_settings = {"p", "norm", "ridge"},
                        .once_ignored = {"solver"}});
}

}  // namespace descent
