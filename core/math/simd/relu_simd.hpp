// SIMD routines for a ReLU layer: which neurons are active at which points, and sums over the active ones.
#pragma once

#include "core/math/simd/simd.hpp"

namespace descent::simd {

/// Marks the columns whose products with one row were too near zero for their sign to be certain.
struct UncertainSign {
    Size row;
    std::uint64_t bits;
};

/// Sets bit j of words[i] where rows[i]·columns[j] ≥ margin. The numbers are in fixed point with 15 fractional bits.
/// `rows` is count × d and `columns` is d × 64, and all their vectors are shorter than 1. Each row that has a product
/// within ±margin gets an entry in `uncertain`. Returns the number of those entries.
Size sign_bits(const std::int16_t* rows, Size count, Size d, const std::int16_t* columns, std::int16_t margin,
               std::uint64_t* words, UncertainSign* uncertain);

/// The width of `masked_sums` must be a multiple of this, and for floats of twice this.
constexpr Size sum_lanes = 4;

/// Adds to row i of `sums` (count × width) the rows j of `values` (64 × width) whose bit is set in words[i].
void masked_sums(const std::uint64_t* words, Size count, const double* values, Size width, double* sums);
void masked_sums(const std::uint64_t* words, Size count, const float* values, Size width, float* sums);

/// Adds to counts[i·count + k], for k ≥ i, how many set bits rows i and k share. Word w of row i is words[w·count + i].
void shared_bits(const std::uint64_t* words, Size count, Size word_count, double* counts);

/// Adds Σ_j weights[j]·max(0, neurons[j]·x) to out[x] for 64 points x, given as d × 64. `neurons` is count × d.
void relu_sums(const double* points, Size d, const double* neurons, const double* weights, Size count, double* out);

/// Transposes a matrix of 64 × 64 bits, of which each word is a row.
void transpose_bits(std::uint64_t* words);

}  // namespace descent::simd
