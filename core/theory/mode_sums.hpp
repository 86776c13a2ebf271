// Sums over a kernel's modes (its eigenfunctions), from which its test error is predicted.
#pragma once

#include <cmath>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/kernels/kernel.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// Modes with an eigenvalue λ well above γ are learned, and those well below are not. w is the truth's power in a mode.
struct ModeSums {
    double gamma;
    double learned;         ///< Σ λ/(λ + γ)
    double learned_square;  ///< Σ (λ/(λ + γ))²
    double missed;          ///< Σ w·γ/(λ + γ)
    double missed_square;   ///< Σ w·(γ/(λ + γ))²
};

/// The theory assumes that all inputs are alike. These numbers measure how far a sample is from that. They use each
/// point's leverage (how much its label moves its own prediction) and its leave-one-out error.
struct Unevenness {
    double leverage_moment = 1;     ///< The mean square of the leverage, over its squared mean.
    double leverage_at_errors = 1;  ///< The mean leverage weighted by squared error, over the plain mean.
    double sampling_error = 0;      ///< The relative standard error of the mean squared error.
};

class Modes {
public:
    virtual ~Modes() = default;
    /// The sums at one value of γ. `scale` is a parameter that γ increases with, and is about as large as γ.
    [[nodiscard]] virtual ModeSums at(double scale) const = 0;
    /// How unequal the points are from which the modes were estimated, for a fit at that scale.
    [[nodiscard]] virtual Unevenness unevenness_at(double /*scale*/) const { return {}; }

    double trace = 0;
    double truth_power = 0;
    double least_scale = 0;
    /// The sums hold only while fewer modes than this are learned: 80% of `sample_size`, if there is a sample.
    double most_learned = INFINITY;
    /// If the truth's powers are estimated, a predicted risk below this is mostly the error of that estimate. It
    /// is then 2% of the null risk.
    double least_known_risk = 0;
    /// The number of points from which the modes were estimated; 0 if they come from a formula.
    int sample_size = 0;
};

/// Modes whose eigenvalues have a formula.
class ListedModes : public Modes {
public:
    /// Adds `count` modes with this eigenvalue. `power` is the truth's power in all of them together.
    void add(double eigenvalue, double count, double power);
    /// Adds the modes whose eigenvalues are too small to list: the sum of their eigenvalues, and the truth's power in
    /// them. They are never learned, and together act as a ridge.
    void add_rest(double weak_trace, double power);
    [[nodiscard]] ModeSums at(double scale) const override;

private:
    void add_to_totals(double more_trace, double power);

    struct Level {
        double eigenvalue;
        double count;
        double power;
    };
    std::vector<Level> levels_;
    double weak_trace_ = 0;
    double weak_power_ = 0;
};

/// The modes of linear regression on the first coordinates. For a task without a truth they are estimated from a
/// sample of up to 16,384 rows. The truth's power outside these coordinates counts as missed.
std::shared_ptr<const Modes> coordinate_modes(const Problem& problem, int coordinates, const std::stop_token& stop);
/// The kernel's modes, enough for fits to that many samples. They come from a formula on the sphere, and otherwise from
/// the kernel matrix of 1024 to 3072 points, which takes from 0.3 s to several seconds.
std::shared_ptr<const Modes> kernel_modes(const Problem& problem, const Kernel& kernel, double most_samples,
                                          const std::stop_token& stop);

}  // namespace descent
