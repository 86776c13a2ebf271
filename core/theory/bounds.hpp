// The terms of Ju et al.'s Theorem 1 and Eq. 11, and whether the theorem says anything at these settings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/spec/resolved.hpp"

namespace descent {

/// The theorem at m = 1 and q = 2. The first three terms add up to the bound on the error, and the other four give the
/// probability that it fails. A term that needs an unknown norm of g is NaN.
struct TheoremOne {
    std::array<double, 7> terms{};
    double g_sup = 0;
    double g_l1 = 0;
    double width_needed = 0;        ///< The p that the theorem needs at m = 1.
    double least_width_needed = 0;  ///< The same at the largest m that the theorem allows.
    std::vector<std::string> failed_conditions;

    [[nodiscard]] double error_bound() const { return terms[0] + terms[1] + terms[2]; }
    [[nodiscard]] double failure_probability() const;
};
/// The task must have a truth on the sphere.
TheoremOne theorem_one(const Resolved& values, const std::stop_token& stop = {});

/// The terms of Eq. 11 on the data of run 0, with ζ = 0.1 and the constant of the O(·) taken as 1.
struct EquationEleven {
    double complexity;
    double confidence;
    double least_eigenvalue;
};
/// Returns none for a pseudo truth, for more than 2000 samples (which would take seconds), and if H∞ is singular to
/// rounding. The task must have a truth on the sphere.
std::optional<EquationEleven> equation_eleven(const Resolved& values, std::uint64_t seed,
                                              const std::stop_token& stop = {});

}  // namespace descent
