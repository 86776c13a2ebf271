#include "core/math/simd/relu_simd.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/math/simd/relu_simd.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include "core/math/simd/shared_code.hpp"

HWY_BEFORE_NAMESPACE();
namespace descent::simd::HWY_NAMESPACE {

// Loads are the bottleneck, and 16-bit lanes halve them. Products of vectors shorter than 1 cannot overflow.
Size sign_bits_for_target(const std::int16_t* rows, Size count, Size d, const std::int16_t* columns,
                          std::int16_t margin, std::uint64_t* words, UncertainSign* uncertain) {
    const hn::CappedTag<std::int16_t, 32> tag;
    constexpr Size lanes = hn::MaxLanes(decltype(tag){});
    constexpr Size vectors = block / lanes;
    constexpr Size together = vectors <= 2 ? 4 : 2;
    const auto below = [&](const hn::Vec<decltype(tag)>* products, std::int16_t bound) HWY_ATTR {
        std::uint64_t word = 0;
#if HWY_TARGET == HWY_AVX2
        // Here Highway gets the bits of 16-bit lanes by pext, which takes hundreds of cycles on AMD's Zen 1 and 2. So
        // two vectors of comparisons are packed into one of bytes. Packing mixes their halves, and the permutation
        // sorts those again.
#pragma GCC unroll 2
        for (Size v = 0; v < vectors; v += 2) {
            const __m256i bytes = _mm256_packs_epi16(hn::Lt(products[v], hn::Set(tag, bound)).raw,
                                                     hn::Lt(products[v + 1], hn::Set(tag, bound)).raw);
            const auto bits = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xD8)));
            word |= std::uint64_t{bits} << (v * lanes);
        }
#else
#pragma GCC unroll 8
        for (Size v = 0; v < vectors; ++v)
            word |= bits_of(tag, hn::Lt(products[v], hn::Set(tag, bound))) << (v * lanes);
#endif
        return word;
    };
    // Highway would use pext here too.
    const auto any_below = [&](hn::Vec<decltype(tag)> values, std::int16_t bound) HWY_ATTR {
#if HWY_TARGET == HWY_AVX2
        return _mm256_movemask_epi8(hn::Lt(values, hn::Set(tag, bound)).raw) != 0;
#else
        return !hn::AllFalse(tag, hn::Lt(values, hn::Set(tag, bound)));
#endif
    };
    Size found = 0;
    for (Size i = 0; i < count; i += together) {
        Size row[together];
#pragma GCC unroll 4
        for (Size r = 0; r < together; ++r) row[r] = std::min(i + r, count - 1);
        const auto term = [&](Size c, Size k) HWY_ATTR {
            return hn::MulFixedPoint15(hn::Set(tag, rows[row[c / vectors] * d + k]),
                                       hn::LoadU(tag, columns + k * block + c % vectors * lanes));
        };
        hn::Vec<decltype(tag)> products[together * vectors];
#pragma GCC unroll 16
        for (Size c = 0; c < together * vectors; ++c) products[c] = d % 2 == 0 ? hn::Zero(tag) : term(c, 0);
        for (Size k = d % 2; k < d; k += 2) {
#pragma GCC unroll 16
            for (Size c = 0; c < together * vectors; ++c)
                products[c] = hn::Add(products[c], hn::Add(term(c, k), term(c, k + 1)));
        }
#pragma GCC unroll 4
        for (Size r = 0; r < together; ++r) {
            auto least = hn::Abs(products[r * vectors]);
#pragma GCC unroll 8
            for (Size v = 1; v < vectors; ++v) least = hn::Min(least, hn::Abs(products[r * vectors + v]));
            const std::uint64_t positive = words[row[r]] = ~below(products + r * vectors, margin);
            if (HWY_UNLIKELY(any_below(least, margin) && i + r < count)) {
                uncertain[found++] = {
                    i + r, ~(positive | below(products + r * vectors, static_cast<std::int16_t>(1 - margin)))};
            }
        }
    }
    return found;
}

