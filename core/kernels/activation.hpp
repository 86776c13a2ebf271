// Activation functions σ, and the expectations over Gaussian weights from which network kernels are built.
#pragma once

#include <complex>
#include <string>
#include <vector>

#include "core/math/matrix_types.hpp"

namespace descent {

/// A neuron's input w·x for one point x. Over the random weights w it is a centred Gaussian.
struct Preactivation {
    double variance = 1;
    /// The result of Activation::expand for this variance, if the activation has that function.
    std::vector<double> series;
};

/// The joint distribution of a neuron's inputs s and t for two points.
struct PreactivationPair {
    double covariance;
    /// The arccosine of their correlation, accurate also near 0 and π. It is set only for an activation with a kink,
    /// since only those expectations are so sensitive to it.
    double angle = 0;
};

/// `values` is E[σ(s)·σ(t)], and `slopes` is E[σ′(s)·σ′(t)].
template <typename Number>
struct PairMeans {
    Number values;
    Number slopes;
};

struct Activation {
    enum class Parity { none, even, odd };

    std::string key;
    std::string name;
    std::string help;
    Parity parity = Parity::none;
    /// The power for which σ(c·t) = c^homogeneity·σ(t) for all c > 0, or 0 if there is none.
    int homogeneity = 0;
    /// Whether σ is the ReLU, max(0, t). Only the ReLU can be computed with bit masks, and Ju et al.'s theorems need
    /// it.
    bool rectifier = false;
    /// Whether σ(t) − σ(−t) = t. Without a bias, one such layer learns no odd function but the linear ones.
    bool linear_odd_part = false;

    // These replace each entry t by σ(t), and by σ′(t).
    void (*values)(Matrix& inputs);
    void (*slopes)(Matrix& inputs);
    /// Optional: replaces each value t by σ(t) and sets its slope, in single precision. A value becomes NaN where
    /// single precision is not accurate enough.
    void (*single_precision)(float* values, float* slopes, std::ptrdiff_t count) = nullptr;

    /// Optional: precomputes the part of `means` that depends on one point only.
    std::vector<double> (*expand)(double variance) = nullptr;
    PairMeans<double> (*means)(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair);
    /// Optional: `means` for many points s and one point t, given their variances and covariances. Unless
    /// `values_wanted` is set, the result's `values` may be left at 0.
    PairMeans<Matrix> (*many_means)(const Vector& s, double t, const Matrix& covariances, bool values_wanted) = nullptr;
    /// `means` for variances of 1, continued analytically to complex correlations in the unit disc.
    PairMeans<std::complex<double>> (*unit_means)(std::complex<double> correlation);
    /// Set only if σ has a kink at 0. Returns the angle between two points after a layer, given the angle before it.
    double (*next_angle)(double angle) = nullptr;

    /// An activation with a kink is √odd_power·t + √even_power·|t|.
    double odd_power = 0;
    double even_power = 0;

    [[nodiscard]] bool kinked() const { return next_angle != nullptr; }
    [[nodiscard]] bool polynomial() const { return homogeneity > 0 && !kinked(); }
    [[nodiscard]] bool linear() const { return polynomial() && homogeneity == 1; }
};

/// Returns all activations. The first is the default.
const std::vector<Activation>& activations();
/// Throws InputError.
const Activation& activation_named(std::string_view key);

}  // namespace descent
