// Kernels: the limits of wide layers, which models and Definition 1's truths are made of.
#pragma once

#include <climits>
#include <complex>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "core/inputs/input_law.hpp"
#include "core/kernels/activation.hpp"

namespace descent {

/// The degrees in which a kernel holds no function at all: the odd ones from one on, and the even ones from another.
struct ZeroModes {
    static constexpr int never = INT_MAX;
    int odd_from = never;
    int even_from = never;

    [[nodiscard]] bool contains(int degree) const { return degree >= (degree % 2 == 1 ? odd_from : even_from); }
    [[nodiscard]] bool empty() const { return odd_from == never && even_from == never; }
    bool operator==(const ZeroModes&) const = default;
};

struct Kernel;

struct KernelKind {
    std::string key;
    std::string name;
    std::string help;
    /// As in "Eigenvalue (NTK)".
    std::string short_name;
    /// It has an activation and a depth; otherwise it has a bandwidth.
    bool of_network = false;
    /// For embedded inputs: a row for each row of a, and a column for each row of b.
    Matrix (*block)(const Kernel& kernel, const Points& a, const Points& b);
    /// Its value for unit vectors, by their angle.
    RealFunction (*by_angle)(const Kernel& kernel);
    /// That value's power series in the cosine, of which no term is negative.
    std::vector<double> (*series)(const Kernel& kernel, int highest_power);
};

/// Those that can be chosen. The first is the default.
const std::vector<KernelKind>& kernel_kinds();

struct Kernel {
    const KernelKind* kind;
    /// Whether its inputs carry Remark 2's constant coordinate.
    bool bias = false;
    const Activation* activation = nullptr;
    int depth = 1;
    double bandwidth = 1;

    [[nodiscard]] Matrix block(const Points& a, const Points& b) const;
    [[nodiscard]] RealFunction by_angle() const { return kind->by_angle(*this); }
    [[nodiscard]] std::vector<double> series(int highest_power) const { return kind->series(*this, highest_power); }
    /// The lower triangle of the kernel matrix.
    [[nodiscard]] Matrix gram(const Points& x, const std::stop_token& stop = {}) const;
    /// Sets its rows from `first` on, to the same bits. Its columns are `step` apart.
    void extend_gram(const Points& x, Index first, double* lower, Index step, const std::stop_token& stop) const;

    /// Unless 0, its features grow with this power of the embedded input's length.
    [[nodiscard]] double homogeneity() const;
    /// Whether all that it can learn grows like one power of ‖x‖, which degrees cannot express.
    [[nodiscard]] bool ties_to_length(const InputSpace& space) const;
    /// What no number of samples lets it learn. Empty also where it ties to the length, and so misses yet more.
    [[nodiscard]] ZeroModes zero_modes(const InputSpace& space) const;
    /// How many independent functions it holds, at most. Usually infinite.
    [[nodiscard]] double mode_count(const InputSpace& space) const;
    /// The rank that its matrix on these embedded inputs has at least, in exact arithmetic. The space may be unknown.
    [[nodiscard]] Index least_rank(const Points& x, const InputSpace* space) const;
    /// λ_l = E[k(x₁)·P_l(x₁)] on the sphere of R^d, for l = 0 … highest_degree.
    [[nodiscard]] std::shared_ptr<const std::vector<double>> eigenvalues(int d, int highest_degree) const;

    bool operator==(const Kernel&) const = default;
};

/// That of a layer's own weights.
Kernel tangent_kernel(const Activation& activation, bool bias);
/// That of a layer's outputs.
Kernel output_kernel(const Activation& activation, bool bias);
/// That of a layer's weights and of the top weights on it.
Kernel two_layer_kernel(const Activation& activation, bool bias);
/// That of random Fourier features.
Kernel gaussian_kernel(double bandwidth, bool bias);
/// Ju et al.'s kernel.
Kernel relu_ntk(bool bias);

/// The power series of a function that is analytic and bounded in the unit disc, if no term is negative.
std::vector<double> series_in_disc(const std::function<std::complex<double>(std::complex<double>)>& f,
                                   int highest_power);

}  // namespace descent
