// What happens to a study when the user places its samples by hand, or goes back to random ones.
#pragma once

#include "core/study/study.hpp"

namespace descent {

/// How many samples of its own that curve is fitted to; 0 if its samples are random.
int own_sample_count(const Study& study, std::size_t curve);

/// Why the samples cannot be placed by hand, as a sentence; empty if they can.
std::string why_samples_are_fixed(const Study& study);

/// Makes these rows the training set of all curves. If the curves have different data, only that curve gets them.
/// Throws InputError.
void place_samples(Study& study, std::size_t curve, const NumberRows& rows);

/// Gives that curve random samples again, and with it all curves that shared its own.
void use_random_samples(Study& study, std::size_t curve);

/// Call this after an edit. Samples that were placed for other inputs, or for another kind of target, give way to
/// random ones. Returns a sentence if that has happened.
std::string drop_outdated_samples(Study& study, const Study& before);

}  // namespace descent
