// What a truth's spectrum says about learning it, in words.
#pragma once

#include <stop_token>
#include <string>

#include "core/spec/resolved.hpp"

namespace descent {

/// A sentence or two on whether, and how easily, the curve's own model can learn the truth. Throws InputError for a
/// wrong truth.
std::string verdict(const Resolved& values, const std::stop_token& stop = {});

}  // namespace descent
