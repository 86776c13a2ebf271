// Reproducible matrix products. An entry has the same bits whatever other rows and columns the product has, and on any
// number of cores. So a sweep can grow a matrix, or batch its columns, and still get exactly the result of a single
// fit. They also spare the compiler: each new kind of Eigen's own matrix product costs it about a second.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "core/math/matrix.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {

/// A view of one factor of a product: a stored matrix, a block of one, or a transpose.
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
    /// Set if the sum already holds the first terms of a slice (see simd::slice) that this product continues.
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

/// Weight matrices for models that use the first few features of one sequence. Each has a row for each feature it uses.
using WeightList = std::vector<const Matrix*>;

/// Returns H·W for each matrix W in `weights`. H has `rows` rows, and W multiplies as many of its first columns as W
/// has rows. `source` computes each tile of H once. `terms` is the cost of one entry of H, such as the inputs'
/// dimension, and only selects the size of the tiles.
std::vector<Matrix> weighted_sums(Index rows, Index terms, const TileSource& source, const WeightList& weights,
                                  const std::stop_token& stop);

}  // namespace descent
