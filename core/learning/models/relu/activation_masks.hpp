// Which ReLU neurons are active on which points, as bit masks, and the sums that such masks give.
#pragma once

#include <cstdint>
#include <stop_token>

#include "core/math/matrix.hpp"

namespace descent {

/// Bit (i, j) says whether rows[i]·columns[j] > 0. The products are taken in 16-bit fixed point, and again in double
/// wherever that leaves the sign in doubt, so the bits are those of the plain formula.
class ActivationMasks {
public:
    explicit ActivationMasks(Points rows, std::stop_token stop = {});

    /// Makes the masks cover `columns`, which must start with the columns that they already cover.
    void extend(const Eigen::Ref<const Points>& columns);

    void clear() { columns_ = 0; }

    [[nodiscard]] bool active(Index row, Index column) const {
        return ((words_[column / 64][row] >> (column % 64)) & 1U) != 0;
    }

    /// For each row, the sum of the rows of `values` (one for each column) on which it is active.
    [[nodiscard]] Points masked_sums(const Eigen::Ref<const Points>& values) const;
    /// The same nearly twice as fast, with each 2048 terms added up in single precision.
    [[nodiscard]] Points masked_sums_f32(const Eigen::Ref<const Points>& values) const;
    /// For each column, the sum of the rows of `values` (one for each row) on which it is active.
    [[nodiscard]] Points transposed_sums(const Points& values) const;
    /// Each row's inner product with its masked sum, in single precision.
    [[nodiscard]] Vector masked_dots_f32(const Points& values);
    /// The transposed sums of the rows themselves, each times its weight, in single precision.
    [[nodiscard]] Points transposed_sums_f32(const Vector& weights);
    /// Adds to the lower triangle how many of the columns from `first` on are active on both of two rows.
    void add_shared_counts(Index first, Matrix& lower) const;

private:
    /// Adds the masked sums over the columns in [from, to) to `sums`, whose width must suit simd::masked_sums.
    template <typename Sums>
    void add_masked_sums(const Eigen::Ref<const Points>& values, Index from, Index to, Sums& sums) const;
    void fill_word(const Eigen::Ref<const Points>& columns, std::uint64_t* words) const;
    /// For `count` columns from `first` on, a word each: their bits on the 64 rows from `row` on.
    void transpose_words(Index row, Index first, Index count, std::uint64_t* transposed) const;

    using Singles = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    /// As wide as the kernel needs them.
    const Singles& single_rows();

    Points rows_;
    Singles single_rows_;
    std::vector<float> scratch_;
    std::stop_token stop_;
    std::vector<std::int16_t> unit_rows_;
    Index columns_ = 0;
    /// For each 64 columns, a word for every row. More columns append, and nothing is moved.
    std::vector<Eigen::Matrix<std::uint64_t, Eigen::Dynamic, 1>> words_;
};

/// The same as Activations::masked_sums, without keeping the masks.
Points masked_sums(const Eigen::Ref<const Points>& rows, const Eigen::Ref<const Points>& columns,
                   const Eigen::Ref<const Points>& values, const std::stop_token& stop = {});

/// Σ_j weights[j]·max(0, neurons[j]·x) for each point x.
Vector relu_sums(const Points& points, const Eigen::Ref<const Points>& neurons, const Vector& weights,
                 const std::stop_token& stop = {});

/// Room for `count` numbers that start on a cache line: a load that straddles two lines counts double.
template <typename T>
T* on_cache_line(std::vector<T>& storage, Index count) {
    storage.assign(count + 64 / sizeof(T), 0);
    const std::size_t skipped = (64 - reinterpret_cast<std::uintptr_t>(storage.data()) % 64) / sizeof(T);
    return storage.data() + skipped;
}

inline Vector row_dots(const Points& a, const Points& b) {
    return a.cwiseProduct(b).rowwise().sum();
}

}  // namespace descent
