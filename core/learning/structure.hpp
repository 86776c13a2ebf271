// What theory needs to know about a model. A learner fills in the parts that describe it, and theory never asks its
// name.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <vector>
#include "core/base/text/value.hpp"
#include "core/tasks/problem.hpp"

namespace descent {

/// The model is least squares on fixed features or on a kernel.
struct RidgeRegression {
    bool least_l1 = false;
    /// The ridges of which the best is taken. Empty if the best of all possible ridges is taken.
    std::vector<double> ridges;

    /// Likewise for the weight of ‖w‖₁.
    std::vector<double> lassos = {0};

    [[nodiscard]] bool has_lasso() const { return lassos != std::vector{0.0}; }
    /// Whether the fit has no penalty at all.
    [[nodiscard]] bool ridgeless() const { return ridges == std::vector{0.0} && !has_lasso(); }
};

/// The features of that regression are a layer's tangent features, or its kernel is theirs.
struct TangentFeatures {
    double width = 0;  ///< Infinite for the kernel.
    /// Whether the neurons are ReLUs, as Ju et al.'s theorems assume.
    bool rectified = false;
};

/// The model is SGD on the squared loss from zero, with fresh samples at every step and no ridge.
struct OnlineRegression {
    std::function<double(const Problem&)> step_size;
};

/// What the features of a model without a kernel are.
enum class FeatureKind {
    other,
    coordinates,      ///< The first coordinates of the input, one for each parameter.
    basis_functions,  ///< The first functions of the input law's own orthonormal basis.
    polynomials,      ///< The polynomials in u below some degree.
};

/// Bietti et al.'s population loss at some correlations m.
struct Landscape {
    static constexpr const char* needs =
        "The landscape needs the single-index network with p ≤ 2000 and a learned link, Gaussian inputs and a truth "
        "that depends only on u.";

    std::vector<double> own;    ///< L̄(m), for the features of one run.
    std::vector<double> ideal;  ///< ‖f‖² + σ² − Σ α_j²·m^2j (Theorem 5.3).
};

/// The model is a frozen layer on one trained projection of the input, as in Bietti et al.'s theorems.
struct SharedDirection {
    /// The β of their paper's Section 4. None where the biases are spread too narrowly for it.
    std::optional<double> approximation_exponent;
    bool has_one_kink = false;  ///< All kinks stay at 0.
    bool refits = false;        ///< A ridge fit of the top layer follows the descent.

    /// Both functions are empty unless the model has a landscape. Call them only where `Learner::has_landscape`.
    std::function<Landscape(const Problem&, const RunId&, const std::vector<double>& m, const std::stop_token&)>
        landscape;
    /// Bietti et al., Section 4: ‖(I − P̂_λ)f‖², the part of the link that this run's features miss at the last ridge.
    std::function<double(const Problem&, const RunId&)> approximation_error;
};

}  // namespace descent
