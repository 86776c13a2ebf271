// Stochastic gradient steps of a two-layer network, on one sample each, that stay within the first-level cache.
#include <hwy/cache_control.h>

#include <algorithm>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/sample_steps_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

/// Adds slopes·xᵀ to the neurons' weights. In the same pass over the weights, sets `values` to the neurons' inputs for
/// the next sample.
template <bool decays, typename T>
HWY_INLINE void move_and_project(const SampleDescent<T>& descent, const T* HWY_RESTRICT x, const T* HWY_RESTRICT next) {
    const Full<T> tag;
    constexpr Size lanes = hn::MaxLanes(Full<T>{});
    constexpr Size vectors = std::min<Size>(4, neuron_lanes / lanes);
    const auto kept = hn::Set(tag, static_cast<T>(descent.rule.kept));
    const Size d = descent.d;
    for (Size first = 0; first < descent.width; first += vectors * lanes) {
        hn::Vec<Full<T>> pushes[vectors];
        hn::Vec<Full<T>> inputs[vectors];
#pragma GCC unroll 4
        for (Size v = 0; v < vectors; ++v) {
            pushes[v] = hn::LoadU(tag, descent.slopes + first + v * lanes);
            inputs[v] = hn::Zero(tag);
        }
        T* HWY_RESTRICT weights = descent.neurons + first / neuron_lanes * neuron_lanes * d + first % neuron_lanes;
        for (Size k = 0; k < d; ++k, weights += neuron_lanes) {
            const auto along = hn::Set(tag, x[k]);
            const auto onto = hn::Set(tag, next[k]);
#pragma GCC unroll 4
            for (Size v = 0; v < vectors; ++v) {
                auto weight = hn::LoadU(tag, weights + v * lanes);
                weight = hn::MulAdd(pushes[v], along, decays ? hn::Mul(kept, weight) : weight);
                hn::StoreU(weight, tag, weights + v * lanes);
                inputs[v] = hn::MulAdd(weight, onto, inputs[v]);
            }
        }
#pragma GCC unroll 4
        for (Size v = 0; v < vectors; ++v) hn::StoreU(inputs[v], tag, descent.values + first + v * lanes);
    }
}

template <typename T>
Size take_sample_steps(const SampleDescent<T>& descent, const Size* rows, Size count, double& squares) {
    const Full<T> tag;
    constexpr Size lanes = hn::MaxLanes(Full<T>{});
    const auto [scale, rate, kept, most_square] = descent.rule;
    const bool rectifier = !descent.activate;
    const Size d = descent.d;
    const Size width = descent.width;
    const auto given = [&](Size step) { return descent.x + rows[std::min(step, count - 1)] * d; };
    const auto sample = [&](Size step) { return descent.samples + step % 2 * d; };
    const auto fetch = [&](Size step) HWY_ATTR {
        const double* HWY_RESTRICT from = given(step);
        T* HWY_RESTRICT to = sample(step);
        for (Size k = 0; k < d; ++k) to[k] = static_cast<T>(from[k]);
        for (Size k = 0; k < d; k += 8) hwy::Prefetch(given(step + 3) + k);
    };
    const auto value_at = [&](Size j) HWY_ATTR {
        const auto value = hn::LoadU(tag, descent.values + j);
        return rectifier ? hn::Max(value, hn::Zero(tag)) : value;
    };
    std::fill_n(descent.slopes, width, 0);
    fetch(0);
    move_and_project<false>(descent, sample(0), sample(0));
    for (Size step = 0; step < count; ++step) {
        fetch(step + 1);
        if (!rectifier) descent.activate();
        auto sum = hn::Zero(tag);
        for (Size j = 0; j < width; j += lanes) sum = hn::MulAdd(hn::LoadU(tag, descent.top + j), value_at(j), sum);
        const double residual = scale * hn::GetLane(hn::SumOfLanes(tag, sum)) - descent.y[rows[step]];
        if (step > 0 && !(residual * residual <= most_square)) return step;
        squares += residual * residual;
        const auto push = hn::Set(tag, static_cast<T>(-rate * residual));
        for (Size j = 0; j < width; j += lanes) {
            const auto weight = hn::LoadU(tag, descent.top + j);
            const auto value = value_at(j);
            const auto pull = rectifier ? hn::IfThenElseZero(hn::Gt(value, hn::Zero(tag)), weight)
                                        : hn::Mul(hn::LoadU(tag, descent.slopes + j), weight);
            hn::StoreU(hn::Mul(push, pull), tag, descent.slopes + j);
            hn::StoreU(hn::MulAdd(push, value, hn::Mul(hn::Set(tag, static_cast<T>(kept)), weight)), tag,
                       descent.top + j);
        }
        kept == 1 ? move_and_project<false>(descent, sample(step), sample(step + 1))
                  : move_and_project<true>(descent, sample(step), sample(step + 1));
    }
    return count;
}

Size double_steps_for_target(const SampleDescent<double>& descent, const Size* rows, Size count, double& squares) {
    return take_sample_steps(descent, rows, count, squares);
}

Size single_steps_for_target(const SampleDescent<float>& descent, const Size* rows, Size count, double& squares) {
    return take_sample_steps(descent, rows, count, squares);
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(double_steps_for_target);
HWY_EXPORT(single_steps_for_target);

Size sample_steps(const SampleDescent<double>& descent, const Size* rows, Size count, double& squares) {
    return HWY_DYNAMIC_DISPATCH(double_steps_for_target)(descent, rows, count, squares);
}

Size sample_steps(const SampleDescent<float>& descent, const Size* rows, Size count, double& squares) {
    return HWY_DYNAMIC_DISPATCH(single_steps_for_target)(descent, rows, count, squares);
}

}  // namespace descent::simd
#endif