// The method of the four Russians: the subset sums of each few rows are tabulated, so that a word costs 13 or 16
// additions in place of 64. A strip has as many columns as let its tables stay in the first-level cache.
template <Size columns, typename T>
void masked_sums_strip(const std::uint64_t* words, Size count, const T* values, Size width, T* sums) {
    const hn::CappedTag<T, std::gcd(columns, 16)> tag;
    constexpr Size lanes = hn::MaxLanes(decltype(tag){});
    constexpr Size vectors = columns / lanes;
    constexpr Size bits = columns * sizeof(T) <= 64 ? 5 : 4;
    constexpr Size groups = (block + bits - 1) / bits;
    constexpr std::uint64_t subsets = 1U << bits;
    HWY_ALIGN T tables[groups][vectors * subsets * lanes];
    for (Size group = 0; group < groups; ++group) {
        for (Size v = 0; v < vectors; ++v) {
            T* table = tables[group] + v * subsets * lanes;
            hn::Store(hn::Zero(tag), tag, table);
            for (Size bit = 0; bit < bits && bits * group + bit < block; ++bit) {
                const auto row = hn::LoadU(tag, values + (bits * group + bit) * width + v * lanes);
                for (Size at = 0; at < lanes << bit; at += lanes)
                    hn::Store(hn::Add(hn::Load(tag, table + at), row), tag, table + at + (lanes << bit));
            }
        }
    }
    // One rotation and one mask turn a group of bits into the byte offset of its entry.
    constexpr int entry_shift = std::countr_zero(lanes * sizeof(T));
    for (Size i = 0; i < count; ++i) {
        const std::uint64_t word = words[i];
        hn::Vec<decltype(tag)> totals[2][vectors];
#pragma GCC unroll 16
        for (Size group = 0; group < groups; ++group) {
            const std::uint64_t used = (std::uint64_t{1} << std::min(bits, block - bits * group)) - 1;
            const std::uint64_t offset =
                std::rotr(word, static_cast<int>(bits * group) - entry_shift) & (used << entry_shift);
            const auto* chosen = reinterpret_cast<const T*>(reinterpret_cast<const char*>(tables[group]) + offset);
#pragma GCC unroll 16
            for (Size v = 0; v < vectors; ++v) {
                const auto entry = hn::Load(tag, chosen + v * subsets * lanes);
                totals[group % 2][v] = group < 2 ? entry : hn::Add(totals[group % 2][v], entry);
            }
        }
#pragma GCC unroll 16
        for (Size v = 0; v < vectors; ++v) {
            T* place = sums + i * width + v * lanes;
            hn::StoreU(hn::Add(hn::LoadU(tag, place), hn::Add(totals[0][v], totals[1][v])), tag, place);
        }
    }
}

void masked_sums_for_target(const std::uint64_t* words, Size count, const double* values, Size width, double* sums) {
    Size first = 0;
    for (; double_lanes == 8 && first + 8 <= width; first += 8)
        masked_sums_strip<8>(words, count, values + first, width, sums + first);
    for (; first + 12 <= width; first += 12) masked_sums_strip<12>(words, count, values + first, width, sums + first);
    if (width - first == 8) masked_sums_strip<8>(words, count, values + first, width, sums + first);
    if (width - first == 4) masked_sums_strip<4>(words, count, values + first, width, sums + first);
}

void single_masked_sums_for_target(const std::uint64_t* words, Size count, const float* values, Size width,
                                   float* sums) {
    Size first = 0;
    for (; first + 16 <= width; first += 16) masked_sums_strip<16>(words, count, values + first, width, sums + first);
    if (width - first == 8) masked_sums_strip<8>(words, count, values + first, width, sums + first);
}

#if HWY_TARGET == HWY_SCALAR

void shared_bits_for_target(const std::uint64_t* words, Size count, Size word_count, double* counts) {
    for (const std::uint64_t* word = words; word < words + word_count * count; word += count) {
        for (Size i = 0; i < count; ++i) {
            for (Size k = i; k < count; ++k) counts[i * count + k] += std::popcount(word[i] & word[k]);
        }
    }
}

#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL

