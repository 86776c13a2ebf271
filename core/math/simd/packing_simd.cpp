// Copies a layer's weights into the layout and the precision that multiply_layer reads.
#include <algorithm>
#include <cmath>

#include "core/math/simd/layer_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/packing_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/layer_tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

HWY_INLINE void store_packed(hn::Vec<Doubles> values, double* to) {
    hn::StoreU(values, Doubles{}, to);
}

HWY_INLINE void store_packed(hn::Vec<Doubles> values, float* to) {
    const hn::Rebind<float, Doubles> singles;
    const auto kept = hn::IfThenZeroElse(hn::Lt(hn::Abs(values), hn::Set(Doubles{}, negligible)), values);
    hn::StoreU(hn::DemoteTo(singles, kept), singles, to);
}

HWY_INLINE void transpose([[maybe_unused]] hn::Vec<Doubles> (&square)[double_lanes]) {
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 3
    for (Size done = 1; done < double_lanes; done *= 2) {
        hn::Vec<Doubles> next[double_lanes];
#pragma GCC unroll 4
        for (Size k = 0; k < double_lanes / 2; ++k) {
            next[k] = hn::ConcatEven(Doubles{}, square[2 * k + 1], square[2 * k]);
            next[k + double_lanes / 2] = hn::ConcatOdd(Doubles{}, square[2 * k + 1], square[2 * k]);
        }
#pragma GCC unroll 8
        for (Size k = 0; k < double_lanes; ++k) square[k] = next[k];
    }
#endif
}

template <typename T>
void pack_matrix(const Packing<T>& packing) {
    const Doubles tag;
    const auto [from, rows, columns, factor, to] = packing;
    const auto factors = hn::Set(tag, factor);
    // The part that whole vectors cover.
    const Size whole_rows = rows / double_lanes * double_lanes;
    const Size whole_columns = from.row_step == 1 ? columns : columns / double_lanes * double_lanes;
    for (Size row = 0; row < rows; row += tile_rows<T>) {
        const Size height = panel_height<T>(rows, row);
        const Size whole = std::min(height, whole_rows - row);
        const double* source = from.data + row * from.row_step;
        T* panel = to + row * columns;
        if (from.row_step == 1) {
            for (Size k = 0; k < columns; ++k) {
                for (Size i = 0; i < whole; i += double_lanes)
                    store_packed(hn::Mul(factors, hn::LoadU(tag, source + k * from.column_step + i)),
                                 panel + k * height + i);
            }
        } else {
            for (Size i = 0; i < whole; i += double_lanes) {
                for (Size k = 0; k < whole_columns; k += double_lanes) {
                    hn::Vec<Doubles> square[double_lanes];
#pragma GCC unroll 8
                    for (Size m = 0; m < double_lanes; ++m)
                        square[m] = hn::LoadU(tag, source + (i + m) * from.row_step + k);
                    transpose(square);
#pragma GCC unroll 8
                    for (Size m = 0; m < double_lanes; ++m)
                        store_packed(hn::Mul(factors, square[m]), panel + (k + m) * height + i);
                }
            }
        }
        const Size end = std::min(height, rows - row);
        for (Size k = whole < end ? 0 : whole_columns; k < columns; ++k) {
            for (Size i = k < whole_columns ? whole : 0; i < end; ++i) {
                const double value = factor * source[i * from.row_step + k * from.column_step];
                panel[k * height + i] = sizeof(T) == 4 && std::abs(value) < negligible ? 0 : static_cast<T>(value);
            }
        }
    }
}

void pack_doubles(const Packing<double>& packing) {
    pack_matrix(packing);
}

void pack_singles(const Packing<float>& packing) {
    pack_matrix(packing);
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(pack_doubles);
HWY_EXPORT(pack_singles);

void pack(const Packing<double>& packing) {
    HWY_DYNAMIC_DISPATCH(pack_doubles)(packing);
}

void pack(const Packing<float>& packing) {
    HWY_DYNAMIC_DISPATCH(pack_singles)(packing);
}

}  // namespace descent::simd
#endif
