// How classes are written as the numbers that a model fits, and read back from its outputs.
#pragma once

#include <vector>
#include "core/math/matrix_types.hpp"

namespace descent {

/// Two classes have one output, which is −1 for the first and 1 for the second. Of more classes, each has an output:
/// its indicator. With 0 classes the one output is the target itself.
constexpr int outputs_for(int classes) {
    return classes > 2 ? classes : 1;
}

/// The outputs for these class numbers, counted from 0. Several outputs stand one after another in the vector.
Vector to_outputs(const std::vector<double>& values, int classes);
/// The way back: for each sample, the class of its largest output.
std::vector<double> from_outputs(const Vector& outputs, int classes);

}  // namespace descent
