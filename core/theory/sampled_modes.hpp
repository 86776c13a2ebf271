// A kernel's modes as estimated from a sample, where they have no formula.
#pragma once

#include "core/tasks/run_data.hpp"
#include "core/theory/mode_sums.hpp"

namespace descent {

/// The eigenvalues μ of a sample's kernel matrix are biased estimates of the kernel's eigenvalues λ. But by the same
/// theory, ridge regression on that sample with a penalty r learns Σ μ/(μ + r) modes at γ = 1/Σ 1/(μ + r), and yᵀ(K +
/// r)⁻¹y is Σ w/(λ + γ). The other two sums are derivatives of these. So no single λ has to be estimated. And a sample
/// that can be fitted exactly, such as a wide table of noise, is not mistaken for one that can be learned.
class SampledModes : public Modes {
public:
    static SampledModes of_kernel(const Problem& problem, const Kernel& kernel, int size, const std::stop_token& stop);
    /// For the kernel x·z on the first coordinates of the inputs.
    static SampledModes of_coordinates(const Problem& problem, int coordinates, const std::stop_token& stop);

    /// The scale is the penalty r.
    [[nodiscard]] ModeSums at(double scale) const override;
    [[nodiscard]] Unevenness unevenness_at(double scale) const override;

private:
    /// `vectors` has a column for each of the nonzero eigenvalues.
    SampledModes(const Problem& problem, const Sample& sample, const Vector& values, const Matrix& vectors,
                 double least_penalty);
    void measure_unevenness(const Matrix& vectors, const Matrix& targets);

    Eigen::ArrayXd values_;
    Eigen::ArrayXd powers_;
    double zeros_;
    double zero_power_;
    /// `unevenness_` has an entry for each of these logarithms of scales, which are evenly spaced.
    Vector log_scales_;
    std::vector<Unevenness> unevenness_;
};

}  // namespace descent
