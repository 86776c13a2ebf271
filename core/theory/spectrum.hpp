// A truth's power by degree, and what that says about learning it.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/problem/problem.hpp"

namespace descent {

constexpr int spectrum_degree = 64;

struct Spectrum {
    double null_risk = 0;
    bool estimated = false;
    /// By harmonic degree on the sphere, and by Hermite degree for a Gaussian link. Empty for any other truth.
    std::vector<double> degree_power;
    /// Sphere only: the power in degrees 3, 5, 7, …, all of them.
    double unlearnable_power = 0;
    /// The largest standard error among the estimated powers.
    double standard_error = 0;
    /// Gaussian links only.
    std::vector<double> hermite;
    std::optional<int> information_exponent;
};

/// Remembered for recent truths. Throws InputError for a wrong truth.
std::shared_ptr<const Spectrum> spectrum_of(const TruthOptions& truth, const std::stop_token& stop = {});

/// A sentence or two on whether, and how easily, the truth can be learned.
std::string verdict(const TruthOptions& truth, const Spectrum& spectrum, bool bias);

}  // namespace descent
