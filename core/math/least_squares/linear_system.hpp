// A least-squares problem, whether its features are known or only their kernel.
#pragma once

#include <optional>

#include "core/math/matrix.hpp"

namespace descent {

class Features;

/// Holds the weights w, a dual vector α with w = Hᵀα, or both: whatever the solver found.
struct LinearSolution {
    Vector weights;
    Vector dual;
    Vector fitted;  ///< H·w
    double norm = 0;
    std::optional<Index> rank;  ///< Known only without a penalty.

    [[nodiscard]] Vector weights_for(const Features& features) const;
};

/// H·Hᵀ = vectors·diag(values)·vectorsᵀ, without the modes that are zero to rounding.
struct GramModes {
    Matrix vectors;
    Vector values;
    /// Below this penalty, rounding in the modes would show in a fit.
    double least_penalty = 0;
    /// If set, it is H, and the vectors are those of the smaller Hᵀ·H.
    const Features* tall = nullptr;

    [[nodiscard]] double largest() const { return values.size() > 0 ? values.maxCoeff() : 0; }
    /// The same, with the vectors of H·Hᵀ.
    [[nodiscard]] GramModes by_sample() const;
    /// The labels' coefficients in the modes.
    [[nodiscard]] Vector by_mode(const Vector& y) const;
    /// The one whose dual vector has these coefficients in the modes.
    [[nodiscard]] LinearSolution solution(const Vector& coefficients) const;
};

/// Minimises ‖H·w − y‖² + penalty·‖w‖². Its factorisations serve every later right-hand side and penalty.
class LinearSystem {
public:
    virtual ~LinearSystem() = default;

    /// Where singular values can be told from rounding, those below `cutoff` times the largest count as zero. That
    /// holds with a penalty too, since a tiny one would amplify what is only rounding. Throws SolveError.
    virtual LinearSolution solve(const Vector& y, double penalty, double cutoff) = 0;
    /// Falling; there are min(rows, columns) of them.
    virtual Vector singular_values() = 0;
    /// The least eigenvalue of H·Hᵀ.
    virtual double least_eigenvalue() = 0;
    /// The lower triangle of H·Hᵀ.
    virtual Eigen::Ref<const Matrix> gram() = 0;
    virtual const GramModes& modes() = 0;
    /// Null unless H has fewer columns than rows, so that it is the smaller of the two.
    [[nodiscard]] virtual const Features* tall_features() const { return nullptr; }
};

}  // namespace descent
