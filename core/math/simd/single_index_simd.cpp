// The pass over the samples in one step of single-index training.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>
#include <vector>

#include "core/math/simd/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/single_index_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include <hwy/cache_control.h>

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

using Floats = hn::CappedTag<float, 16>;
constexpr Size float_lanes = hn::MaxLanes(Floats{});
constexpr Size float_chains = std::min(chains, block / float_lanes);

/// Projects a block of samples on the direction, giving `u`, and finds the grid cell of each u.
HWY_INLINE void project_block(const float* x, Size d, const float* direction, const PieceIndex& index, float* u,
                              std::int32_t* cells) {
    const Floats tag;
    const hn::RebindToSigned<Floats> whole;
    for (Size first = 0; first < block; first += float_chains * float_lanes) {
        hn::Vec<Floats> products[float_chains];
        combine_rows(tag, direction, d, x + first, products);
#pragma GCC unroll 8
        for (Size c = 0; c < float_chains; ++c) {
            hn::Store(products[c], tag, u + first + c * float_lanes);
            const auto cell =
                hn::Mul(hn::Sub(products[c], hn::Set(tag, index.low)), hn::Set(tag, index.cells_per_unit));
            const auto inside = hn::Min(hn::Max(cell, hn::Zero(tag)), hn::Set(tag, index.last_cell));
            hn::Store(hn::ConvertTo(whole, inside), whole, cells + first + c * float_lanes);
        }
    }
}

/// Replaces each sample's cell in `found` by its piece, and copies that piece's slope and intercept to `pairs`. Nearly
/// all samples lie in their cell's first piece, so that piece is taken without a branch, and the few other samples are
/// corrected afterwards.
HWY_INLINE void find_pieces(const float* u, const PieceIndex& index, const Piece* pieces, std::int32_t* found,
                            double* pairs) {
    const std::int32_t* first_piece = index.first_piece;
    const float* ends = index.ends;
    HWY_ALIGN float reach[block];
    const auto take = [&](Size i, Size piece) {
        found[i] = static_cast<std::int32_t>(piece);
        reach[i] = ends[piece];
        std::memcpy(pairs + 2 * i, pieces + piece, 2 * sizeof(double));
    };
#pragma GCC unroll 8
    for (Size i = 0; i < block; ++i) take(i, first_piece[found[i]]);
    const Floats tag;
    std::uint64_t beyond = 0;
#pragma GCC unroll 8
    for (Size i = 0; i < block; i += float_lanes)
        beyond |= bits_of(tag, hn::Gt(hn::Load(tag, u + i), hn::Load(tag, reach + i))) << i;
    for (; beyond != 0; beyond &= beyond - 1) {
        const int i = std::countr_zero(beyond);
        Size piece = found[i] + 1;
        while (HWY_UNLIKELY(u[i] > ends[piece])) ++piece;
        take(i, piece);
    }
}

/// Turns each sample's pair of slope and intercept into r and r·u, sets `pull` to r·slope, and adds r² to `squares`.
HWY_INLINE hn::Vec<Doubles> block_residuals(const float* u, const float* y, double* pairs, float* pull,
                                            hn::Vec<Doubles> squares) {
    const Doubles tag;
    const hn::Rebind<float, Doubles> singles;
#pragma GCC unroll 4
    for (Size i = 0; i < block; i += double_lanes) {
        hn::Vec<Doubles> slope;
        hn::Vec<Doubles> intercept;
        hn::LoadInterleaved2(tag, pairs + 2 * i, slope, intercept);
        const auto position = hn::PromoteTo(tag, hn::Load(singles, u + i));
        const auto residual =
            hn::Sub(hn::MulAdd(slope, position, intercept), hn::PromoteTo(tag, hn::LoadU(singles, y + i)));
        hn::Store(hn::DemoteTo(singles, hn::Mul(residual, slope)), singles, pull + i);
        hn::StoreInterleaved2(residual, hn::Mul(residual, position), tag, pairs + 2 * i);
        squares = hn::MulAdd(residual, residual, squares);
    }
    return squares;
}

HWY_INLINE void add_pair(const double* pair, double* sums) {
    const hn::CappedTag<double, 2> tag;
    for (Size k = 0; k < 2; k += hn::MaxLanes(tag))
        hn::Store(hn::Add(hn::Load(tag, pair + k), hn::Load(tag, sums + k)), tag, sums + k);
}

HWY_INLINE void add_block_gradient(const float* x, Size d, const float* pull, float* partial) {
    const Floats tag;
    for (Size first = 0; first < block; first += float_chains * float_lanes) {
        hn::Vec<Floats> pulls[float_chains];
#pragma GCC unroll 8
        for (Size c = 0; c < float_chains; ++c) pulls[c] = hn::Load(tag, pull + first + c * float_lanes);
        for (Size k = 0; k < d; ++k) {
            const float* row = x + k * block + first;
            hwy::Prefetch(row + d * block);
            hwy::Prefetch(row + d * block + 16);
            hwy::Prefetch(row + d * block + 32);
            hwy::Prefetch(row + d * block + 48);
            auto even = hn::LoadU(tag, partial + k * float_lanes);
            auto odd = hn::Zero(tag);
#pragma GCC unroll 4
            for (Size c = 0; c < float_chains; c += 2) {
                even = hn::MulAdd(pulls[c], hn::LoadU(tag, row + c * float_lanes), even);
                odd = hn::MulAdd(pulls[c + 1], hn::LoadU(tag, row + (c + 1) * float_lanes), odd);
            }
            hn::StoreU(hn::Add(even, odd), tag, partial + k * float_lanes);
        }
    }
}

// The inputs are single precision, which halves the memory traffic. Residuals and their sums are double, and the
// gradient's partial sums move into doubles every few thousand samples.
double index_pass_for_target(const float* x, const float* y, Size count, Size d, const float* direction,
                             const PieceIndex& index, Piece* pieces, double* gradient) {
    constexpr Size flush_every = 64 * block;
    HWY_ALIGN float u[block];
    HWY_ALIGN float pull[block];
    HWY_ALIGN std::int32_t found[block];
    std::vector<float> partial(d * float_lanes);
    HWY_ALIGN double pairs[2 * block];
    auto squares = hn::Zero(Doubles{});
    for (Size first = 0; first < count; first += block) {
        const Size filled = std::min(block, count - first);
        project_block(x + first * d, d, direction, index, u, found);
        find_pieces(u, index, pieces, found, pairs);
        const float* labels = y + first;
        if (filled < block) {
            std::fill(pairs + 2 * filled, pairs + 2 * block, 0.0);
            std::fill(std::copy_n(labels, filled, pull), pull + block, 0.0F);
            labels = pull;
        }
        squares = block_residuals(u, labels, pairs, pull, squares);
#pragma GCC unroll 4
        for (Size i = 0; i < filled; ++i) add_pair(pairs + 2 * i, &pieces[found[i]].residual_sum);
        add_block_gradient(x + first * d, d, pull, partial.data());
        if ((first + block) % flush_every == 0 || first + block >= count) {
            for (Size k = 0; k < d * float_lanes; ++k) gradient[k / float_lanes] += std::exchange(partial[k], 0.0F);
        }
    }
    return hn::GetLane(hn::SumOfLanes(Doubles{}, squares));
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(index_pass_for_target);

double index_pass(const float* x, const float* y, Size count, Size d, const float* direction, const PieceIndex& index,
                  Piece* pieces, double* gradient) {
    return HWY_DYNAMIC_DISPATCH(index_pass_for_target)(x, y, count, d, direction, index, pieces, gradient);
}

}  // namespace descent::simd
#endif
