// Code that the SIMD routines share. It is compiled once for each instruction set, which is why its include guard
// toggles, as Highway requires.
#if defined(DESCENT_SIMD_SHARED_CODE) == defined(HWY_TARGET_TOGGLE)
#ifdef DESCENT_SIMD_SHARED_CODE
#undef DESCENT_SIMD_SHARED_CODE
#else
#define DESCENT_SIMD_SHARED_CODE
#endif

#include <hwy/highway.h>

#include <cstring>

#include "core/math/simd/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Full = hn::CappedTag<T, 64 / sizeof(T)>;
using Doubles = Full<double>;
constexpr Size double_lanes = hn::MaxLanes(Doubles{});

/// Eight independent chains keep both multiply-add units busy.
constexpr Size chains = 8;

/// Sets sums[c] = Σ_k scalars[k]·table[k·64 + c·lanes …]. It is the inner loop of relu_sums and index_pass.
template <typename Tag, typename T, Size count>
HWY_INLINE void combine_rows(Tag tag, const T* scalars, Size d, const T* table, hn::Vec<Tag> (&sums)[count]) {
    constexpr Size lanes = hn::MaxLanes(Tag{});
    const auto first = hn::Set(tag, scalars[0]);
#pragma GCC unroll 8
    for (Size c = 0; c < count; ++c) sums[c] = hn::Mul(first, hn::LoadU(tag, table + c * lanes));
    for (Size k = 1; k < d; ++k) {
        const auto scalar = hn::Set(tag, scalars[k]);
#pragma GCC unroll 8
        for (Size c = 0; c < count; ++c) {
            sums[c] = hn::MulAdd(scalar, hn::LoadU(tag, table + k * block + c * lanes), sums[c]);
        }
    }
}

/// Returns the mask with one bit for each lane.
template <typename Tag, typename Mask>
HWY_INLINE std::uint64_t bits_of(Tag tag, Mask mask) {
    constexpr Size lanes = hn::MaxLanes(Tag{});
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(tag, mask, bytes);
    hwy::UnsignedFromSize<(lanes + 7) / 8> bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);  // Highway is little-endian throughout.
    return bits;
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
