// The Cholesky factor of a matrix that may gain rows.
#pragma once

#include <stop_token>

#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {

/// When the matrix gains rows, only the new rows of the factor are computed. The result is the same, to the last bit,
/// as that of factorising the whole matrix at once.
class Cholesky {
public:
    /// Makes room, so that growing copies nothing.
    void reserve(Index side) { make_room(factor_, side, side); }
    /// Factorises matrix + penalty·I, and returns false if that is not positive definite. If the penalty is the same as
    /// in the last call, the last call's matrix must be the top left block of this one.
    bool factor(const Lower& matrix, double penalty, const std::stop_token& stop = {});
    [[nodiscard]] Vector solve(Vector right) const;

private:
    /// Computes the factor's `count` columns from `first` on, in the rows [from, end).
    bool eliminate(Index first, Index count, Index from, Index end, const std::stop_token& stop);

    Matrix factor_;
    Index side_ = 0;
    double penalty_ = 0;
    bool definite_ = true;
};

}  // namespace descent
