// A truth's power by degree, and how much of it a kernel cannot learn.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/learning/learner.hpp"

namespace descent {

constexpr int spectrum_degree = 64;

struct Spectrum {
    double null_risk = 0;
    bool estimated = false;
    /// In the law's basis: on the sphere for any truth, elsewhere for an affine one or a function of one variable.
    std::vector<double> degree_power;
    // The power in all even degrees, in all odd ones, and in degrees 3, 5, 7, ….
    double even_power = 0;
    double odd_power = 0;
    double odd_power_from_three = 0;
    /// What no linear function without an intercept holds.
    double nonlinear_power = 0;
    /// The largest standard error among the estimated powers.
    double standard_error = 0;
    /// Off the sphere, those of a function of u.
    std::vector<double> coefficients;
    /// Gaussian links only.
    std::optional<int> information_exponent;

    /// What a kernel with these zero modes can never learn; none if that takes degrees which are not known.
    [[nodiscard]] std::optional<double> power_in(ZeroModes modes) const;
};

/// Remembered for recent truths. Throws InputError for a wrong truth.
std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop = {});

/// The part of the truth that the model misses at any size; none where that is not known.
std::optional<double> unlearnable_power(const Learner& learner, const GroundTruth& truth, const Spectrum& spectrum);

/// The degrees that the curve's own kernel cannot learn.
ZeroModes zero_modes_of(const Learner& learner, const Problem& problem);

}  // namespace descent
