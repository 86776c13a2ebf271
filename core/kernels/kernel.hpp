// Kernel functions k(x, x′), such as the limits of infinitely wide networks. Kernel models use them, and so do the
// truths of Ju et al.'s Definition 1.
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

/// The degrees in which a kernel's eigenvalue is zero, so that it cannot learn them: all odd degrees from `odd_from`
/// on, and all even degrees from `even_from` on.
struct ZeroModes {
    static constexpr int never = INT_MAX;
    int odd_from = never;
    int even_from = never;

    [[nodiscard]] bool contains(int degree) const { return degree >= (degree % 2 == 1 ? odd_from : even_from); }
    [[nodiscard]] bool empty() const { return odd_from == never && even_from == never; }
    bool operator==(const ZeroModes&) const = default;
};

/// The most hidden layers that a network or its kernel can have.
constexpr int deepest_network = 20;

struct Kernel;

/// A family of kernels, such as the Gaussian ones. A Kernel adds the parameters.
struct KernelKind {
    std::string key;
    std::string name;
    std::string help;
    /// As in "Eigenvalue (NTK)".
    std::string short_name;
    /// Whether the kernel has an activation and a depth. Otherwise it has a bandwidth.
    bool of_network = false;
    /// Returns the matrix of k(row i of a, row j of b). The inputs must be "embedded": see `embedded` in run_data.hpp.
    Matrix (*block)(const Kernel& kernel, const Points& a, const Points& b);
    /// Returns the kernel's value for two unit vectors, as a function of the angle between them.
    RealFunction (*by_angle)(const Kernel& kernel);
    /// Returns the power series of that value in the angle's cosine. No term is negative.
    std::vector<double> (*series)(const Kernel& kernel, int highest_power);
};

/// Returns the kinds that the user can choose. The first is the default.
const std::vector<KernelKind>& kernel_kinds();

struct Kernel {
    const KernelKind* kind;
    /// Whether the inputs have an extra constant coordinate, as in Ju et al.'s Remark 2.
    bool bias = false;
    const Activation* activation = nullptr;
    int depth = 1;
    double bandwidth = 1;

    [[nodiscard]] Matrix block(const Points& a, const Points& b) const;
    [[nodiscard]] RealFunction by_angle() const { return kind->by_angle(*this); }
    [[nodiscard]] std::vector<double> series(int highest_power) const { return kind->series(*this, highest_power); }
    /// The lower triangle of the kernel matrix.
    [[nodiscard]] Matrix gram(const Points& x, const std::stop_token& stop = {}) const;
    /// Fills the rows from `first` on of the lower triangle at `lower`, with exactly the values that `gram` gives.
    /// `step` is the distance between two columns in memory.
    void extend_gram(const Points& x, Index first, double* lower, Index step, const std::stop_token& stop) const;

    /// Returns the power of the embedded input's length with which the features grow, or 0 if there is no such power.
    [[nodiscard]] double homogeneity() const;
    /// Whether every function that the kernel can learn grows like one fixed power of ‖x‖, while ‖x‖ varies. A list of
    /// missing degrees cannot describe that restriction.
    [[nodiscard]] bool is_tied_to_input_length(const InputSpace& space) const;
    /// Returns the degrees that the kernel cannot learn from any number of samples. The result is also empty if
    /// `is_tied_to_input_length` holds, although the kernel then misses even more.
    [[nodiscard]] ZeroModes zero_modes(const InputSpace& space) const;
    /// Returns an upper bound on the dimension of the kernel's function space. It is usually infinite.
    [[nodiscard]] double mode_count(const InputSpace& space) const;
    /// Returns a lower bound on the rank that the kernel matrix of these embedded inputs has in exact arithmetic.
    /// `space` is null if the inputs' law is unknown.
    [[nodiscard]] Index least_rank(const Points& x, const InputSpace* space) const;
    /// λ_l = E[k(x₁)·P_l(x₁)] on the sphere of R^d, for l = 0 … highest_degree.
    [[nodiscard]] std::shared_ptr<const std::vector<double>> eigenvalues(int d, int highest_degree) const;

    bool operator==(const Kernel&) const = default;
};

/// The neural tangent kernel (NTK) of one hidden layer, of which only the hidden weights are trained.
Kernel tangent_kernel(const Activation& activation, bool bias);
/// The kernel of one hidden layer's outputs (NNGP): only the top weights are trained.
Kernel output_kernel(const Activation& activation, bool bias);
/// The NTK of one hidden layer when both the hidden and the top weights are trained.
Kernel two_layer_kernel(const Activation& activation, bool bias);
/// The limit of infinitely many random Fourier features.
Kernel gaussian_kernel(double bandwidth, bool bias);
/// The tangent kernel of the ReLU, which Ju et al. study.
Kernel relu_ntk(bool bias);

/// Returns the power series of f, which must be analytic and bounded in the unit disc and have no negative term.
std::vector<double> series_in_disc(const std::function<std::complex<double>(std::complex<double>)>& f,
                                   int highest_power);

}  // namespace descent
