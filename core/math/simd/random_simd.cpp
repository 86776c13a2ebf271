// Random bits for many counters at once.
#include <cstdint>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/random_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

// Each 32-bit word is held in the low half of a 64-bit lane. The high half collects garbage, which is masked off at the
// end.
void philox_for_target(std::uint64_t key, std::uint32_t run, std::uint32_t purpose, Size count, std::uint64_t* first,
                       std::uint64_t* second) {
    const hn::CappedTag<std::uint64_t, 8> tag;
    using Words = hn::Vec<decltype(tag)>;
    const auto times = [&](Words words, std::uint32_t factor) HWY_ATTR {
#if HWY_TARGET == HWY_SCALAR
        return hn::Set(tag, std::uint64_t{static_cast<std::uint32_t>(hn::GetLane(words))} * factor);
#else
        const hn::Repartition<std::uint32_t, decltype(tag)> halves;
        return hn::MulEven(hn::BitCast(halves, words), hn::Set(halves, factor));
#endif
    };
    const auto joined = [&](Words high, Words low) HWY_ATTR {
        return hn::Or(hn::ShiftLeft<32>(high), hn::And(low, hn::Set(tag, UINT32_MAX)));
    };
    for (Size at = 0; at < count; at += static_cast<Size>(hn::Lanes(tag))) {
        Words x[4] = {hn::LoadU(tag, first + at), hn::LoadU(tag, second + at), hn::Set(tag, run),
                      hn::Set(tag, purpose)};
#pragma GCC unroll 10
        for (std::uint64_t round = 0; round < 10; ++round) {
            const Words one = times(x[0], philox_multipliers[0]);
            const Words other = times(x[2], philox_multipliers[1]);
            x[0] = hn::Xor(hn::ShiftRight<32>(other), hn::Xor(x[1], hn::Set(tag, key + round * philox_key_steps[0])));
            x[2] = hn::Xor(hn::ShiftRight<32>(one),
                           hn::Xor(x[3], hn::Set(tag, (key >> 32U) + round * philox_key_steps[1])));
            x[1] = other;
            x[3] = one;
        }
        hn::StoreU(joined(x[0], x[1]), tag, first + at);
        hn::StoreU(joined(x[2], x[3]), tag, second + at);
    }
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(philox_for_target);

void philox(std::uint64_t key, std::uint32_t run, std::uint32_t purpose, Size count, std::uint64_t* first,
            std::uint64_t* second) {
    HWY_DYNAMIC_DISPATCH(philox_for_target)(key, run, purpose, count, first, second);
}

}  // namespace descent::simd
#endif
