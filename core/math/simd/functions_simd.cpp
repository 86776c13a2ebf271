// Elementary functions of many numbers at once.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/functions_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"
// After highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

using Pack = hn::Vec<Doubles>;

/// Loads a vector. If fewer than a whole vector's numbers are left (`size`), the other lanes are zero.
HWY_INLINE Pack load_some(const double* from, Size size) {
    if (size >= double_lanes) return hn::LoadU(Doubles{}, from);
    std::array<double, double_lanes> lanes{};
    std::copy_n(from, size, lanes.data());
    return hn::LoadU(Doubles{}, lanes.data());
}

/// Replaces each vector of values by map(vector, index of its first value). The last vector may be incomplete.
template <typename Map>
HWY_INLINE void map_packs(double* values, Size count, const Map& map) {
    Size first = 0;
    for (; first + double_lanes <= count; first += double_lanes)
        hn::StoreU(map(hn::LoadU(Doubles{}, values + first), first), Doubles{}, values + first);
    if (first == count) return;
    std::array<double, double_lanes> lanes{};
    hn::StoreU(map(load_some(values + first, count - first), first), Doubles{}, lanes.data());
    std::copy_n(lanes.data(), count - first, values + first);
}

/// Returns `found` in the lanes where size < limit, which is where the vector routine is accurate. The other lanes get
/// the scalar function plain(t).
template <typename Plain>
HWY_INLINE Pack with_scalar_fallback(double limit, Pack size, Pack t, Pack found, const Plain& plain) {
    const Doubles tag;
    const auto accurate = hn::Lt(size, hn::Set(tag, limit));
    if (HWY_LIKELY(hn::AllTrue(tag, accurate))) return found;
    std::array<double, double_lanes> lanes{};
    hn::StoreU(t, tag, lanes.data());
    for (double& lane : lanes) lane = plain(lane);
    return hn::IfThenElse(accurate, found, hn::LoadU(tag, lanes.data()));
}

constexpr double widest_angle = 30000;

HWY_INLINE Pack cosine(Pack t) {
    return with_scalar_fallback(widest_angle, hn::Abs(t), t, hn::Cos(Doubles{}, t),
                                [](double one) { return std::cos(one); });
}

HWY_INLINE Pack exponential(Pack t) {
    const Pack bounded = hn::Max(t, hn::Set(Doubles{}, -2000));
    return with_scalar_fallback(700, t, t, hn::Exp(Doubles{}, bounded), [](double one) { return std::exp(one); });
}

// erf is computed from five terms of its Taylor series about the nearest point k/256. From 6 on, erf rounds to 1.
constexpr double erf_spacing = 1.0 / 256;
constexpr Size erf_points = 6 * 256 + 1;
struct ErfTable {
    std::array<double, erf_points> values{};
    std::array<double, erf_points> slopes{};

    ErfTable() {
        for (Size k = 0; k < erf_points; ++k) {
            const double t = static_cast<double>(k) * erf_spacing;
            values[k] = std::erf(t);
            slopes[k] = 2 * std::numbers::inv_sqrtpi * std::exp(-t * t);
        }
    }
};

HWY_INLINE Pack error_function(const ErfTable& table, Pack t) {
    const Doubles tag;
    const auto is = [&](double number) HWY_ATTR { return hn::Set(tag, number); };
    const Pack size = hn::IfThenElse(hn::Lt(hn::Abs(t), is(6)), hn::Abs(t), is(6));
    const Pack place = hn::Round(hn::Mul(size, is(1 / erf_spacing)));
    const hn::Rebind<std::int64_t, Doubles> wholes;
    const auto k = hn::PromoteTo(wholes, hn::DemoteTo(hn::Rebind<std::int32_t, Doubles>{}, place));
    const Pack at = hn::Mul(place, is(erf_spacing));
    const Pack away = hn::Sub(size, at);
    const Pack square = hn::Mul(at, at);
    Pack series = hn::MulAdd(hn::MulSub(square, is(4.0 / 30), is(12.0 / 30)), square, is(3.0 / 30));
    series = hn::MulAdd(series, away, hn::Mul(at, hn::NegMulAdd(square, is(1.0 / 3), is(0.5))));
    series = hn::MulAdd(series, away, hn::MulSub(square, is(2.0 / 3), is(1.0 / 3)));
    series = hn::MulAdd(hn::MulSub(series, away, at), hn::Mul(away, away), away);
    const Pack found =
        hn::MulAdd(hn::GatherIndex(tag, table.slopes.data(), k), series, hn::GatherIndex(tag, table.values.data(), k));
    return hn::IfThenElse(hn::IsNaN(t), t, hn::CopySign(found, t));
}