// Here one instruction counts the bits of eight words.
void shared_bits_for_target(const std::uint64_t* words, Size count, Size word_count, double* counts) {
    const hn::CappedTag<std::uint64_t, 8> tag;
    constexpr Size rows = 4;
    constexpr Size vectors = 4;
    constexpr Size width = 8 * vectors;
    std::vector<std::uint64_t> strip(word_count * width);
    for (Size k = 0; k < count; k += width) {
        const Size end = std::min(count, k + width);
        for (Size w = 0; w < word_count; ++w)
            std::copy(words + w * count + k, words + w * count + end, &strip[w * width]);
        for (Size i = 0; i < end; i += rows) {
            hn::Vec<decltype(tag)> sums[rows * vectors];
#pragma GCC unroll 16
            for (auto& sum : sums) sum = hn::Zero(tag);
            for (Size w = 0; w < word_count; ++w) {
#pragma GCC unroll 16
                for (Size s = 0; s < rows * vectors; ++s) {
                    const auto own = hn::Set(tag, words[w * count + std::min(i + s / vectors, count - 1)]);
                    const auto both = hn::And(own, hn::LoadU(tag, &strip[w * width + s % vectors * 8]));
                    sums[s] = hn::Add(sums[s], hn::PopulationCount(both));
                }
            }
            HWY_ALIGN std::uint64_t totals[rows * width];
#pragma GCC unroll 16
            for (Size s = 0; s < rows * vectors; ++s) hn::Store(sums[s], tag, totals + 8 * s);
            for (Size row = i; row < std::min(end, i + rows); ++row) {
                for (Size other = std::max(row, k); other < end; ++other)
                    counts[row * count + other] += static_cast<double>(totals[(row - i) * width + other - k]);
            }
        }
    }
}

#else

/// Entry 16·a + b is the number of set bits that the nibbles a and b have in common.
HWY_ALIGN constexpr auto shared_in_nibbles = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned k = 0; k < table.size(); ++k) table[k] = std::popcount((k >> 4U) & k);
    return table;
}();

// One byte shuffle counts the bits that a nibble of one row shares with that nibble of a whole vector of rows. That
// takes a third of the instructions of a vector popcount. The counts of three words are added up in bytes, and those of
// a whole chunk in 16-bit totals.
void shared_bits_for_target(const std::uint64_t* words, Size count, Size word_count, double* counts) {
    const hn::CappedTag<std::uint8_t, block> bytes;
    const hn::Repartition<std::uint16_t, decltype(bytes)> pairs;
    constexpr Size lanes = hn::MaxLanes(decltype(bytes){});
    constexpr Size vectors = block / lanes;
    constexpr Size rows = vectors == 1 ? 4 : 2;
    constexpr Size chunk = 21;
    constexpr Size batch = 48;
    std::vector<std::uint8_t> offsets((count + rows) * chunk * 16);
    for (Size first = 0; first < word_count; first += chunk) {
        const Size nibbles = 16 * std::min(chunk, word_count - first);
        for (Size i = 0; i < count; ++i) {
            for (Size w = 0; w < nibbles / 16; ++w) {
                const std::uint64_t word = words[(first + w) * count + i];
                const std::uint64_t halves[2] = {word & 0xF0F0F0F0F0F0F0F0, (word << 4U) & 0xF0F0F0F0F0F0F0F0};
                std::memcpy(&offsets[i * nibbles + 16 * w], halves, 16);
            }
        }
        for (Size k = 0; k < count; k += block) {
            const Size end = std::min(count, k + block);
            HWY_ALIGN std::uint8_t strip[chunk * 16][block] = {};
            for (Size other = k; other < end; ++other) {
                for (Size q = 0; q < nibbles; ++q) strip[q][other - k] = offsets[other * nibbles + q] >> 4U;
            }
            for (Size i = 0; i < end; i += rows) {
                HWY_ALIGN std::uint16_t totals[rows][2][block / 2] = {};
                const std::uint8_t* own = &offsets[i * nibbles];
                for (Size start = 0; start < nibbles; start += batch) {
                    hn::Vec<decltype(bytes)> sums[rows * vectors];
#pragma GCC unroll 8
                    for (auto& sum : sums) sum = hn::Zero(bytes);
                    const Size stop = std::min(nibbles, start + batch);
#pragma GCC unroll 2
                    for (Size q = start; q < stop; ++q) {
#pragma GCC unroll 8
                        for (Size s = 0; s < rows * vectors; ++s) {
                            const auto table =
                                hn::LoadDup128(bytes, &shared_in_nibbles[own[s / vectors * nibbles + q]]);
                            sums[s] = hn::Add(
                                sums[s], hn::TableLookupBytes(table, hn::Load(bytes, &strip[q][s % vectors * lanes])));
                        }
                    }
#pragma GCC unroll 8
                    for (Size s = 0; s < rows * vectors; ++s) {
                        const auto both = hn::BitCast(pairs, sums[s]);
                        std::uint16_t* even = &totals[s / vectors][0][s % vectors * lanes / 2];
                        std::uint16_t* odd = &totals[s / vectors][1][s % vectors * lanes / 2];
                        hn::Store(hn::Add(hn::Load(pairs, even), hn::And(both, hn::Set(pairs, 255))), pairs, even);
                        hn::Store(hn::Add(hn::Load(pairs, odd), hn::ShiftRight<8>(both)), pairs, odd);
                    }
                }
                for (Size row = i; row < std::min(end, i + rows); ++row) {
                    double* out = counts + row * count + k;
                    if (row <= k && end == k + block) {
                        for (Size pair = 0; pair < block / 2; ++pair) {
                            out[2 * pair] += totals[row - i][0][pair];
                            out[2 * pair + 1] += totals[row - i][1][pair];
                        }
                        continue;
                    }
                    for (Size other = std::max<Size>(row - k, 0); other < end - k; ++other)
                        out[other] += totals[row - i][other & 1][other >> 1];
                }
            }
        }
    }
}

