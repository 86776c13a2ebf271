// Fourier features on the circle: 1, √2·cos θ, √2·sin θ, √2·cos 2θ, …
// That each has unit norm, and that a cosine comes before its sine, is our choice: the papers leave it open.
#include <numbers>

#include "core/learning/learner.hpp"
#include "core/learning/models/linear/feature_solver.hpp"
#include "core/learning/models/model_settings.hpp"

namespace descent {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;
using Array = Eigen::ArrayXd;

Array of_each(simd::Function function, Array values) {
    simd::apply(function, values.data(), values.size());
    return values;
}

/// The kernel of the first 2k + 1 features, sin((k + ½)·δ)/sin(δ/2).
double dirichlet(Index k, double difference) {
    const double near = std::remainder(difference, 2 * pi);
    const double frequency = static_cast<double>(k) + 0.5;
    return near == 0 ? 2 * frequency : std::sin(frequency * near) / std::sin(near / 2);
}

class FourierFeatures : public Features {
public:
    FourierFeatures(const Points& x, Index p, double decay) : angles_(angles_of(x)), p_(p), decay_(decay) {}
    [[nodiscard]] Index rows() const override { return angles_.size(); }
    [[nodiscard]] Index columns() const override { return p_; }

    // Each frequency is the previous one rotated by θ. Now and then one is computed afresh, so that rounding cannot
    // build up.
    [[nodiscard]] Matrix block(Index first, Index count) const override {
        Matrix out(rows(), count);
        const Array turn_cos = of_each(simd::Function::cos, angles_);
        const Array turn_sin = of_each(simd::Function::sin, angles_);
        Array cos;
        Array sin;
        for (Index column = first; column < first + count; ++column) {
            const Index frequency = (column + 1) / 2;
            if (column == first || column % 64 == 63) {
                cos = sqrt2 * of_each(simd::Function::cos, frequency * angles_);
                sin = sqrt2 * of_each(simd::Function::sin, frequency * angles_);
            } else if (column % 2 == 1) {
                Array next = cos * turn_cos - sin * turn_sin;
                sin = sin * turn_cos + cos * turn_sin;
                cos.swap(next);
            }
            out.col(column - first) =
                degree_factor(static_cast<double>(frequency), decay_) * (column % 2 == 1 ? cos : sin);
        }
        if (first == 0) out.col(0).setOnes();
        return out;
    }

    // With the Dirichlet kernel a fit costs O(n³), however large p is. A decay needs the features, and O(n²·p + n³).
    [[nodiscard]] Matrix gram() const override {
        if (decay_ > 0) return Features::gram();
        const Array last = unpaired(angles_);
        Matrix lower = Matrix::Zero(rows(), rows());
        for (Index k = 0; k < rows(); ++k) {
            for (Index i = k; i < rows(); ++i)
                lower(i, k) = dirichlet(pairs(), angles_[i] - angles_[k]) + last[i] * last[k];
        }
        return lower;
    }

    /// The kernel between x and some samples, at a cost that does not depend on p. By the angle addition formulas, the
    /// inner loop needs no sine. It holds only without a decay.
    [[nodiscard]] Matrix kernel(const Points& x, Index first, Index count) const {
        const Array at = angles_of(x);
        const double high = static_cast<double>(pairs()) + 0.5;
        const Array high_cos = of_each(simd::Function::cos, high * at);
        const Array high_sin = of_each(simd::Function::sin, high * at);
        const Array half_cos = of_each(simd::Function::cos, at / 2);
        const Array half_sin = of_each(simd::Function::sin, at / 2);
        const Array last = unpaired(at);
        const Array samples = angles_.segment(first, count);
        const Array samples_last = unpaired(samples);
        Matrix out(at.size(), count);
        Array below(at.size());
        for (Index k = 0; k < count; ++k) {
            below.head(at.size()) = half_sin * std::cos(samples[k] / 2) - half_cos * std::sin(samples[k] / 2);
            out.col(k) = (high_sin * std::cos(high * samples[k]) - high_cos * std::sin(high * samples[k])) / below;
            for (Index i = 0; i < at.size(); ++i) {
                if (std::abs(below[i]) < 0.02) out(i, k) = dirichlet(pairs(), at[i] - samples[k]);
            }
            out.col(k).array() += samples_last[k] * last;
        }
        return out;
    }

private:
    [[nodiscard]] Index pairs() const { return (p_ - 1) / 2; }
    /// With an even p, the last feature is a cosine without its sine. This returns that feature, or zeros.
    [[nodiscard]] Array unpaired(const Array& at) const {
        const Index frequency = p_ / 2;
        return p_ % 2 == 0 ? Array(sqrt2 * of_each(simd::Function::cos, frequency * at)) : Array::Zero(at.size());
    }

