// The running averages below get a tiny constant in each step. Without it, those of a neuron that is never active would
// become subnormal, which is slow.
#include "core/math/simd/update_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/update_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

/// direction(tag, gradient, first) returns the direction for the vector of weights from `first` on.
template <typename Direction>
HWY_INLINE void move_weights(const WeightStep step, const Direction& direction) {
    const auto move = [&](auto tag, Size k) HWY_ATTR {
        const auto shrunk = hn::Mul(hn::Set(tag, step.kept), hn::LoadU(tag, step.weights + k));
        const auto along = direction(tag, hn::LoadU(tag, step.gradient + k), k);
        hn::StoreU(hn::NegMulAdd(hn::Set(tag, step.length), along, shrunk), tag, step.weights + k);
    };
    Size k = 0;
    for (; k + double_lanes <= step.count; k += double_lanes) move(Doubles{}, k);
    for (; k < step.count; ++k) move(hn::CappedTag<double, 1>{}, k);
}

HWY_FLATTEN void plain_step_for_target(const WeightStep& step) {
    move_weights(step, [](auto /*tag*/, auto gradient, Size /*first*/) HWY_ATTR { return gradient; });
}

HWY_FLATTEN void momentum_step_for_target(const WeightStep& step, double momentum, double* velocity) {
    move_weights(step, [=](auto tag, auto gradient, Size first) HWY_ATTR {
        const auto next = hn::Add(hn::MulAdd(hn::Set(tag, momentum), hn::LoadU(tag, velocity + first), gradient),
                                  hn::Set(tag, 1e-200));
        hn::StoreU(next, tag, velocity + first);
        return next;
    });
}

HWY_FLATTEN void moments_step_for_target(const WeightStep& step, const Moments& given) {
    move_weights(step, [moments = given](auto tag, auto gradient, Size first) HWY_ATTR {
        const auto averaged = [&](double* average, double beta, auto value, double tiny) HWY_ATTR {
            const auto next = hn::MulAdd(hn::Set(tag, beta), hn::LoadU(tag, average + first),
                                         hn::MulAdd(hn::Set(tag, 1 - beta), value, hn::Set(tag, tiny)));
            hn::StoreU(next, tag, average + first);
            return next;
        };
        const auto mean = averaged(moments.mean, moments.beta_1, gradient, 1e-100);
        const auto square = averaged(moments.square, moments.beta_2, hn::Mul(gradient, gradient), 1e-200);
        const auto size = hn::Sqrt(hn::Mul(hn::Set(tag, moments.square_gain), square));
        return hn::Div(hn::Mul(hn::Set(tag, moments.mean_gain), mean), hn::Add(size, hn::Set(tag, moments.epsilon)));
    });
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(plain_step_for_target);
HWY_EXPORT(momentum_step_for_target);
HWY_EXPORT(moments_step_for_target);

void plain_step(const WeightStep& step) {
    HWY_DYNAMIC_DISPATCH(plain_step_for_target)(step);
}

void momentum_step(const WeightStep& step, double momentum, double* velocity) {
    HWY_DYNAMIC_DISPATCH(momentum_step_for_target)(step, momentum, velocity);
}

void moments_step(const WeightStep& step, const Moments& moments) {
    HWY_DYNAMIC_DISPATCH(moments_step_for_target)(step, moments);
}

}  // namespace descent::simd
#endif
