// The interface of a least-squares problem, whether its feature matrix H is known or only the kernel matrix H·Hᵀ.
#pragma once

#include <optional>

#include <vector>
#include "core/math/matrix.hpp"

namespace descent {

class Features;

/// Holds the weights w, a dual vector α with w = Hᵀα, or both: whatever the solver found.
struct LinearSolution {
    Vector weights;
    Vector dual;
    Vector fitted;  ///< H·w
    /// ‖w‖
    double norm = 0;
    std::optional<Index> rank;  ///< Known only without a penalty.

    /// Returns w, computing it from the dual vector if necessary.
    [[nodiscard]] Vector weights_for(const Features& features) const;
};

/// A solution for each column of these weights, or of these dual vectors.
std::vector<LinearSolution> solutions_from(const Matrix& coefficients, const Matrix& fitted, bool dual);

/// The eigendecomposition H·Hᵀ = vectors·diag(values)·vectorsᵀ. A "mode" is one eigenvector with its eigenvalue. Modes
/// whose eigenvalue is numerically zero are left out.
struct GramModes {
    Matrix vectors;
    Vector values;
    /// With a smaller penalty than this, the modes' rounding errors would affect a fit.
    double least_penalty = 0;
    /// If not null, this is H, and `vectors` holds the eigenvectors of the smaller matrix Hᵀ·H instead.
    const Features* tall = nullptr;
    /// How far rounding may have moved the space that the eigenvectors span.
    double vector_error = 1e-5;

    [[nodiscard]] double largest() const { return values.size() > 0 ? values.maxCoeff() : 0; }
    /// Returns the same decomposition with the eigenvectors of H·Hᵀ, which have an entry for each sample.
    [[nodiscard]] GramModes by_sample() const;
    /// Returns the coefficients of y in the eigenvectors of H·Hᵀ.
    [[nodiscard]] Vector by_mode(const Vector& y) const;
    /// Returns the solution whose dual vector has these coefficients in the eigenvectors of H·Hᵀ.
    [[nodiscard]] LinearSolution solution(const Vector& coefficients) const;
};

/// Minimises ‖H·w − y‖² + penalty·‖w‖². It keeps its factorisations, so later solves for another y or penalty are
/// cheap.
class LinearSystem {
public:
    virtual ~LinearSystem() = default;

    /// Singular values below `cutoff` times the largest count as zero, if the solver can resolve them. That also holds
    /// with a penalty, since a tiny penalty would amplify rounding errors. Throws SolveError.
    virtual LinearSolution solve(const Vector& y, double penalty, double cutoff) = 0;
    /// Returns H's min(rows, columns) singular values, largest first.
    virtual Vector singular_values() = 0;
    /// The least eigenvalue of H·Hᵀ.
    virtual double least_eigenvalue() = 0;
    /// The lower triangle of H·Hᵀ.
    virtual Eigen::Ref<const Matrix> gram() = 0;
    virtual const GramModes& modes() = 0;
    /// Returns H if it has fewer columns than rows, so that it is smaller than H·Hᵀ. Otherwise returns null.
    [[nodiscard]] virtual const Features* tall_features() const { return nullptr; }
};

}  // namespace descent
