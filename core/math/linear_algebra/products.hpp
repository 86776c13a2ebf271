// Matrix products of which each entry has the same bits whatever the other rows and columns are, and on any number of
// cores. So a sweep can grow a matrix, or batch its columns, and still get what a lone fit gets.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "core/math/matrix.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {

/// A stored matrix, a block of one, or its transpose.
struct Factor {
    template <typename Dense>
    Factor(const Dense& dense)  // NOLINT(google-explicit-constructor): it is a view.
        : entries{dense.data(), dense.rowStride(), dense.colStride()}, rows(dense.rows()), columns(dense.cols()) {}

    [[nodiscard]] Factor middle_rows(Index first, Index count) const {
        Factor out = *this;
        out.entries.data += first * entries.row_step;
        out.rows = count;
        return out;
    }
    [[nodiscard]] Factor transposed() const {
        Factor out = *this;
        std::swap(out.entries.row_step, out.entries.column_step);
        std::swap(out.rows, out.columns);
        return out;
    }

    simd::Strided entries;
    Index rows;
    Index columns;
};

struct ProductOptions {
    double sign = 1;
    /// If set, only the entries with column ≤ row + diagonal are touched.
    std::optional<Index> diagonal;
    /// The sum so far is the start of one slice of terms, to which these belong too.
    bool resumes = false;
    std::stop_token stop;
};

void add_product(Eigen::Ref<Matrix> sum, const Factor& a, const Factor& b, const ProductOptions& options = {});
Matrix product(const Factor& a, const Factor& b, const ProductOptions& options = {});
/// Adds block·blockᵀ to the lower triangle.
void add_outer_product(Matrix& lower, const Matrix& block, const std::stop_token& stop = {});

/// A part of a matrix that is computed on demand.
struct Tile {
    Index row;
    Index rows;
    Index column;
    Index columns;
};
using TileSource = std::function<Matrix(const Tile& tile)>;

/// Matrices with a row for each of the first few functions of one family.
using WeightList = std::vector<const Matrix*>;

/// The product with each of the weights, for which each tile is computed once. An entry is made of `terms` terms.
std::vector<Matrix> weighted_sums(Index rows, Index terms, const TileSource& source, const WeightList& weights,
                                  const std::stop_token& stop);

}  // namespace descent
