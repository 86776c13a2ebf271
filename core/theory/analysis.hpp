// All that theory says about a truth before any fitting.
#pragma once

#include "core/theory/bounds.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {

struct Analysis {
    /// The law of the inputs. Null if the task has no truth: only the null risk and the verdict are then known.
    const InputLaw* law = nullptr;
    /// The curve's kernel, or the NTK of Ju et al. if the curve has none.
    Kernel kernel;
    Spectrum spectrum;
    std::string verdict;
    std::optional<double> unlearnable_power;
    bool about_tangent_model = false;
    /// The rest is set only for inputs on the sphere.
    std::vector<double> kernel_eigenvalues;
    std::optional<TheoremOne> theorem;
    std::optional<EquationEleven> equation;
};

/// Analyses the curve with these settings. The bounds need a kernel system to be solved, so they are optional. Throws
/// InputError for a wrong formula.
Analysis analyse(const Resolved& values, std::uint64_t seed, bool with_bounds, const std::stop_token& stop = {});

/// What `analyze` prints.
std::string analysis_json(const Analysis& analysis);
/// The bounds, as paragraphs of plain text.
std::string bounds_text(const Analysis& analysis);

}  // namespace descent
