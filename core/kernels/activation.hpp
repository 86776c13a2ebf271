// What a neuron does to its input, and the means of that over Gaussian weights.
#pragma once

#include <complex>
#include <string>
#include <vector>

#include "core/math/matrix_types.hpp"

namespace descent {

/// A neuron's input on one point, which over the weights is a centred Gaussian.
struct Preactivation {
    double variance = 1;
    /// Whatever the activation's `expand` gave for that variance.
    std::vector<double> series;
};

/// How a neuron's inputs on two points go together.
struct PreactivationPair {
    double covariance;
    /// The arccosine of their correlation, with all its digits also near 0 and π. Only set for an activation with a
    /// kink, whose means are that sensitive.
    double angle = 0;
};

/// E[σ(s)·σ(t)] and E[σ′(s)·σ′(t)].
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
    /// Unless 0, σ(c·t) = c^homogeneity·σ(t) for c > 0.
    int homogeneity = 0;
    /// It is max(0, t), which bit masks can count and Ju et al.'s theorems are about.
    bool rectifier = false;

    // In place, for each entry.
    void (*values)(Matrix& inputs);
    void (*slopes)(Matrix& inputs);
    /// Optional: both at once, in single precision. Where that will not do, a value is NaN.
    void (*single_precision)(float* values, float* slopes, std::ptrdiff_t count) = nullptr;

    /// Optional: the part of `means` that depends on one point alone.
    std::vector<double> (*expand)(double variance) = nullptr;
    PairMeans<double> (*means)(const Preactivation& s, const Preactivation& t, const PreactivationPair& pair);
    /// Optional: the same for many s at once, of which it is given the variances and covariances. The values' means
    /// may be left at 0 unless they are wanted.
    PairMeans<Matrix> (*many_means)(const Vector& s, double t, const Matrix& covariances, bool values_wanted) = nullptr;
    /// The same for variances of 1, continued to correlations in the unit disc.
    PairMeans<std::complex<double>> (*unit_means)(std::complex<double> correlation);
    /// Set if it has a kink at 0: the angle between two points after a layer, from that before it.
    double (*next_angle)(double angle) = nullptr;

    /// If it has, it is √odd_power·t + √even_power·|t|.
    double odd_power = 0;
    double even_power = 0;

    [[nodiscard]] bool kinked() const { return next_angle != nullptr; }
    [[nodiscard]] bool polynomial() const { return homogeneity > 0 && !kinked(); }
};

/// The first is the default.
const std::vector<Activation>& activations();
/// Throws InputError.
const Activation& activation_named(std::string_view key);

}  // namespace descent
