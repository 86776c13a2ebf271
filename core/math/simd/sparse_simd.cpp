// The inner products of long rows with neurons, skipping the entries that equal the background (see SparseStrips).
#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <new>
#include <vector>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/sparse_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

constexpr Size single_lanes = hn::MaxLanes(Full<float>{});
/// A panel is the group of neurons that is processed together.
constexpr Size panel_vectors = single_lanes == 16 ? 8 : 6;
constexpr Size panel = panel_vectors * single_lanes;

/// Adds one strip's terms to `sums`. `weights` has `panel` numbers for each column of the strip, and `sums` has `panel`
/// numbers for each row.
void add_strip(const SparseStrips& rows, Size strip, const float* weights, float* sums) {
    const Full<float> tag;
    const Size* starts = rows.starts + strip * rows.strip_step;
    for (Size pair = 0; 2 * pair < rows.rows; ++pair, sums += 2 * panel) {
        hn::Vec<Full<float>> totals[2 * panel_vectors];
#pragma GCC unroll 16
        for (auto& total : totals) total = hn::Zero(tag);
        for (const auto* term = rows.terms + starts[pair]; term != rows.terms + starts[pair + 1]; ++term) {
            const auto upper = hn::Set(tag, term->values[0]);
            const auto lower = hn::Set(tag, term->values[1]);
            const float* row = weights + term->column * panel;
#pragma GCC unroll 8
            for (Size v = 0; v < panel_vectors; ++v) {
                auto weight = hn::Load(tag, row + v * single_lanes);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && HWY_COMPILER_GCC_ACTUAL
                asm("" : "+v"(weight.raw));  // Otherwise GCC loads it twice, and loads are the bottleneck.
#endif
                totals[v] = hn::MulAdd(upper, weight, totals[v]);
                totals[panel_vectors + v] = hn::MulAdd(lower, weight, totals[panel_vectors + v]);
            }
        }
#pragma GCC unroll 16
        for (Size v = 0; v < 2 * panel_vectors; ++v) {
            float* place = sums + v * single_lanes;
            hn::Store(strip == 0 ? totals[v] : hn::Add(totals[v], hn::Load(tag, place)), tag, place);
        }
    }
}

/// Copies a neuron in single precision, and returns its inner product with the background.
double round_neuron(const SparseStrips& rows, const double* neuron, float* rounded) {
    const Doubles tag;
    const hn::Rebind<float, Doubles> singles;
    auto sums = hn::Zero(tag);
    Size k = 0;
    for (; k + double_lanes <= rows.d; k += double_lanes) {
        const auto weights = hn::LoadU(tag, neuron + k);
        hn::StoreU(hn::DemoteTo(singles, weights), singles, rounded + k);
        sums = hn::MulAdd(weights, hn::LoadU(tag, rows.background + k), sums);
    }
    double sum = hn::GetLane(hn::SumOfLanes(tag, sums));
    for (; k < rows.d; ++k) {
        rounded[k] = static_cast<float>(neuron[k]);
        sum += neuron[k] * rows.background[k];
    }
    return sum;
}

void sparse_products_for_target(const SparseStrips& rows, const double* neurons, Size count, double* out,
                                Size out_step) {
    constexpr Size strip = SparseStrips::strip;
    constexpr Size run = 32;
    const Size length = (rows.d + strip - 1) / strip * strip;
    const auto sums = hwy::AllocateAligned<float>((rows.rows + 2 * run) * panel);
    if (!sums) throw std::bad_alloc{};
    std::vector<float> rounded(panel * length);
    HWY_ALIGN float weights[strip * panel];
    for (Size first = 0; first < count; first += panel) {
        const Size used = std::min(panel, count - first);
        double shifts[panel];
        for (Size j = 0; j < used; ++j)
            shifts[j] = round_neuron(rows, neurons + (first + j) * rows.d, &rounded[j * length]);
        for (Size start = 0; start < length; start += strip) {
            for (Size j = 0; j < panel; ++j) {
#pragma GCC unroll 48
                for (Size k = 0; k < strip; ++k) weights[k * panel + j] = rounded[j * length + start + k];
            }
            add_strip(rows, start / strip, weights, sums.get());
        }
        for (Size row = 0; row < rows.rows; row += run) {
            const Size end = std::min(rows.rows, row + run);
            for (Size j = 0; j < used; ++j) {
                for (Size ahead = 0; ahead < run; ahead += 16)
                    hwy::Prefetch(&sums[(row + run) * panel + j * run + ahead]);
                double* column = out + (first + j) * out_step;
#pragma GCC unroll 8
                for (Size i = row; i < end; ++i) column[i] = shifts[j] + sums[i * panel + j];
            }
        }
    }
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(sparse_products_for_target);

void sparse_products(const SparseStrips& rows, const double* neurons, Size count, double* out, Size out_step) {
    HWY_DYNAMIC_DISPATCH(sparse_products_for_target)(rows, neurons, count, out, out_step);
}

}  // namespace descent::simd
#endif
