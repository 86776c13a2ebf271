// Test inputs for a truth whose mean square comes from rare inputs.
//
// Most of the mean square of hermite(8, u) lies beyond |u| = 4, where a few thousand Gaussian inputs have no point. A
// plain test set then finds far too small an error. So half of the test inputs follow the input law, the other half
// follow that law times f², and each gets the weight that corrects for this (importance sampling).
#pragma once

#include "core/math/matrix.hpp"

namespace descent {

struct TailPoints {
    /// Equally likely values of what the truth depends on. Each row has the truth's coordinates, or its one linear sum.
    /// There are no rows if a plain test set is enough.
    Points values;
    Vector weights;
    /// False if even these points miss the rare inputs that matter.
    bool trusted = true;

    [[nodiscard]] bool needed() const { return weights.size() > 0; }
};

}  // namespace descent