    Array angles_;
    Index p_;
    double decay_;
};

/// The fit at x, summed over only the nonzero weights, of which least ℓ1 keeps few.
Vector sparse_sum(const Vector& weights, const Points& x) {
    const Array at = angles_of(x);
    Array out = Array::Constant(x.rows(), weights[0]);
    for (Index column = 1; column < weights.size(); ++column) {
        if (weights[column] == 0) continue;
        const Index frequency = (column + 1) / 2;
        out += sqrt2 * weights[column] *
               of_each(column % 2 == 1 ? simd::Function::cos : simd::Function::sin, frequency * at);
    }
    return out;
}

class FourierSolver : public FeatureSolver {
public:
    FourierSolver(const RunData& data, double decay) : FeatureSolver(data), decay_(decay) {}

protected:
    std::shared_ptr<const Features> features(const FeatureModel& model) override {
        const auto fourier = std::make_shared<const FourierFeatures>(data_.train().x, model.p, decay_);
        kernel_ = std::make_shared<Basis>([this, fourier](const Points& x, const WeightList& duals) {
            const auto tile_of = [&](const Tile& tile) {
                return fourier->kernel(x.middleRows(tile.row, tile.rows), tile.column, tile.columns);
            };
            return weighted_sums(x.rows(), 1, tile_of, duals, data_.stop());
        });
        return fourier;
    }

    [[nodiscard]] std::vector<Matrix> sums(const Points& x, const WeightList& weights) const override {
        const auto tile_of = [&](const Tile& tile) {
            return FourierFeatures(x.middleRows(tile.row, tile.rows), tile.column + tile.columns, decay_)
                .block(tile.column, tile.columns);
        };
        return weighted_sums(x.rows(), 1, tile_of, weights, data_.stop());
    }

    // On the circle there is one output.
    void expand(const Solutions& solutions, const Features& features, Fit& fit) override {
        if (decay_ > 0) return FeatureSolver::expand(solutions, features, fit);
        const LinearSolution& only = solutions.front();
        if (only.dual.size() > 0) return fit.expand_in(kernel_, only.dual);
        if (10 * (only.weights.array() != 0).count() > only.weights.size())
            return FeatureSolver::expand(solutions, features, fit);
        fit.predict = [weights = only.weights](const Points& x) { return sparse_sum(weights, x); };
    }

private:
    double decay_;
    std::shared_ptr<const Basis> kernel_;
};

struct FourierModel : FeatureModel {
    explicit FourierModel(const SettingReader& read)
        : FeatureModel(read, On::features_with_either_norm), decay(read.real("degree_decay")) {
        features = FeatureKind::basis_functions;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<FourierSolver>(data, decay);
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        return FeatureModel::cost(problem, steps_left) + (decay > 0 ? 2e-9 * p * problem.test_points : 0);
    }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return problem.on_circle() ? "" : "Fourier features need the circle: sphere inputs with d = 2";
    }

    double decay;
};

}  // namespace

Model fourier_model() {
    return ridge_model({.key = "fourier",
                        .name = "Fourier",
                        .help = "The first p sines and cosines on the circle, fitted by least ℓ2 or ℓ1 norm.",
                        .group = Model::fixed_features,
                        .called = "Fourier features",
                        .read = read_as<FourierModel>,
                        .main_settings = {"p", "norm", "ridge"},
                        .setting_names = {{"p", "Number of terms"}},
                        .shared_settings = {"p", "ridge", "steps", "n"}});
}

}  // namespace descent
