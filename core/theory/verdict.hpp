// What a truth's spectrum says about learning it, in words.
#pragma once

#include <stop_token>
#include <string>

#include "core/spec/resolved.hpp"

namespace descent {

/// A sentence or two on whether, and how easily, the curve's model can learn the truth. For a task without a truth it
/// says that no theory applies. Throws InputError for a wrong formula.
std::string verdict(const Resolved& values, const std::stop_token& stop = {});

}  // namespace descent
