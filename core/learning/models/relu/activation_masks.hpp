// Which ReLU neurons are active on which points, as bit masks, and the sums that such masks give.
#pragma once

#include <cstdint>
#include <stop_token>

#include "core/math/matrix.hpp"
#include "core/math/simd/aligned.hpp"

namespace descent {

/// A matrix of bits in which bit (i, j) says whether rows[i]·columns[j] > 0. With points as rows and neurons as
/// columns, that is whether the neuron is active on the point. The products are computed in 16-bit fixed point, and
/// again in double precision wherever the sign is uncertain, so the bits equal those of the plain formula.
class ActivationMasks {
public:
    explicit ActivationMasks(Points rows, std::stop_token stop = {});

    /// Makes the masks cover `columns`, which must start with the columns that they already cover.
    void extend(const Eigen::Ref<const Points>& columns);

    void clear() { columns_ = 0; }

    [[nodiscard]] bool active(Index row, Index column) const {
        return ((words_[column / 64][row] >> (column % 64)) & 1U) != 0;
    }

    /// `values` has a row for each column j. Row i of the result is the sum of those rows j for which bit (i, j) is
    /// set.
    [[nodiscard]] Points masked_sums(const Eigen::Ref<const Points>& values) const;
    /// Like masked_sums, and nearly twice as fast: groups of 2048 terms are added up in single precision.
    [[nodiscard]] Points masked_sums_f32(const Eigen::Ref<const Points>& values) const;
    /// `values` has a row for each row i. Row j of the result is the sum of those rows i for which bit (i, j) is set.
    [[nodiscard]] Points transposed_sums(const Points& values) const;
    /// Returns the inner product of rows[i] with row i of masked_sums(values), for each i, in single precision.
    [[nodiscard]] Vector masked_dots_f32(const Points& values);
    /// Returns transposed_sums of the matrix whose row i is weights[i]·rows[i], in single precision.
    [[nodiscard]] Points transposed_sums_f32(const Vector& weights);
    /// Adds to lower(i, k), for i ≥ k, the number of columns from `first` on whose bit is set in both row i and row k.
    void add_shared_counts(Index first, Matrix& lower) const;

private:
    /// Adds the masked sums over the columns in [from, to) to `sums`, whose width must suit simd::masked_sums.
    template <typename Sums>
    void add_masked_sums(const Eigen::Ref<const Points>& values, Index from, Index to, Sums& sums) const;
    /// Computes the bits for up to 64 columns, as one word for each row.
    void fill_word(const Eigen::Ref<const Points>& columns, std::uint64_t* words) const;
    /// Writes one word for each of `count` columns from `first` on. It holds the column's bits in the 64 rows from
    /// `row` on.
    void transpose_words(Index row, Index first, Index count, std::uint64_t* transposed) const;

    using Singles = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    /// Returns the rows in single precision, padded to the width that simd::masked_sums needs.
    const Singles& single_rows();

    Points rows_;
    Singles single_rows_;
    simd::Aligned<float> scratch_;
    std::stop_token stop_;
    /// The rows, normalised and in fixed point.
    std::vector<std::int16_t> unit_rows_;
    Index columns_ = 0;
    /// words_[g][i] holds the bits of row i for columns 64·g to 64·g + 63. Adding columns moves no existing words.
    std::vector<Eigen::Matrix<std::uint64_t, Eigen::Dynamic, 1>> words_;
};

/// Returns the same as ActivationMasks::masked_sums, without keeping all masks in memory.
Points masked_sums(const Eigen::Ref<const Points>& rows, const Eigen::Ref<const Points>& columns,
                   const Eigen::Ref<const Points>& values, const std::stop_token& stop = {});

/// Σ_j weights[j]·max(0, neurons[j]·x) for each point x.
Vector relu_sums(const Points& points, const Eigen::Ref<const Points>& neurons, const Vector& weights,
                 const std::stop_token& stop = {});

inline Vector row_dots(const Points& a, const Points& b) {
    return a.cwiseProduct(b).rowwise().sum();
}

}  // namespace descent
