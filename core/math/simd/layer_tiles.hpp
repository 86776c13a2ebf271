// The tiles in which a layer's product is summed, and the layout of a packed matrix. The include guard toggles, as in
// shared_code.hpp.
#if defined(DESCENT_SIMD_LAYER_TILES) == defined(HWY_TARGET_TOGGLE)
#ifdef DESCENT_SIMD_LAYER_TILES
#undef DESCENT_SIMD_LAYER_TILES
#else
#define DESCENT_SIMD_LAYER_TILES
#endif

#include <algorithm>

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

template <typename T>
constexpr Size lanes_of = hn::MaxLanes(Full<T>{});

// A tile of the result is summed in registers: 24 of AVX-512's 32, and otherwise 12 of 16, or 8 in a browser.
constexpr Size tile_vectors = double_lanes == 8 || HWY_TARGET == HWY_WASM ? 4 : 2;
constexpr Size tile_columns = HWY_TARGET == HWY_WASM ? 2 : 6;
template <typename T>
constexpr Size tile_rows = tile_vectors * lanes_of<T>;

/// A packed matrix is a row of panels. Each has the rows of one tile, and is stored column by column. This is the
/// height of the panel that starts at `row`.
template <typename T>
HWY_INLINE Size panel_height(Size rows, Size row) {
    return std::min(tile_rows<T>, (rows - row + lanes_of<T> - 1) / lanes_of<T> * lanes_of<T>);
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
