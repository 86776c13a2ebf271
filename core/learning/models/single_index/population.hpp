// The single-index network on infinitely many Gaussian samples (Bietti et al.'s Eq. 12).
#pragma once

#include "core/learning/models/single_index/index_loss.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

/// Where the truth's Hermite series is cut. A kinked link of unit norm loses about 1e-5 of its power.
constexpr int population_degree = 1024;

/// L(c, m) = ‖f‖² + σ² − 2·cᵀt_m + cᵀQ·c, with t_m = Σ α_j·m^j·𝒯_j and Q = E[ΦΦᵀ]. The truth must be a link in u.
class Population : public IndexLoss {
public:
    Population(const GroundTruth& truth, double noise_variance, const IndexNeurons& neurons);

    void evaluate(const IndexState& state, IndexGradient& out) override;
    /// The c that minimises L + ridge·‖c‖².
    Vector best_weights(double m, double ridge);
    /// That minimum, L̄(m).
    double landscape(double m, double ridge);
    [[nodiscard]] double loss(double m, const Vector& c) const;
    /// α_j·𝒯_j.
    [[nodiscard]] Vector overlap_of_degree(int degree) const { return overlaps_.col(degree); }

private:
    [[nodiscard]] Vector overlap(double m) const;

    double constant_;
    Matrix overlaps_;
    Matrix covariance_;
    std::optional<SymmetricEigen> eigen_;
};

/// The population loss of the true link along another direction: 2‖f‖² + σ² − 2·Σ α_j²·m^j.
std::unique_ptr<IndexLoss> known_link_population_loss(const GroundTruth& truth, double noise_variance);

}  // namespace descent
