// The products of a network's passes. They apply the bias, the ReLU or the slopes before they store an entry.
#include "core/math/simd/layer_simd.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/math/simd/aligned.hpp"
#include "core/math/simd/relu_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/layer_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/layer_tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

/// Writes vectors × columns sums to `tile`, column by column.
template <typename T, Size vectors, Size columns>
void sum_tile(const T* a, Size a_step, const T* b, Size term_step, Size column_step, Size depth, T* HWY_RESTRICT tile) {
    const Full<T> tag;
    hn::Vec<Full<T>> sums[vectors * columns];
#pragma GCC unroll 24
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (const T* const end = a + depth * a_step; a != end; a += a_step, b += term_step) {
#pragma GCC unroll 24
        for (Size s = 0; s < vectors * columns; ++s) {
            sums[s] = hn::MulAdd(hn::Load(tag, a + s % vectors * lanes_of<T>),
                                 hn::Set(tag, b[s / vectors * column_step]), sums[s]);
        }
    }
#pragma GCC unroll 24
    for (Size s = 0; s < vectors * columns; ++s) hn::Store(sums[s], tag, tile + s * lanes_of<T>);
}

HWY_INLINE hn::Vec<Doubles> load_doubles(const double* from) {
    return hn::LoadU(Doubles{}, from);
}

HWY_INLINE hn::Vec<Doubles> load_doubles(const float* from) {
    return hn::PromoteTo(Doubles{}, hn::LoadU(hn::Rebind<float, Doubles>{}, from));
}

/// The place of a tile in the product.
struct TilePlace {
    Size row;
    Size height;
    Size column;
    Size columns;
};

template <typename T>
HWY_INLINE void finish_gradient(const LayerProduct<T>& product, const T* tile, const TilePlace place) {
    const Doubles tag;
    const bool adds = product.finish == Finish::add_to_gradient;
    const Size step = product.rows;
    const Size rows = std::min(place.height, step - place.row);
    const double factor = product.factor;
    double* out = product.gradient + place.column * step + place.row;
    for (Size j = 0; j < place.columns; ++j, tile += place.height, out += step) {
        Size i = 0;
        for (; i < place.height && i + double_lanes <= rows; i += double_lanes) {
            const auto before = adds ? hn::LoadU(tag, out + i) : hn::Zero(tag);
            hn::StoreU(hn::MulAdd(hn::Set(tag, factor), load_doubles(tile + i), before), tag, out + i);
        }
        for (; i < rows; ++i) out[i] = (adds ? out[i] : 0) + factor * tile[i];
    }
}

template <typename T>
HWY_INLINE void finish_tile(const LayerProduct<T>& product, const T* tile, const TilePlace place) {
    const Full<T> tag;
    const Size step = column_step<T>(product.rows);
    const T* const with = product.with;
    T* const out = product.out;
    // Stores map(sums, their row, their offset in `out`).
    const auto each = [&](const auto& map) HWY_ATTR {
        for (Size j = 0; j < place.columns; ++j) {
            for (Size i = 0; i < place.height; i += lanes_of<T>) {
                const Size at = (place.column + j) * step + place.row + i;
                hn::Store(map(hn::Load(tag, tile + j * place.height + i), place.row + i, at), tag, out + at);
            }
        }
    };
    const auto biased = [&](hn::Vec<Full<T>> sums, Size row, Size /*at*/)
                            HWY_ATTR { return with != nullptr ? hn::Add(sums, hn::Load(tag, with + row)) : sums; };
    switch (product.finish) {
        case Finish::store: return each(biased);
        case Finish::rectify:
            return each([&](hn::Vec<Full<T>> sums, Size row, Size at) HWY_ATTR {
                const auto inner = biased(sums, row, at);
                return hn::IfThenZeroElse(hn::Lt(inner, hn::Zero(tag)), inner);  // A NaN stays.
            });
        case Finish::times:
            return each([&](hn::Vec<Full<T>> sums, Size /*row*/, Size at)
                            HWY_ATTR { return hn::Mul(sums, hn::Load(tag, with + at)); });
        case Finish::where_positive:
            return each([&](hn::Vec<Full<T>> sums, Size /*row*/, Size at) HWY_ATTR {
                return hn::IfThenElseZero(hn::Gt(hn::Load(tag, with + at), hn::Zero(tag)), sums);
            });
        case Finish::replace_gradient:
        case Finish::add_to_gradient: return finish_gradient(product, tile, place);
    }
}

