// All that theory says about a truth before any fitting.
#pragma once

#include "core/theory/bounds.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {

struct Analysis {
    /// The law of the inputs. Null if the task has no truth: only the null risk and the verdict are then known.
    const InputLaw* law = nullptr;
    /// The curve's own, or Ju et al.'s if it has none.
    Kernel kernel;
    Spectrum spectrum;
    std::string verdict;
    std::optional<double> unlearnable_power;
    bool about_tangent_model = false;
    /// Sphere only.
    std::vector<double> kernel_eigenvalues;
    std::optional<TheoremOne> theorem;
    std::optional<EquationEleven> equation;
};

/// The bounds cost a kernel solve, so they are optional. Throws InputError for a wrong truth.
Analysis analyse(const Resolved& values, std::uint64_t seed, bool with_bounds, const std::stop_token& stop = {});

/// What `analyze` prints.
std::string analysis_json(const Analysis& analysis);
/// The bounds, as paragraphs of plain text.
std::string bounds_text(const Analysis& analysis);

}  // namespace descent
