#include "core/learning/models/single_index/population.hpp"

#include "core/math/linear_algebra/products.hpp"
#include "core/math/polynomials.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

constexpr double beyond_all_mass = 30;

/// 𝒯_j = E[Φ(u)·h_j(u)], a neuron a row. Two integrations by parts leave the density at the kink. Smoothing moves
/// the bias to ρ·b and damps degree j by ρ^j.
Matrix hermite_features(const IndexNeurons& neurons) {
    const Polynomials polynomials = Polynomials::hermite(population_degree);
    Matrix out(neurons.size(), population_degree + 1);
    std::vector<double> at_kink(population_degree);
    for (Index i = 0; i < neurons.size(); ++i) {
        const double bias = neurons.smoothing * neurons.biases[i];
        const double density = std::abs(bias) < beyond_all_mass ? normal_density(bias) : 0;
        polynomials.evaluate(density > 0 ? bias : 0, at_kink);
        double factor = neurons.scale();
        for (int j = 0; j <= population_degree; ++j) {
            const double coefficient = j == 0   ? density - bias * normal_tail(bias)
                                       : j == 1 ? normal_tail(bias)
                                                : density * at_kink[j - 2] / std::sqrt(j * (j - 1.0));
            out(i, j) = std::abs(factor * coefficient) > 1e-100 ? factor * coefficient : 0;
            factor *= neurons.signs[i] * neurons.smoothing;
        }
    }
    return out;
}

/// Q for the ReLU, from the Gaussian's first three moments over the interval on which both neurons are active.
Matrix relu_covariance(const IndexNeurons& neurons) {
    const Vector& signs = neurons.signs;
    const Vector& biases = neurons.biases;
    Matrix out(neurons.size(), neurons.size());
    for (Index i = 0; i < neurons.size(); ++i) {
        for (Index k = 0; k <= i; ++k) {
            double low = -beyond_all_mass;
            double high = beyond_all_mass;
            for (const Index j : {i, k})
                signs[j] > 0 ? low = std::max(low, biases[j]) : high = std::min(high, -biases[j]);
            const double mass = low > 0 ? normal_tail(low) - normal_tail(high) : normal_tail(-high) - normal_tail(-low);
            const double first = normal_density(low) - normal_density(high);
            const double second = mass + low * normal_density(low) - high * normal_density(high);
            const double mean = signs[i] * signs[k] * second - (signs[i] * biases[k] + signs[k] * biases[i]) * first +
                                biases[i] * biases[k] * mass;
            out(i, k) = out(k, i) = low < high ? mean / static_cast<double>(neurons.size()) : 0;
        }
    }
    return out;
}

/// 1, m, m², … until they are negligible.
Vector powers_of(double m) {
    Vector out(population_degree + 1);
    Index count = 0;
    for (double power = 1; count < out.size() && (count < 16 || std::abs(power) > 1e-30); ++count) {
        out[count] = power;
        power *= m;
    }
    return out.head(count);
}

/// The derivative in m of Σ series_j·m^j.
double series_slope(const Vector& series, const Vector& powers) {
    double slope = 0;
    for (Index j = 1; j < powers.size(); ++j) slope += static_cast<double>(j) * series[j] * powers[j - 1];
    return slope;
}

Vector hermite_series(const GroundTruth& truth, int degree) {
    return Vector::Map(truth.coefficients(degree).data(), degree + 1);
}

class KnownLinkPopulation : public IndexLoss {
public:
    KnownLinkPopulation(const GroundTruth& truth, double noise_variance)
        : power_(hermite_series(truth, population_degree).array().square()), noise_variance_(noise_variance) {}

    void evaluate(const IndexState& state, IndexGradient& out) override {
        const Vector powers = powers_of(state.direction[0]);
        out.loss = noise_variance_ + 2 * std::max(0.0, power_.sum() - power_.head(powers.size()).dot(powers));
        out.direction = -2 * series_slope(power_, powers) * Vector::Unit(state.direction.size(), 0);
    }

private:
    Vector power_;
    double noise_variance_;
};

}  // namespace

Population::Population(const GroundTruth& truth, double noise_variance, const IndexNeurons& neurons)
    : constant_(truth.moments().null_risk + noise_variance), overlaps_(hermite_features(neurons)) {
    covariance_ = neurons.smoothing < 1 ? product(overlaps_, overlaps_.transpose()) : relu_covariance(neurons);
    overlaps_ *= hermite_series(truth, population_degree).asDiagonal();
}

Vector Population::overlap(double m) const {
    const Vector powers = powers_of(m);
    return overlaps_.leftCols(powers.size()) * powers;
}

double Population::loss(double m, const Vector& c) const {
    return std::max(0.0, constant_ + c.dot(covariance_ * c - 2 * overlap(m)));
}

void Population::evaluate(const IndexState& state, IndexGradient& out) {
    const Vector powers = powers_of(state.direction[0]);
    const Vector target = overlap(state.direction[0]);
    const Vector reached = covariance_ * state.c;
    out.loss = constant_ + state.c.dot(reached - 2 * target);
    out.c = 2 * (reached - target);
    const Vector series = overlaps_.leftCols(powers.size()).transpose() * state.c;
    out.direction = -2 * series_slope(series, powers) * Vector::Unit(state.direction.size(), 0);
}

Vector Population::best_weights(double m, double ridge) {
    if (!eigen_) eigen_ = symmetric_eigen(covariance_, true);
    const double rounding = 1e-13 * eigen_->values.maxCoeff();
    const Vector inverse =
        eigen_->values.unaryExpr([&](double value) { return value > rounding ? 1 / (value + ridge) : 0; });
    return eigen_->vectors * inverse.cwiseProduct(eigen_->vectors.transpose() * overlap(m));
}

double Population::landscape(double m, double ridge) {
    return constant_ - overlap(m).dot(best_weights(m, ridge));
}

std::unique_ptr<IndexLoss> known_link_population_loss(const GroundTruth& truth, double noise_variance) {
    return std::make_unique<KnownLinkPopulation>(truth, noise_variance);
}

}  // namespace descent
