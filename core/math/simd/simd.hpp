// Vector kernels, dispatched at run time by Highway. Eigen stays out: its instruction set is fixed at compile time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace descent::simd {

using Size = std::ptrdiff_t;

/// Bits in a word, and samples in a block of the single-index pass.
constexpr Size block = 64;

/// The bits of one row whose products were too near zero to tell.
struct UncertainSign {
    Size row;
    std::uint64_t bits;
};

/// Sets bit j of words[i] where rows[i]·columns[j] ≥ margin, in fixed point with 15 bits after the point. `rows` is
/// count × d and `columns` d × 64, all shorter than 1. Lists the products within the margin, and returns how many rows
/// have any.
Size sign_bits(const std::int16_t* rows, Size count, Size d, const std::int16_t* columns, std::int16_t margin,
               std::uint64_t* words, UncertainSign* uncertain);

/// The width of `masked_sums` must be a multiple of this, and for floats of twice this.
constexpr Size sum_lanes = 4;

/// Adds to row i of `sums` (count × width) the rows j of `values` (64 × width) whose bit is set in words[i].
void masked_sums(const std::uint64_t* words, Size count, const double* values, Size width, double* sums);
void masked_sums(const std::uint64_t* words, Size count, const float* values, Size width, float* sums);

/// Adds to counts[i·count + k], for k ≥ i, the bits that rows i and k share. Word w of row i is words[w·count + i].
void shared_bits(const std::uint64_t* words, Size count, Size word_count, double* counts);

/// Adds Σ_j weights[j]·max(0, neurons[j]·x) to out[x] for 64 points x, given as d × 64. `neurons` is count × d.
void relu_sums(const double* points, Size d, const double* neurons, const double* weights, Size count, double* out);

/// Philox4x32-10 on many counters: `first` holds each one's row and `second` its column, and they get its two words.
/// Both have room for whole blocks.
void philox(std::uint64_t key, std::uint32_t run, std::uint32_t purpose, Size count, std::uint64_t* first,
            std::uint64_t* second);

constexpr std::uint32_t philox_multipliers[2] = {0xD2511F53, 0xCD9E8D57};
constexpr std::uint32_t philox_key_steps[2] = {0x9E3779B9, 0xBB67AE85};

/// Entry (i, j) is data[i·row_step + j·column_step].
struct Strided {
    const double* data;
    Size row_step;
    Size column_step;
};

/// A sum of products is taken in slices of this many terms, each from first to last. The last takes in a short rest.
constexpr Size slice = 256;
constexpr Size short_rest = 32;

enum class Update {
    replace,
    add,
    /// c is the start of a slice, which goes on. For a positive sign only.
    resume,
};

/// c += sign·a·b, or c = sign·a·b, where a is rows × depth and b is depth × columns.
struct Product {
    Strided a;
    Strided b;
    double* c;
    Size c_step;  ///< From column to column.
    Size rows;
    Size columns;
    Size depth;
    double sign;
    Update update;
    /// Only the entries with j ≤ i + diagonal are touched.
    Size diagonal;
};

/// Unlike with BLAS, an entry's bits depend on its row and column alone, and not on the matrices' sizes.
void multiply(const Product& product);

/// Rows as their differences from a background, in strips of so many columns that a strip of weights stays in the
/// first-level cache.
struct SparseStrips {
    static constexpr Size strip = 48;
    struct Term {
        float values[2];       ///< Two rows share each load of weights.
        std::uint32_t column;  ///< Within its strip.
    };

    const double* background;
    Size rows;
    Size d;
    const Term* terms;
    /// Pair i's terms in strip s begin at starts[s·strip_step + i], and end where the next begin.
    const Size* starts;
    Size strip_step;
};

/// Column j of `out` becomes the rows' inner products with neuron j, in single precision. `neurons` is count × d.
void sparse_products(const SparseStrips& rows, const double* neurons, Size count, double* out, Size out_step);

enum class Function { rectifier, step, exp, exp_of_negative_root, sin, cos, asin, inverse_root, tanh, tanh_slope, erf };

/// In place, to a few units in the last digit. A value's bits do not depend on its neighbours.
void apply(Function function, double* values, Size count);

// In single precision and in place, with the function's slopes. Beyond ±1000 the sine is NaN.
void tanh_f32(float* values, float* slopes, Size count);
void sin_f32(float* values, float* slopes, Size count);

/// Layers of the activation √odd·t + √even·|t| at infinite width, and how much their kernel has of the last layer's
/// outputs and of the hidden weights' tangents.
struct KinkedLayers {
    double odd;
    double even;
    int depth;
    double outputs;
    double tangents;
};

/// Turns the inner products of inputs of these lengths with one other input into their kernel. Where two are so nearly
/// parallel that the arccosine would lose digits, it gives NaN. Returns whether it gave any.
bool kinked_kernel(const KinkedLayers& layers, const double* lengths, double other_length, double* values, Size count);

/// A network's width must be a multiple of this for `sample_steps`.
constexpr Size neuron_lanes = 32;

/// What a step does with the residual scale·Σ top·σ(neuron·x) − y of one sample.
struct SampleRule {
    double scale;
    double rate;
    double kept;  ///< What weight decay leaves of a weight.
    double most_square_residual;
};

/// Plain descent on both layers, one sample a step.
template <typename T>
struct SampleDescent {
    T* neurons;  ///< For each `neuron_lanes` of them, d × neuron_lanes.
    T* top;
    Size width;
    Size d;
    const double* x;  ///< A row for each sample.
    const double* y;
    SampleRule rule;
    /// Scratch for `width` numbers each, and for two samples.
    T* values;
    T* slopes;
    T* samples;
    /// Given the neurons' inputs in `values`, sets that and `slopes`. Empty for the rectifier.
    std::function<void()> activate;
};

/// Takes a step on each of these rows, and adds their square residuals to `squares`. After the first it stops at one
/// whose residual is too large. Returns how many it took.
Size sample_steps(const SampleDescent<double>& descent, const Size* rows, Size count, double& squares);
Size sample_steps(const SampleDescent<float>& descent, const Size* rows, Size count, double& squares);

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

}  // namespace descent::simd
