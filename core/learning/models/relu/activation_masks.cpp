#include "core/learning/models/relu/activation_masks.hpp"

#include <bit>
#include <memory>
#include <span>

#include "core/base/errors.hpp"
#include "core/learning/models/relu/sectors.hpp"
#include "core/math/simd/relu_simd.hpp"

namespace descent {
namespace {

constexpr Index word_bits = simd::block;

Index padded_width(Index width) {
    return (width + simd::sum_lanes - 1) / simd::sum_lanes * simd::sum_lanes;
}

/// In higher dimensions the sign of most fixed-point products would be uncertain, and BLAS is quicker.
constexpr Index highest_fixed_point_d = 200;

/// Scales the row to a length a little below 1, and writes it in the fixed-point format of simd::sign_bits.
void to_fixed_point(const double* row, Index d, std::int16_t* out, Index stride) {
    const double scale = 32000 / Vector::Map(row, d).norm();
    for (Index k = 0; k < d; ++k) {
        const double scaled = scale * row[k];
        out[k * stride] = static_cast<std::int16_t>(std::isfinite(scaled) ? scaled + std::copysign(0.5, scaled) : 0);
    }
}

Vector planar_relu_sums(const Points& points, const Eigen::Ref<const Points>& neurons, const Vector& weights) {
    const Sectors sectors(points);
    Points sums = Points::Zero(sectors.size(), 2);
    for (Index j = 0; j < neurons.rows(); ++j) {
        const Planar neuron(neurons(j, 0), neurons(j, 1));
        Planar::Map(&sums(sectors.locate(neuron), 0)) += weights[j] * neuron;
    }
    return sectors.dots(points, sums);
}

}  // namespace

ActivationMasks::ActivationMasks(Points rows, std::stop_token stop)
    : rows_(std::move(rows)), stop_(std::move(stop)), unit_rows_(rows_.size()) {
    const Index d = rows_.cols();
    for (Index i = 0; i < rows_.rows(); ++i) to_fixed_point(&rows_(i, 0), d, &unit_rows_[i * d], 1);
}

void ActivationMasks::fill_word(const Eigen::Ref<const Points>& columns, std::uint64_t* words) const {
    const Index d = rows_.cols();
    const Index count = columns.rows();
    if (d > highest_fixed_point_d) {
        const Points products = rows_ * columns.transpose();
        std::fill_n(words, rows_.rows(), 0);
        for (Index i = 0; i < rows_.rows(); ++i) {
            for (Index j = 0; j < count; ++j) words[i] |= static_cast<std::uint64_t>(products(i, j) > 0) << j;
        }
        return;
    }
    simd::Aligned<std::int16_t> packed(word_bits * d);
    // Fewer than 64 columns are padded with copies of the last. Zeros would make a sign uncertain in every row.
    for (Index j = 0; j < word_bits; ++j)
        to_fixed_point(columns.row(std::min(j, count - 1)).data(), d, &packed[j], word_bits);
    // Each of the d products is rounded by half a unit, and rounding either factor costs at most √d/2 in all.
    const auto margin = static_cast<std::int16_t>(static_cast<double>(d) / 2 + std::sqrt(d) + 1.1);
    const auto uncertain = std::make_unique_for_overwrite<simd::UncertainSign[]>(rows_.rows());
    const Index found =
        simd::sign_bits(unit_rows_.data(), rows_.rows(), d, packed.data(), margin, words, uncertain.get());
    const std::uint64_t used = ~std::uint64_t{0} >> (word_bits - count);
    for (const auto& [i, bits] : std::span(uncertain.get(), found)) {
        for (std::uint64_t left = bits & used; left != 0; left &= left - 1) {
            const int j = std::countr_zero(left);
            words[i] |= static_cast<std::uint64_t>(rows_.row(i).dot(columns.row(j)) > 0) << j;
        }
    }
    for (Index i = 0; count < word_bits && i < rows_.rows(); ++i) words[i] &= used;
}

void ActivationMasks::extend(const Eigen::Ref<const Points>& columns) {
    const Index total = columns.rows();
    if (total == columns_) return;
    words_.resize((total + word_bits - 1) / word_bits);
    for (Index first = columns_ / word_bits * word_bits; first < total; first += word_bits) {
        throw_if_stopped(stop_);
        words_[first / word_bits].resize(rows_.rows());
        fill_word(columns.middleRows(first, std::min(word_bits, total - first)), words_[first / word_bits].data());
    }
    columns_ = total;
}

template <typename Sums>
void ActivationMasks::add_masked_sums(const Eigen::Ref<const Points>& values, Index from, Index to, Sums& sums) const {
    using Padded = typename Sums::PlainObject;
    Padded padded = Padded::Zero(word_bits, sums.cols());
    for (Index first = from; first < to; first += word_bits) {
        throw_if_stopped(stop_);
        const Index count = std::min(word_bits, to - first);
        padded.topLeftCorner(count, values.cols()) = values.middleRows(first, count).cast<typename Sums::Scalar>();
        simd::masked_sums(words_[first / word_bits].data(), sums.rows(), padded.data(), sums.cols(), sums.data());
    }
}

Points ActivationMasks::masked_sums(const Eigen::Ref<const Points>& values) const {
    Points sums = Points::Zero(rows_.rows(), padded_width(values.cols()));
    add_masked_sums(values, 0, columns_, sums);
    return sums.leftCols(values.cols());
}

Points ActivationMasks::masked_sums_f32(const Eigen::Ref<const Points>& values) const {
    constexpr Index flush_every = 32 * word_bits;
    const Index width = 2 * padded_width((values.cols() + 1) / 2);
    simd::Aligned<float> storage(rows_.rows() * width);
    Eigen::Map<Singles> partial(storage.data(), rows_.rows(), width);
    Points sums = Points::Zero(rows_.rows(), values.cols());
    for (Index first = 0; first < columns_; first += flush_every) {
        add_masked_sums(values, first, std::min(first + flush_every, columns_), partial);
        sums += partial.leftCols(values.cols()).cast<double>();
        partial.setZero();
    }
    return sums;
}

void ActivationMasks::transpose_words(Index row, Index first, Index count, std::uint64_t* transposed) const {
    for (Index column = 0; column < count; column += word_bits) {
        std::fill_n(transposed + column, word_bits, 0);
        std::copy_n(&words_[(first + column) / word_bits][row], std::min(word_bits, rows_.rows() - row),
                    transposed + column);
        simd::transpose_bits(transposed + column);
    }
}

Points ActivationMasks::transposed_sums(const Points& values) const {
    constexpr Index strip = 32 * word_bits;
    const Index n = rows_.rows();
    const Index width = padded_width(values.cols());
    Points padded = Points::Zero((n + word_bits - 1) / word_bits * word_bits, width);
    padded.topLeftCorner(n, values.cols()) = values;
    Points out(columns_, values.cols());
    std::vector<std::uint64_t> transposed(strip);
    for (Index first = 0; first < columns_; first += strip) {
        throw_if_stopped(stop_);
        const Index count = std::min(strip, columns_ - first);
        Points sums = Points::Zero(count, width);
        for (Index row = 0; row < n; row += word_bits) {
            transpose_words(row, first, count, transposed.data());
            simd::masked_sums(transposed.data(), count, &padded(row, 0), width, sums.data());
        }
        out.middleRows(first, count) = sums.leftCols(values.cols());
    }
    return out;
}

const ActivationMasks::Singles& ActivationMasks::single_rows() {
    if (single_rows_.size() == 0) {
        single_rows_.setZero(rows_.rows(), 2 * padded_width((rows_.cols() + 1) / 2));
        single_rows_.leftCols(rows_.cols()) = rows_.cast<float>();
    }
    return single_rows_;
}

Vector ActivationMasks::masked_dots_f32(const Points& values) {
    const Singles& rows = single_rows();
    scratch_.assign(rows.size(), 0);
    Eigen::Map<Singles> sums(scratch_.data(), rows.rows(), rows.cols());
    add_masked_sums(values, 0, columns_, sums);
    return sums.cwiseProduct(rows).rowwise().sum().cast<double>();
}

Points ActivationMasks::transposed_sums_f32(const Vector& weights) {
    const Singles& rows = single_rows();
    const double size = weights.cwiseAbs().maxCoeff() + 1e-300;  // Single precision has a narrow range.
    scratch_.assign(columns_ * rows.cols(), 0);
    Eigen::Map<Singles> sums(scratch_.data(), columns_, rows.cols());
    Singles padded = Singles::Zero(word_bits, rows.cols());
    std::vector<std::uint64_t> transposed(columns_ + word_bits);
    for (Index row = 0; row < rows.rows(); row += word_bits) {
        throw_if_stopped(stop_);
        for (Index k = 0; k < std::min(word_bits, rows.rows() - row); ++k)
            padded.row(k) = static_cast<float>(weights[row + k] / size) * rows.row(row + k);
        transpose_words(row, 0, columns_, transposed.data());
        simd::masked_sums(transposed.data(), columns_, padded.data(), rows.cols(), sums.data());
    }
    return size * sums.leftCols(rows_.cols()).cast<double>();
}

void ActivationMasks::add_shared_counts(Index first, Matrix& lower) const {
    constexpr Index words_at_once = 42;
    const Index n = rows_.rows();
    const Index word_count = (columns_ + word_bits - 1) / word_bits;
    for (Index word = first / word_bits; word < word_count; word += words_at_once) {
        throw_if_stopped(stop_);
        const Index count = std::min(words_at_once, word_count - word);
        std::vector<std::uint64_t> part;
        for (const auto& strip : std::span(words_).subspan(word, count))
            part.insert(part.end(), strip.data(), strip.data() + n);
        if (word == first / word_bits) {
            for (Index i = 0; i < n; ++i) part[i] &= ~std::uint64_t{0} << (first % word_bits);
        }
        simd::shared_bits(part.data(), n, count, lower.data());
    }
}

Points masked_sums(const Eigen::Ref<const Points>& rows, const Eigen::Ref<const Points>& columns,
                   const Eigen::Ref<const Points>& values, const std::stop_token& stop) {
    constexpr Index most_bits = Index{1} << 27;
    const Index stride = std::clamp<Index>(most_bits / columns.rows(), 1, 2048);
    Points out(rows.rows(), values.cols());
    for (Index first = 0; first < rows.rows(); first += stride) {
        const Index count = std::min(stride, rows.rows() - first);
        ActivationMasks masks(rows.middleRows(first, count), stop);
        masks.extend(columns);
        out.middleRows(first, count) = masks.masked_sums(values);
    }
    return out;
}

Vector relu_sums(const Points& points, const Eigen::Ref<const Points>& neurons, const Vector& weights,
                 const std::stop_token& stop) {
    if (points.cols() == 2) return planar_relu_sums(points, neurons, weights);
    Vector out(points.rows());
    Matrix packed = Matrix::Zero(word_bits, points.cols());
    for (Index first = 0; first < points.rows(); first += word_bits) {
        throw_if_stopped(stop);
        const Index count = std::min(word_bits, points.rows() - first);
        packed.topRows(count) = points.middleRows(first, count);
        Vector sums = Vector::Zero(word_bits);
        simd::relu_sums(packed.data(), points.cols(), neurons.data(), weights.data(), neurons.rows(), sums.data());
        out.segment(first, count) = sums.head(count);
    }
    return out;
}

}  // namespace descent
