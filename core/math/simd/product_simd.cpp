// A matrix product that sums in a fixed order. Reusing work along a sweep, and splitting it between cores, rely on
// that.
#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <new>
#include <numeric>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/product_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

// A browser has fewer free registers. It also reads b faster if the strides are constants, so there b is always packed.
constexpr bool in_browser = HWY_TARGET == HWY_WASM;
// A patch of the result is summed in registers: 24 of AVX-512's 32, and otherwise 12 of 16, or 9 in a browser.
constexpr Size patch_vectors = double_lanes == 8 ? 4 : in_browser ? 3 : 2;
constexpr Size patch_columns = in_browser ? 3 : 6;
constexpr int terms_at_once = in_browser ? 1 : 2;
constexpr Size patch_rows = patch_vectors * double_lanes;
// A slice of this many rows of a stays in the second-level cache, while the columns of b pass by.
constexpr Size band_rows = double_lanes == 8 ? 192 : 96;
constexpr Size band_columns = 768;

template <Size count>
HWY_INLINE void copy_run(const double* from, double* HWY_RESTRICT to) {
    const hn::CappedTag<double, std::gcd(count, double_lanes)> tag;
#pragma GCC unroll 8
    for (Size i = 0; i < count; i += hn::MaxLanes(tag)) hn::StoreU(hn::LoadU(tag, from + i), tag, to + i);
}

/// Copies `count` rows into panels of `height`, each stored column by column, and fills the last with zeros.
template <Size height>
void pack_panels(const Strided& from, Size count, Size depth, double* HWY_RESTRICT out) {
    const Size whole = count / height * height;
    const Size runs = from.row_step == 1 ? whole : 0;
    for (Size start = 0; start < depth; start += 8) {
        for (Size first = 0; first < runs; first += height) {
            for (Size k = start; k < std::min(depth, start + 8); ++k)
                copy_run<height>(from.data + first + k * from.column_step, out + first * depth + k * height);
        }
    }
    if (whole < count) std::fill_n(out + whole * depth, height * depth, 0);
    for (Size first = runs; first < count; first += height) {
        const Size rows = std::min(height, count - first);
        // Eight terms at a time, so that a cache line of the source is read once.
        for (Size start = 0; start < depth; start += 8) {
            const Size terms = std::min<Size>(8, depth - start);
            for (Size i = 0; i < rows; ++i) {
                const double* row = from.data + (first + i) * from.row_step + start * from.column_step;
                double* place = out + first * depth + start * height + i;
#pragma GCC unroll 8
                for (Size k = 0; k < terms; ++k) place[k * height] = row[k * from.column_step];
            }
        }
    }
}

/// The layout of a slice of b. Within a patch, entry (k, j) is at k·k_step + j·j_step. Patches are `patch_step` apart.
struct Columns {
    const double* data;
    Size k_step;
    Size j_step;
    Size patch_step;
};

/// The block of the result that one patch is written to. In column j, only the rows from j − diagonal on are written.
struct Patch {
    double* c;
    Size step;
    Size rows;
    Size diagonal;
    double sign;
    Update update;
};

template <Size columns>
void multiply_patch(const double* a, Size a_step, const Columns& of_b, Size depth, const Patch& patch) {
    const Doubles tag;
    const auto [c, step, rows, diagonal, sign, update] = patch;
    HWY_ALIGN double spilled[columns * patch_rows];
    if (update == Update::resume) std::fill_n(spilled, columns * patch_rows, 0);
    for (Size j = 0; j < columns; ++j) {
        if (update == Update::resume) {
            for (Size i = std::max<Size>(0, j - diagonal); i < rows; ++i) spilled[j * patch_rows + i] = c[j * step + i];
        }
        for (Size i = 0; i < rows && depth > 32; i += 8) hwy::Prefetch(c + j * step + i);
    }
    hn::Vec<Doubles> sums[columns * patch_vectors];
#pragma GCC unroll 24
    for (Size s = 0; s < columns * patch_vectors; ++s)
        sums[s] = update == Update::resume ? hn::Load(tag, spilled + s * double_lanes) : hn::Zero(tag);
    const double* b = of_b.data;
    const Size k_step = in_browser ? patch_columns : of_b.k_step;
    const Size j_step = in_browser ? 1 : of_b.j_step;
#pragma GCC unroll terms_at_once
    for (Size k = 0; k < depth; ++k, a += a_step, b += k_step) {
#pragma GCC unroll 24
        for (Size s = 0; s < columns * patch_vectors; ++s) {
            sums[s] = hn::MulAdd(hn::LoadU(tag, a + s % patch_vectors * double_lanes),
                                 hn::Set(tag, b[s / patch_vectors * j_step]), sums[s]);
        }
    }
    const bool adds = update == Update::add;
    if (rows == patch_rows && diagonal >= columns - 1) {
#pragma GCC unroll 24
        for (Size s = 0; s < columns * patch_vectors; ++s) {
            double* place = c + s / patch_vectors * step + s % patch_vectors * double_lanes;
            hn::StoreU(hn::MulAdd(hn::Set(tag, sign), sums[s], adds ? hn::LoadU(tag, place) : hn::Zero(tag)), tag,
                       place);
        }
        return;
    }
#pragma GCC unroll 24
    for (Size s = 0; s < columns * patch_vectors; ++s) hn::Store(sums[s], tag, spilled + s * double_lanes);
    for (Size j = 0; j < columns; ++j) {
        double* place = c + j * step;
        Size i = std::max<Size>(0, j - diagonal);
        for (; i + double_lanes <= rows; i += double_lanes) {
            const auto before = adds ? hn::LoadU(tag, place + i) : hn::Zero(tag);
            hn::StoreU(hn::MulAdd(hn::Set(tag, sign), hn::LoadU(tag, spilled + j * patch_rows + i), before), tag,
                       place + i);
        }
        for (; i < rows; ++i) place[i] = (adds ? place[i] : 0) + sign * spilled[j * patch_rows + i];
    }
}

