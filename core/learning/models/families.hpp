// The kinds of model that some theory is about. A learner joins a family by deriving from it.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "core/base/text/value.hpp"
#include "core/learning/learner.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// Least squares on fixed features or on a kernel.
struct RidgeRegression {
    bool least_l1 = false;
    /// Those of which the best is taken; none if that is the best of all.
    std::vector<double> ridges;

    [[nodiscard]] bool ridgeless() const { return ridges == std::vector{0.0}; }
};

/// The same on a layer's tangent features, or on their kernel.
struct TangentRegression {
    double width = 0;  ///< Infinite for the kernel itself.
    /// Whether the neurons are ReLUs, which makes it the subject of Ju et al.'s theorems.
    bool rectified = false;
    /// The settings that turn it into its limit at infinite width; none if it is that limit.
    Overrides limit;
};

/// Regression on the first coordinates of the inputs.
struct CoordinateRegression {
    int coordinates = 0;
};

/// Regression on the first p functions of the law's own basis.
struct BasisRegression {};

/// Regression on the polynomials in u below some degree.
struct PolynomialRegression {};

/// A layer whose neurons all move on their own. Its anatomy has them as they are trained.
struct UntiedNeurons {};

/// Bietti et al.'s landscape at some correlations.
struct Landscape {
    std::vector<double> own;    ///< L̄(m), for the features of one run.
    std::vector<double> ideal;  ///< ‖f‖² + σ² − Σ α_j²·m^2j (Theorem 5.3).
};

/// Frozen features of one trained projection: the subject of Bietti et al.'s theorems.
class FrozenFeatures {
public:
    static constexpr const char* landscape_needs =
        "The landscape needs the single-index network with p ≤ 2000 and a learned link, Gaussian inputs and a truth in "
        "u alone.";

    virtual ~FrozenFeatures() = default;

    /// The β of Section 4; none where the biases are too narrow for it.
    [[nodiscard]] virtual std::optional<double> approximation_exponent() const = 0;

    /// Whether all its kinks stay at 0.
    [[nodiscard]] virtual bool has_one_kink() const = 0;
    [[nodiscard]] virtual bool refits() const = 0;

    /// The next two need this.
    [[nodiscard]] virtual bool has_landscape(const Problem& problem) const = 0;
    [[nodiscard]] virtual Landscape landscape(const Problem& problem, std::uint64_t seed, int run,
                                              const std::vector<double>& m, const std::stop_token& stop) const = 0;
    /// Section 4: ‖(I − P̂_λ)f‖², what this run's features miss of the link at the ridge that ends the training.
    [[nodiscard]] virtual double approximation_error(const Problem& problem, std::uint64_t seed, int run) const = 0;
};

/// Null unless it is of that family, and has a landscape on this problem.
inline const FrozenFeatures* with_landscape(const Learner& learner, const Problem& problem) {
    const auto* features = learner.as<FrozenFeatures>();
    return features != nullptr && features->has_landscape(problem) ? features : nullptr;
}

}  // namespace descent
