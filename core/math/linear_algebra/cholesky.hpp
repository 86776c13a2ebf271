// The Cholesky factor of a matrix that may gain rows.
#pragma once

#include <stop_token>

#include "core/math/linear_algebra/factorisations.hpp"

namespace descent {

/// A factor's first rows are the factor of the matrix's first rows, to the bit.
class Cholesky {
public:
    /// Makes room, so that growing copies nothing.
    void reserve(Index side) { make_room(factor_, side, side); }
    /// False unless it is positive definite. If the penalty is the same as before, the matrix must start with the last.
    bool factor(const Lower& matrix, double penalty, const std::stop_token& stop = {});
    [[nodiscard]] Vector solve(Vector right) const;

private:
    /// Works out these columns in the rows from `from` to `end`.
    bool eliminate(Index first, Index count, Index from, Index end, const std::stop_token& stop);

    Matrix factor_;
    Index side_ = 0;
    double penalty_ = 0;
    bool definite_ = true;
};

}  // namespace descent
