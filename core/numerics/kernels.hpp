// Vector kernels, dispatched at run time by Highway. Eigen stays out: its instruction set is fixed at compile time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace descent::kernels {

using Size = std::ptrdiff_t;

/// Bits in a word, and samples in a block of the single-index pass.
constexpr Size block = 64;

/// The bits of one row whose products were too near zero to tell.
struct Doubt {
    Size row;
    std::uint64_t bits;
};

/// Sets bit j of words[i] where rows[i]·columns[j] ≥ margin, in fixed point with 15 bits after the point. `rows` is
/// count × d and `columns` d × 64, all shorter than 1. Lists the products within the margin, and returns how many rows
/// have any.
Size sign_bits(const std::int16_t* rows, Size count, Size d, const std::int16_t* columns, std::int16_t margin,
               std::uint64_t* words, Doubt* doubts);

/// The width of `masked_sums` must be a multiple of this, and for floats of twice this.
constexpr Size sum_lanes = 4;

/// Adds to row i of `sums` (count × width) the rows j of `values` (64 × width) whose bit is set in words[i].
void masked_sums(const std::uint64_t* words, Size count, const double* values, Size width, double* sums);
void masked_sums(const std::uint64_t* words, Size count, const float* values, Size width, float* sums);

/// Adds to counts[i·count + k], for k ≥ i, the bits that rows i and k share. Word w of row i is words[w·count + i].
void shared_bits(const std::uint64_t* words, Size count, Size word_count, double* counts);

/// Adds Σ_j weights[j]·max(0, neurons[j]·x) to out[x] for 64 points x, given as d × 64. `neurons` is count × d.
void relu_sums(const double* points, Size d, const double* neurons, const double* weights, Size count, double* out);

/// Replaces each value t by height·cos(frequency·t + phase).
void waves(double* values, Size count, double frequency, double phase, double height);

/// One piece of a piecewise linear link, and the sums of its samples' residuals r and of r·u.
struct alignas(16) Piece {
    double slope;
    double intercept;
    double residual_sum;
    double moment_sum;
};

/// Finds the piece of u: start at first_piece[cell of u] and move on while u exceeds the piece's end.
struct PieceIndex {
    float low;
    float cells_per_unit;
    float last_cell;
    const std::int32_t* first_piece;
    const float* ends;
};

/// One pass of single-index training. `x` holds blocks of d × 64 samples, padded with zeros past sample `count`.
/// Adds to the pieces' sums, adds Σ r·slope·x to `gradient`, and returns Σ r².
double index_pass(const float* x, const float* y, Size count, Size d, const float* direction, const PieceIndex& index,
                  Piece* pieces, double* gradient);

}  // namespace descent::kernels