HWY_FLATTEN void apply_for_target(Function function, double* values, Size count) {
    const Doubles tag;
    const Pack one = hn::Set(tag, 1);
    const auto each = [&](const auto& map) HWY_ATTR {
        map_packs(values, count, [&](Pack t, Size /*place*/) HWY_ATTR { return map(t); });
    };
    switch (function) {
        case Function::rectifier:
            return each([&](Pack t) HWY_ATTR { return hn::IfThenZeroElse(hn::Lt(t, hn::Zero(tag)), t); });
        case Function::step:
            return each([&](Pack t) HWY_ATTR { return hn::IfThenElseZero(hn::Gt(t, hn::Zero(tag)), one); });
        case Function::exp: return each([](Pack t) HWY_ATTR { return exponential(t); });
        case Function::exp_of_negative_root:
            return each([](Pack t) HWY_ATTR { return exponential(hn::Neg(hn::Sqrt(t))); });
        case Function::sin:
            return each([&](Pack t) HWY_ATTR {
                return with_scalar_fallback(widest_angle, hn::Abs(t), t, hn::Sin(tag, t),
                                            [](double u) { return std::sin(u); });
            });
        case Function::cos: return each([](Pack t) HWY_ATTR { return cosine(t); });
        case Function::asin: return each([&](Pack t) HWY_ATTR { return hn::Asin(tag, t); });
        case Function::inverse_root: return each([&](Pack t) HWY_ATTR { return hn::Div(one, hn::Sqrt(t)); });
        case Function::erf: {
            static const ErfTable table;
            return each([](Pack t) HWY_ATTR { return error_function(table, t); });
        }
        case Function::tanh:
            return each([&](Pack t) HWY_ATTR {
                return with_scalar_fallback(1e300, hn::Abs(t), t, hn::Tanh(tag, t),
                                            [](double u) { return std::tanh(u); });
            });
        case Function::tanh_slope:
            return each([&](Pack t) HWY_ATTR {
                const Pack decay = exponential(hn::Mul(hn::Set(tag, -2), hn::Abs(t)));
                return hn::Div(hn::Mul(hn::Set(tag, 4), decay), hn::Mul(hn::Add(one, decay), hn::Add(one, decay)));
            });
    }
}

using Singles = Full<float>;

/// Calls map(values, slopes) with pointers to each vector's worth of entries. The remainder goes through a padded copy.
template <typename Map>
HWY_INLINE void map_singles(float* values, float* slopes, Size count, const Map& map) {
    constexpr Size lanes = hn::MaxLanes(Singles{});
    Size first = 0;
    for (; first + lanes <= count; first += lanes) map(values + first, slopes + first);
    std::array<float, 2 * lanes> rest{};
    std::copy_n(values + first, count - first, rest.data());
    map(rest.data(), rest.data() + lanes);
    std::copy_n(rest.data(), count - first, values + first);
    std::copy_n(rest.data() + lanes, count - first, slopes + first);
}

HWY_FLATTEN void tanh_f32_for_target(float* values, float* slopes, Size count) {
    const Singles tag;
    map_singles(values, slopes, count, [&](float* value, float* slope) HWY_ATTR {
        const auto found = hn::Tanh(tag, hn::LoadU(tag, value));
        hn::StoreU(found, tag, value);
        hn::StoreU(hn::NegMulAdd(found, found, hn::Set(tag, 1)), tag, slope);
    });
}

