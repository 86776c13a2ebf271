// The training set that the setting `samples` gives, in place of a random one.
#pragma once

#include "core/tasks/run_data.hpp"

namespace descent {

/// The problem's own samples, which must suit its task. If there is a truth, the noise is what the labels add to it.
Sample own_samples(const Problem& problem);

}  // namespace descent
