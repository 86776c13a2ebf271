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
    /// The truth's power in each degree of the input law's basis. On the sphere it is known for any truth. Elsewhere it
    /// is empty unless the truth is affine or a function of one variable.
    std::vector<double> degree_power;
    // The power in all even degrees, in all odd ones, and in degrees 3, 5, 7, ….
    double even_power = 0;
    double odd_power = 0;
    double odd_power_from_three = 0;
    /// The power that is left after the best linear function without an intercept is subtracted.
    double nonlinear_power = 0;
    /// The largest standard error among the estimated powers.
    double standard_error = 0;
    /// The coefficients in the law's basis. Set only off the sphere, for a function of u. Hermite coefficients are
    /// accurate to 1e-7, also with kinks and jumps.
    std::vector<double> coefficients;
    /// Set only for a function of u on Gaussian inputs.
    std::optional<int> information_exponent;

    /// The power that a kernel with these zero modes can never learn; none if the powers of the degrees needed are
    /// unknown. It is the squared distance from the truth to the learnable functions: for ReLU and u³ on the circle it
    /// is 1/32, of a null risk of 5/16, since the linear part of u³ can be learned.
    [[nodiscard]] std::optional<double> power_in(ZeroModes modes) const;
};

/// The spectra of recent truths are cached. Throws InputError for a wrong formula.
std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop = {});

/// The truth's power that the model misses at any n and p; none if that is not known.
std::optional<double> unlearnable_power(const Learner& learner, const GroundTruth& truth, const Spectrum& spectrum);

/// The degrees that the curve's own kernel cannot learn.
ZeroModes zero_modes_of(const Learner& learner, const Problem& problem);

}  // namespace descent