HWY_FLATTEN void sin_f32_for_target(float* values, float* slopes, Size count) {
    const Singles tag;
    map_singles(values, slopes, count, [&](float* value, float* slope) HWY_ATTR {
        const auto t = hn::LoadU(tag, value);
        const auto near = hn::Lt(hn::Abs(t), hn::Set(tag, 1000));
        hn::StoreU(hn::IfThenElse(near, hn::Sin(tag, t), hn::Set(tag, NAN)), tag, value);
        hn::StoreU(hn::Cos(tag, t), tag, slope);
    });
}

HWY_FLATTEN void waves_for_target(double* values, Size count, double frequency, double phase, double height) {
    const Doubles tag;
    map_packs(values, count, [&](Pack t, Size /*place*/) HWY_ATTR {
        return hn::Mul(hn::Set(tag, height), cosine(hn::MulAdd(t, hn::Set(tag, frequency), hn::Set(tag, phase))));
    });
}

// For unit inputs at the angle θ, E[σ′σ′] = odd + even·(1 − 2θ/π) and E[σσ] = cos θ·E[σ′σ′] + even·(2/π)·sin θ.
HWY_FLATTEN bool kinked_kernel_for_target(const KinkedLayers& layers, const double* lengths, double other_length,
                                          double* values, Size count) {
    const Doubles tag;
    const Pack one = hn::Set(tag, 1);
    const Pack bend = hn::Set(tag, 2 * layers.even / std::numbers::pi);
    const Pack gain = hn::Set(tag, 1 / (layers.odd + layers.even));
    bool gaps = false;
    map_packs(values, count, [&](Pack inner, Size place) HWY_ATTR {
        const Pack sizes = hn::Mul(load_some(lengths + place, count - place), hn::Set(tag, other_length));
        Pack cos = hn::Div(inner, sizes);
        Pack tangent = cos;
        auto apart = hn::Lt(hn::Abs(cos), hn::Set(tag, 0.99));
        for (int layer = 1;; ++layer) {
            const Pack slopes = hn::MulAdd(bend, hn::Asin(tag, cos), hn::Set(tag, layers.odd));
            const Pack hidden = hn::Mul(tangent, slopes);
            Pack outputs = hn::Mul(cos, slopes);
            if (layer < layers.depth || layers.outputs != 0)
                outputs = hn::MulAdd(bend, hn::Sqrt(hn::Mul(hn::Sub(one, cos), hn::Add(one, cos))), outputs);
            if (layer == layers.depth) {
                gaps = gaps || !hn::AllTrue(tag, apart);
                const Pack sum =
                    hn::MulAdd(hn::Set(tag, layers.outputs), outputs, hn::Mul(hn::Set(tag, layers.tangents), hidden));
                return hn::IfThenElse(apart, hn::Mul(sizes, sum), hn::Set(tag, NAN));
            }
            cos = hn::Mul(gain, outputs);
            tangent = hn::MulAdd(gain, hidden, cos);
            apart = hn::And(apart, hn::Lt(cos, hn::Set(tag, 0.999)));
        }
    });
    return gaps;
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(apply_for_target);
HWY_EXPORT(tanh_f32_for_target);
HWY_EXPORT(sin_f32_for_target);
HWY_EXPORT(waves_for_target);
HWY_EXPORT(kinked_kernel_for_target);

void apply(Function function, double* values, Size count) {
    HWY_DYNAMIC_DISPATCH(apply_for_target)(function, values, count);
}

void tanh_f32(float* values, float* slopes, Size count) {
    HWY_DYNAMIC_DISPATCH(tanh_f32_for_target)(values, slopes, count);
}

void sin_f32(float* values, float* slopes, Size count) {
    HWY_DYNAMIC_DISPATCH(sin_f32_for_target)(values, slopes, count);
}

void waves(double* values, Size count, double frequency, double phase, double height) {
    HWY_DYNAMIC_DISPATCH(waves_for_target)(values, count, frequency, phase, height);
}

bool kinked_kernel(const KinkedLayers& layers, const double* lengths, double other_length, double* values, Size count) {
    return HWY_DYNAMIC_DISPATCH(kinked_kernel_for_target)(layers, lengths, other_length, values, count);
}

}  // namespace descent::simd
#endif