/// The routines for tiles of 1, 2, 4 and the most columns.
template <typename T, Size vectors>
constexpr std::array tiles_of = {sum_tile<T, vectors, 1>, sum_tile<T, vectors, 2>, sum_tile<T, vectors, 4>,
                                 sum_tile<T, vectors, tile_columns>};

/// Starts to fetch the part of the gradient that a tile will be written to.
template <typename T>
HWY_INLINE void prefetch_gradient(const LayerProduct<T>& product, const TilePlace& place) {
    if (product.gradient == nullptr || product.depth <= 32) return;
    for (Size j = place.column; j < place.column + place.columns; ++j) {
        for (Size i = place.row; i < std::min(product.rows, place.row + place.height); i += 8)
            hwy::Prefetch(product.gradient + j * product.rows + i);
    }
}

/// Computes the rows from `first_row` on.
template <typename T>
HWY_FLATTEN void multiply_tiles(const LayerProduct<T>& product, Size first_row) {
    static constexpr std::array routines = {tiles_of<T, 1>, tiles_of<T, 2>,
                                            tiles_of<T, std::min<Size>(3, tile_vectors)>, tiles_of<T, tile_vectors>};
    HWY_ALIGN T tile[tile_rows<T> * tile_columns];
    for (TilePlace place{first_row}; place.row < product.rows; place.row += tile_rows<T>) {
        place.height = panel_height<T>(product.rows, place.row);
        const T* a = product.a + (product.packed ? place.row * product.depth : place.row);
        const Size a_step = product.packed ? place.height : column_step<T>(product.rows);
        for (place.column = 0; place.column < product.columns; place.column += place.columns) {
            const Size left = product.columns - place.column;
            const Size kind = left >= tile_columns ? 3 : std::min<Size>(2, left / 2);
            place.columns = kind == 3 ? tile_columns : Size{1} << kind;
            prefetch_gradient(product, place);
            routines[place.height / lanes_of<T> - 1][kind](a, a_step, product.b + place.column * product.b_column_step,
                                                           product.b_term_step, product.b_column_step, product.depth,
                                                           tile);
            // For a constant height the compiler unrolls the loops, which speeds up small networks.
            if (place.height == tile_rows<T>) {
                finish_tile(product, tile, {place.row, tile_rows<T>, place.column, place.columns});
            } else {
                finish_tile(product, tile, place);
            }
        }
    }
}

// Where b is sparse, one column of a strip of the result is summed at a time. Each multiply-add then needs a load of
// its own, so the terms are taken 64 at a time, and their part of a stays in the first-level cache.
constexpr Size strip_vectors = 8;
template <typename T>
constexpr Size strip_rows = strip_vectors * lanes_of<T>;

/// Bit k is set if entry k is not zero, for at most 64 entries. It reads whole vectors.
template <typename T>
HWY_INLINE std::uint64_t nonzero_bits(const T* entries, Size count) {
    const Full<T> tag;
    count = std::min(count, block);
    std::uint64_t zeros = 0;
    for (Size k = 0; k < count; k += lanes_of<T>)
        zeros |= bits_of(tag, hn::Eq(hn::Load(tag, entries + k), hn::Zero(tag))) << k;
    return ~zeros & (UINT64_MAX >> (block - count));
}

/// Marks the entries of b that are not zero. Word w·columns + j covers 64 terms of column j, from term 64·w on.
template <typename T>
std::vector<std::uint64_t> nonzero_terms(const LayerProduct<T>& product) {
    const Size columns = product.columns;
    std::vector<std::uint64_t> words((product.depth + block - 1) / block * columns);
    for (Size first = 0; first < product.depth; first += block) {
        const T* b = product.b + first * product.b_term_step;
        std::uint64_t* out = &words[first / block * columns];
        for (Size j = 0; j < columns && product.b_term_step == 1; ++j)
            out[j] = nonzero_bits(b + j * product.b_column_step, product.depth - first);
        for (Size j = 0; j < columns && product.b_term_step != 1; j += block) {
            std::uint64_t square[block] = {};
            for (Size k = 0; k < std::min(block, product.depth - first); ++k)
                square[k] = nonzero_bits(b + k * product.b_term_step + j, columns - j);
            transpose_bits(square);
            std::copy_n(square, std::min(block, columns - j), out + j);
        }
    }
    return words;
}