#endif

// Swaps ever smaller off-diagonal blocks.
template <Size half>
HWY_INLINE void swap_bit_blocks(std::uint64_t* words, std::uint64_t mask) {
    const hn::CappedTag<std::uint64_t, half> tag;
    constexpr Size lanes = hn::MaxLanes(decltype(tag){});
#pragma GCC unroll 8
    for (Size pair = 0; pair < block / 2; pair += lanes) {
        std::uint64_t* place = words + pair / half * 2 * half + pair % half;
        const auto upper = hn::LoadU(tag, place);
        const auto lower = hn::LoadU(tag, place + half);
        const auto swapped = hn::And(hn::Xor(hn::ShiftRight<half>(upper), lower), hn::Set(tag, mask));
        hn::StoreU(hn::Xor(upper, hn::ShiftLeft<half>(swapped)), tag, place);
        hn::StoreU(hn::Xor(lower, swapped), tag, place + half);
    }
    if constexpr (half > 1) swap_bit_blocks<half / 2>(words, mask ^ (mask << (half / 2)));
}

void transpose_bits_for_target(std::uint64_t* words) {
    swap_bit_blocks<block / 2>(words, UINT32_MAX);
}

void relu_sums_for_target(const double* points, Size d, const double* neurons, const double* weights, Size count,
                          double* out) {
    const Doubles tag;
    for (Size j = 0; j < count; ++j) {
        const auto weight = hn::Set(tag, weights[j]);
        for (Size first = 0; first < block; first += chains * double_lanes) {
            hn::Vec<Doubles> products[chains];
            combine_rows(tag, neurons + j * d, d, points + first, products);
#pragma GCC unroll 8
            for (Size c = 0; c < chains; ++c) {
                double* place = out + first + c * double_lanes;
                hn::StoreU(hn::MulAdd(weight, hn::Max(products[c], hn::Zero(tag)), hn::LoadU(tag, place)), tag, place);
            }
        }
    }
}

}  // namespace descent::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::simd {

HWY_EXPORT(sign_bits_for_target);
HWY_EXPORT(masked_sums_for_target);
HWY_EXPORT(single_masked_sums_for_target);
HWY_EXPORT(shared_bits_for_target);
HWY_EXPORT(transpose_bits_for_target);
HWY_EXPORT(relu_sums_for_target);

Size sign_bits(const std::int16_t* rows, Size count, Size d, const std::int16_t* columns, std::int16_t margin,
               std::uint64_t* words, UncertainSign* uncertain) {
    return HWY_DYNAMIC_DISPATCH(sign_bits_for_target)(rows, count, d, columns, margin, words, uncertain);
}

void masked_sums(const std::uint64_t* words, Size count, const float* values, Size width, float* sums) {
    HWY_DYNAMIC_DISPATCH(single_masked_sums_for_target)(words, count, values, width, sums);
}

void masked_sums(const std::uint64_t* words, Size count, const double* values, Size width, double* sums) {
    HWY_DYNAMIC_DISPATCH(masked_sums_for_target)(words, count, values, width, sums);
}

void shared_bits(const std::uint64_t* words, Size count, Size word_count, double* counts) {
    HWY_DYNAMIC_DISPATCH(shared_bits_for_target)(words, count, word_count, counts);
}

void transpose_bits(std::uint64_t* words) {
    HWY_DYNAMIC_DISPATCH(transpose_bits_for_target)(words);
}

void relu_sums(const double* points, Size d, const double* neurons, const double* weights, Size count, double* out) {
    HWY_DYNAMIC_DISPATCH(relu_sums_for_target)(points, d, neurons, weights, count, out);
}

}  // namespace descent::simd
#endif
