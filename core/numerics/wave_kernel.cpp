// The cosine of many numbers at once.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/numerics/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numerics/wave_kernel.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/numerics/kernel_parts.hpp"
// After highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace descent::kernels::HWY_NAMESPACE {

void waves_for_target(double* values, Size count, double frequency, double phase, double height) {
    constexpr double widest_accurate = 30000;
    const Doubles tag;
    std::array<double, double_lanes> lanes{};
    for (Size first = 0; first < count; first += double_lanes) {
        const Size size = std::min(double_lanes, count - first);
        double* const place = size == double_lanes ? values + first : lanes.data();
        if (size < double_lanes) std::copy_n(values + first, size, place);
        const auto angle = hn::MulAdd(hn::LoadU(tag, place), hn::Set(tag, frequency), hn::Set(tag, phase));
        if (hn::AllTrue(tag, hn::Lt(hn::Abs(angle), hn::Set(tag, widest_accurate)))) {
            hn::StoreU(hn::Mul(hn::Set(tag, height), hn::Cos(tag, angle)), tag, place);
        } else {
            for (Size k = 0; k < size; ++k) place[k] = height * std::cos(place[k] * frequency + phase);
        }
        if (size < double_lanes) std::copy_n(place, size, values + first);
    }
}

}  // namespace descent::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::kernels {

HWY_EXPORT(waves_for_target);

void waves(double* values, Size count, double frequency, double phase, double height) {
    HWY_DYNAMIC_DISPATCH(waves_for_target)(values, count, frequency, phase, height);
}

}  // namespace descent::kernels
#endif