template <typename T>
HWY_FLATTEN void multiply_strip(const LayerProduct<T>& product, const std::uint64_t* words, Size row, T* partial) {
    const Full<T> tag;
    const Size a_step = product.packed ? tile_rows<T> : column_step<T>(product.rows);
    const Size panel_step = product.packed ? tile_rows<T> * product.depth : tile_rows<T>;
    const Size term_step = product.b_term_step;
    HWY_ALIGN T terms[block][strip_rows<T>];
    for (Size first = 0; first < product.depth; first += block) {
        for (Size k = 0; k < std::min(block, product.depth - first); ++k) {
            const T* const a = product.a + row / tile_rows<T> * panel_step + (first + k) * a_step;
#pragma GCC unroll 8
            for (Size v = 0; v < strip_vectors; ++v) {
                hn::Store(hn::Load(tag, a + v / tile_vectors * panel_step + v % tile_vectors * lanes_of<T>), tag,
                          terms[k] + v * lanes_of<T>);
            }
        }
        const bool last = first + block >= product.depth;
        for (Size j = 0; j < product.columns; ++j) {
            const TilePlace place{row, strip_rows<T>, j, 1};
            if (last) prefetch_gradient(product, place);
            const T* const b = product.b + j * product.b_column_step + first * term_step;
            T* const kept = partial + j * strip_rows<T>;
            hn::Vec<Full<T>> sums[strip_vectors];
#pragma GCC unroll 8
            for (Size v = 0; v < strip_vectors; ++v)
                sums[v] = first == 0 ? hn::Zero(tag) : hn::Load(tag, kept + v * lanes_of<T>);
            for (std::uint64_t left = *words++; left != 0; left &= left - 1) {
                const Size k = std::countr_zero(left);
                const auto factor = hn::Set(tag, b[k * term_step]);
#pragma GCC unroll 8
                for (Size v = 0; v < strip_vectors; ++v)
                    sums[v] = hn::MulAdd(hn::Load(tag, terms[k] + v * lanes_of<T>), factor, sums[v]);
            }
#pragma GCC unroll 8
            for (Size v = 0; v < strip_vectors; ++v) hn::Store(sums[v], tag, kept + v * lanes_of<T>);
            if (last) finish_tile(product, kept, place);
        }
    }
}

/// Computes the first rows by skipping the zeros of b, and returns how many. It computes none if that would be slower.
template <typename T>
Size multiply_sparse(const LayerProduct<T>& product) {
    if (!product.many_zeros || product.rows < strip_rows<T> || product.depth < 48 || product.columns < 16) return 0;
    const std::vector<std::uint64_t> words = nonzero_terms(product);
    Size terms = 0;
    for (const std::uint64_t word : words) terms += std::popcount(word);
    if (3 * terms > 2 * product.depth * product.columns) return 0;
    thread_local Aligned<T> partial;
    partial.resize(std::max(std::ssize(partial), product.columns * strip_rows<T>));
    Size row = 0;
    for (; row + strip_rows<T> <= product.rows; row += strip_rows<T>)
        multiply_strip(product, words.data(), row, partial.data());
    return row;
}

template <typename T>
void take_column_dots(const T* weights, const T* a, Size rows, Size columns, double* out) {
    const Full<T> tag;
    for (Size j = 0; j < columns; ++j, a += column_step<T>(rows)) {
        auto sums = hn::Zero(tag);
        for (Size i = 0; i < rows; i += lanes_of<T>)
            sums = hn::MulAdd(hn::Load(tag, weights + i), hn::Load(tag, a + i), sums);
        out[j] = hn::GetLane(hn::SumOfLanes(tag, sums));
    }
}

void multiply_doubles(const LayerProduct<double>& product) {
    multiply_tiles(product, multiply_sparse(product));
}

void multiply_singles(const LayerProduct<float>& product) {
    multiply_tiles(product, multiply_sparse(product));
}

void double_dots(const double* weights, const double* a, Size rows, Size columns, double* out) {
    take_column_dots(weights, a, rows, columns, out);
}

void single_dots(const float* weights, const float* a, Size rows, Size columns, double* out) {
    take_column_dots(weights, a, rows, columns, out);
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(multiply_doubles);
HWY_EXPORT(multiply_singles);
HWY_EXPORT(double_dots);
HWY_EXPORT(single_dots);

void multiply_layer(const LayerProduct<double>& product) {
    HWY_DYNAMIC_DISPATCH(multiply_doubles)(product);
}

void multiply_layer(const LayerProduct<float>& product) {
    HWY_DYNAMIC_DISPATCH(multiply_singles)(product);
}

void column_dots(const double* weights, const double* a, Size rows, Size columns, double* out) {
    HWY_DYNAMIC_DISPATCH(double_dots)(weights, a, rows, columns, out);
}

void column_dots(const float* weights, const float* a, Size rows, Size columns, double* out) {
    HWY_DYNAMIC_DISPATCH(single_dots)(weights, a, rows, columns, out);
}

}  // namespace descent::simd
#endif
