// The SIMD routines of a network's forward and backward pass. T is double or float.
#pragma once

#include "core/math/simd/simd.hpp"

namespace descent::simd {

/// The distance between the columns of a matrix of T with that many rows. It is a whole number of cache lines, and not
/// a multiple of 1024 bytes, at which the columns would compete for a few sets of the cache.
template <typename T>
constexpr Size column_step(Size rows) {
    const Size lines = (rows * static_cast<Size>(sizeof(T)) + 63) / 64;
    return (lines % 16 == 0 ? lines + 1 : lines) * 64 / static_cast<Size>(sizeof(T));
}

/// A matrix to be copied, times `factor`, into the layout that `multiply_layer` reads quickest. One of its two steps
/// must be 1.
template <typename T>
struct Packing {
    Strided from;
    Size rows;
    Size columns;
    double factor;
    /// Room for column_step(rows)·columns numbers, which starts on a cache line and was zero before the first copy.
    T* to;
};

/// In single precision, entries below `negligible` become 0, since subnormal products are slow.
constexpr double negligible = 1e-15;
void pack(const Packing<double>& packing);
void pack(const Packing<float>& packing);

/// What becomes of a product's entries.
enum class Finish {
    store,             ///< out = product + with, where `with` is one column, or null for none.
    rectify,           ///< The same, but negative entries become 0.
    times,             ///< out = product·with, entry by entry.
    where_positive,    ///< out = product where `with` is positive, and 0 elsewhere.
    replace_gradient,  ///< gradient = factor·product.
    add_to_gradient,   ///< gradient += factor·product.
};

/// The product of a (rows × depth) and b (depth × columns). The columns of a, `with` and `out` are column_step(rows)
/// apart and start on cache lines. Each entry is summed from its first term to its last.
template <typename T>
struct LayerProduct {
    const T* a;
    bool packed = false;  ///< Whether `pack` made a.
    const T* b;
    Size b_term_step;
    Size b_column_step;
    Size rows;
    Size depth;
    Size columns;
    Finish finish;
    const T* with = nullptr;
    T* out = nullptr;
    double* gradient = nullptr;  ///< Its columns are `rows` apart.
    double factor = 1;
    /// Whether b has passed through a ReLU, and is stored like `out`, or is the transpose of such a matrix. Its zeros
    /// may then be skipped, which changes no sum.
    bool many_zeros = false;
};

void multiply_layer(const LayerProduct<double>& product);
void multiply_layer(const LayerProduct<float>& product);

/// Sets out[j] to the inner product of `weights` with column j of a, which is stored as in LayerProduct. `weights` is
/// one packed column.
void column_dots(const double* weights, const double* a, Size rows, Size columns, double* out);
void column_dots(const float* weights, const float* a, Size rows, Size columns, double* out);

}  // namespace descent::simd
