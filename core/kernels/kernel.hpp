// Kernels of infinitely wide layers, which both models and Definition 1's truths are made of.
#pragma once

#include <memory>
#include <stop_token>
#include <string_view>
#include <vector>

#include "core/inputs/input_law.hpp"

namespace descent {

/// The degrees of spherical harmonics in which a kernel's eigenvalue is exactly zero.
enum class ZeroModes { none, odd_from_three };

constexpr bool is_zero_mode(ZeroModes modes, int degree) {
    return modes == ZeroModes::odd_from_three && degree >= 3 && degree % 2 == 1;
}

struct Kernel {
    std::string_view name;
    /// Whether its inputs carry Remark 2's constant coordinate.
    bool bias;
    /// Its value for unit vectors.
    double (*at_angle)(double angle);
    /// That value's power series in the cosine, of which no term is negative.
    std::vector<double> (*series)(int highest_power);
    /// For embedded inputs: a row for each row of a, and a column for each row of b.
    Matrix (*block)(const Points& a, const Points& b);
    ZeroModes zero_modes_without_bias;

    /// What no number of samples lets it learn. That is known on the sphere only.
    [[nodiscard]] ZeroModes zero_modes(const InputSpace& space) const {
        return space.law->on_sphere && !bias ? zero_modes_without_bias : ZeroModes::none;
    }
    /// λ_l = E[k(x₁)·P_l(x₁)] on the sphere of R^d, for l = 0 … highest_degree.
    [[nodiscard]] std::shared_ptr<const std::vector<double>> eigenvalues(int d, int highest_degree) const;
    /// The lower triangle of the kernel matrix.
    [[nodiscard]] Matrix gram(const Points& x, const std::stop_token& stop = {}) const;
    /// Σ dual_i·k(z, x_i) for each row z of `at`.
    [[nodiscard]] Vector sums(const Points& at, const Points& x, const Vector& dual, const std::stop_token& stop) const;

    bool operator==(const Kernel&) const = default;
};

/// Paper A's: the tangent kernel of a ReLU layer's own weights.
Kernel relu_ntk(bool bias);
/// That of a ReLU layer's outputs.
Kernel relu_nngp(bool bias);

}  // namespace descent