/// A block of the result, with the `depth` terms of its sums from term k on.
struct Band {
    Size row;
    Size column;
    Size columns;
    Size k;
    Size depth;
};

void multiply_band(const Product& product, const Band& band, Columns b, double* packed) {
    static constexpr std::array patches = {multiply_patch<1>, multiply_patch<2>, multiply_patch<3>,
                                           multiply_patch<4>, multiply_patch<5>, multiply_patch<6>};
    const Size rows = std::min(band_rows, product.rows - band.row);
    const Size diagonal = band.row + product.diagonal - band.column;
    const Size columns = std::min(band.columns, rows + diagonal);
    if (columns <= 0) return;
    Strided a = product.a;
    a.data += band.row * a.row_step + band.k * a.column_step;
    // With only a few columns, packing a copy of a would cost more than it saves.
    const bool direct = a.row_step == 1 && columns <= 2 * patch_columns;
    const Size in_place = direct ? rows / patch_rows * patch_rows : 0;
    pack_panels<patch_rows>({a.data + in_place, a.row_step, a.column_step}, rows - in_place, band.depth, packed);
    for (Size j = 0; j < columns; j += patch_columns) {
        const auto multiply = patches[std::min(patch_columns, columns - j) - 1];
        const Columns own{b.data + j / patch_columns * b.patch_step, b.k_step, b.j_step, 0};
        for (Size i = 0; i < rows; i += patch_rows) {
            const Patch patch{product.c + band.row + i + (band.column + j) * product.c_step,
                              product.c_step,
                              std::min(patch_rows, rows - i),
                              diagonal + i - j,
                              product.sign,
                              band.k == 0 ? product.update : Update::add};
            if (patch.rows + patch.diagonal <= 0) continue;
            if (i >= in_place) {
                multiply(packed + (i - in_place) * band.depth, patch_rows, own, band.depth, patch);
            } else {
                multiply(a.data + i, a.column_step, own, band.depth, patch);
            }
        }
    }
}

/// Returns the band's part of b, copied to `packed` if its layout would be slow to read.
Columns columns_for(const Strided& b, const Band& band, double* HWY_RESTRICT packed) {
    const double* first = b.data + band.column * b.column_step + band.k * b.row_step;
    if (in_browser || b.row_step != 1) {
        pack_panels<patch_columns>({first, b.column_step, b.row_step}, band.columns, band.depth, packed);
        return {packed, patch_columns, 1, patch_columns * band.depth};
    }
    return {first, 1, b.column_step, patch_columns * b.column_step};
}

void multiply_for_target(const Product& product) {
    constexpr Size deepest = slice + short_rest;
    thread_local hwy::AlignedFreeUniquePtr<double[]> scratch;
    if (!scratch) scratch = hwy::AllocateAligned<double>((band_rows + band_columns) * deepest);
    if (!scratch) throw std::bad_alloc{};
    for (Band band{}; band.column < product.columns; band.column += band_columns) {
        band.columns = std::min(band_columns, product.columns - band.column);
        for (band.k = 0; band.k < product.depth; band.k += band.depth) {
            band.depth = product.depth - band.k <= deepest ? product.depth - band.k : slice;
            const Columns b = columns_for(product.b, band, scratch.get() + band_rows * deepest);
            for (band.row = 0; band.row < product.rows; band.row += band_rows)
                multiply_band(product, band, b, scratch.get());
        }
    }
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(multiply_for_target);

void multiply(const Product& product) {
    HWY_DYNAMIC_DISPATCH(multiply_for_target)(product);
}

}  // namespace descent::simd
#endif
