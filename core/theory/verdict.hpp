// What a truth's spectrum says about learning it, in words.
#pragma once

#include "core/theory/spectrum.hpp"

namespace descent {

/// A sentence or two on whether, and how easily, the truth can be learned. On the sphere it speaks of paper A's NTK,
/// with or without a bias.
std::string verdict(const InputSpace& space, const Spectrum& spectrum, bool bias);

}  // namespace descent
