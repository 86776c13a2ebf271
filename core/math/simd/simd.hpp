// Hand-written SIMD routines. Highway picks the instruction set at run time. They do not use Eigen, whose instruction
// set is fixed at compile time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace descent::simd {

using Size = std::ptrdiff_t;

/// The number of bits in a mask word, and of samples in a block of index_pass.
constexpr Size block = 64;

/// Runs the generator Philox4x32-10 on many counters. On entry, `first` and `second` hold each counter's row and
/// column. On return they hold its two random words. The length of both arrays must be rounded up to a multiple of
/// `block`.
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

/// The terms of an inner product are summed in slices of `slice` terms, each from first to last. If at most
/// `short_rest` terms are left over, they join the last slice.
constexpr Size slice = 256;
constexpr Size short_rest = 32;

enum class Update {
    replace,
    add,
    /// c holds the sum of the first terms of a slice, and this product continues that sum. The sign must be positive.
    resume,
};

/// c += sign·a·b, or c = sign·a·b, where a is rows × depth and b is depth × columns.
struct Product {
    Strided a;
    Strided b;
    double* c;
    Size c_step;  ///< The distance between two columns of c.
    Size rows;
    Size columns;
    Size depth;
    double sign;
    Update update;
    /// Only the entries with j ≤ i + diagonal are touched.
    Size diagonal;
};

/// Unlike with BLAS, an entry's bits depend only on its row of a and its column of b, and not on the matrices' sizes.
void multiply(const Product& product);

/// A matrix stored as the sparse differences of its rows from a background row. The columns are split into strips,
/// which are so narrow that the weights for one strip stay in the first-level cache.
struct SparseStrips {
    static constexpr Size strip = 48;
    struct Term {
        float values[2];       ///< For a pair of rows, which share each load of weights.
        std::uint32_t column;  ///< Within its strip.
    };

    const double* background;
    Size rows;
    Size d;
    const Term* terms;
    /// The terms of row pair i in strip s begin at starts[s·strip_step + i], and end where those of the next pair
    /// begin.
    const Size* starts;
    Size strip_step;
};

/// Column j of `out` becomes the rows' inner products with neuron j, in single precision. `neurons` is count × d.
void sparse_products(const SparseStrips& rows, const double* neurons, Size count, double* out, Size out_step);

enum class Function { rectifier, step, exp, exp_of_negative_root, sin, cos, asin, inverse_root, tanh, tanh_slope, erf };

/// Applies the function in place, accurate to a few units in the last place. A result's bits do not depend on the
/// neighbouring values.
void apply(Function function, double* values, Size count);

// These apply the function in place and write its derivative to `slopes`, in single precision. Beyond ±1000, sin_f32
// gives NaN.
void tanh_f32(float* values, float* slopes, Size count);
void sin_f32(float* values, float* slopes, Size count);

/// An infinitely wide network with the activation √odd·t + √even·|t|. Its kernel is `outputs` times the kernel of the
/// last layer's outputs, plus `tangents` times the tangent kernel of the hidden weights.
struct KinkedLayers {
    double odd;
    double even;
    int depth;
    double outputs;
    double tangents;
};

/// On entry, `values` holds the inner products of `count` inputs, of these `lengths`, with one other input. They are
/// replaced by the kernel's values. Where two inputs are so nearly parallel that the arccosine would lose digits, the
/// value becomes NaN, for the caller to compute. Returns whether there is any such NaN.
bool kinked_kernel(const KinkedLayers& layers, const double* lengths, double other_length, double* values, Size count);

/// A network's width must be a multiple of this for `sample_steps`.
constexpr Size neuron_lanes = 32;

/// The constants of one gradient step. A sample's residual is scale·Σ top·σ(neuron·x) − y.
struct SampleRule {
    double scale;
    double rate;
    double kept;  ///< The factor by which weight decay multiplies each weight.
    double most_square_residual;
};

/// The state of plain stochastic gradient descent on both layers, with one sample in each step.
template <typename T>
struct SampleDescent {
    T* neurons;  ///< Stored in groups of `neuron_lanes` neurons, each as d × neuron_lanes.
    T* top;
    Size width;
    Size d;
    const double* x;  ///< A row for each sample.
    const double* y;
    SampleRule rule;
    /// Scratch memory: `width` numbers each for `values` and `slopes`, and 2·d for `samples`.
    T* values;
    T* slopes;
    T* samples;
    /// Replaces the neurons' inputs in `values` by their outputs, and sets `slopes`. Empty for the ReLU, which is built
    /// in.
    std::function<void()> activate;
};

/// Takes one step for each of these rows, and adds their square residuals to `squares`. Stops before any row but the
/// first whose square residual exceeds the rule's limit. Returns the number of steps taken.
Size sample_steps(const SampleDescent<double>& descent, const Size* rows, Size count, double& squares);
Size sample_steps(const SampleDescent<float>& descent, const Size* rows, Size count, double& squares);

/// Replaces each value t by height·cos(frequency·t + phase).
void waves(double* values, Size count, double frequency, double phase, double height);

/// One piece of a piecewise linear link function, with the sums of r and of r·u over the samples that fall in it. Here
/// r is a sample's residual, and u its projection on the direction.
struct alignas(16) Piece {
    double slope;
    double intercept;
    double residual_sum;
    double moment_sum;
};

/// A look-up table for the piece that contains u. Start at first_piece[the grid cell of u], and move to the next piece
/// while u exceeds the piece's end.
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
