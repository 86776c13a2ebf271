#include "core/math/simd/relu_simd.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <bit>

#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/models/relu/sectors.hpp"
#include "core/math/random.hpp"
#include "tests/core/support.hpp"
#include "tests/core/targets.hpp"

namespace descent {
namespace {

using simd::block;

INSTANTIATE_TEST_SUITE_P(Targets, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return std::string(hwy::TargetName(target.param)); });

// On ARM64 this is NEON.
TEST(Dispatch, FindsAnInstructionSetWithVectors) {
    const std::int64_t best = hwy::SupportedAndGeneratedTargets().front();
    EXPECT_TRUE(best != HWY_SCALAR && best != HWY_EMU128) << hwy::TargetName(best);
}

std::vector<std::uint64_t> random_words(Index count) {
    std::vector<std::uint64_t> words(count);
    for (Index k = 0; k < count; ++k) words[k] = RandomStream(5, 0, Purpose::signs).bits(k)[0];
    words[0] = UINT64_MAX;
    return words;
}

Matrix active_on(const Points& rows, const Points& columns) {
    Matrix out(rows.rows(), columns.rows());
    for (Index i = 0; i < out.rows(); ++i) {
        for (Index j = 0; j < out.cols(); ++j) out(i, j) = rows.row(i).dot(columns.row(j)) > 0 ? 1 : 0;
    }
    return out;
}

TEST_P(Kernels, SignBitsAreRightOrMarkedUncertain) {
    for (const Index d : {1, 3, 17}) {
        constexpr Index count = 37;
        using Fixed = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic>;
        const Fixed rows = (30000 * gaussian_matrix(d, count, 1).colwise().normalized()).cast<std::int16_t>();
        const Fixed columns = (30000 * gaussian_matrix(block, d, 2).rowwise().normalized()).cast<std::int16_t>();
        std::vector<std::uint64_t> words(count);
        std::vector<simd::UncertainSign> uncertain(count);
        uncertain.resize(simd::sign_bits(rows.data(), count, d, columns.data(), 300, words.data(), uncertain.data()));
        std::vector<std::uint64_t> doubted(count);
        for (const simd::UncertainSign& sign : uncertain) doubted[sign.row] = sign.bits;
        for (int i = 0; i < count; ++i) {
            for (Index j = 0; j < block; ++j) {
                int product = 0;
                for (Index k = 0; k < d; ++k) product += (columns(j, k) * rows(k, i) + 16384) >> 15;
                EXPECT_EQ(((words[i] >> j) & 1U) != 0, product >= 300);
                EXPECT_EQ(((doubted[i] >> j) & 1U) != 0, std::abs(product) < 300);
            }
        }
    }
}

TEST_P(Kernels, MaskedSumsAddTheChosenRows) {
    const std::vector<std::uint64_t> words = random_words(7);
    for (const Index width : {4, 8, 12, 16, 20, 52}) {
        const Points values = gaussian_matrix(block, width, 1);
        Points sums = gaussian_matrix(7, width, 2);
        Points expected = sums;
        for (Index i = 0; i < 7; ++i) {
            for (Index j = 0; j < block; ++j)
                expected.row(i) += static_cast<double>((words[i] >> j) & 1U) * values.row(j);
        }
        simd::masked_sums(words.data(), 7, values.data(), width, sums.data());
        EXPECT_LT(gap(sums, expected), 1e-14) << width;
    }
}

TEST_P(Kernels, SharedBitsAreCounted) {
    for (const auto& [count, word_count] : {std::pair{1, 1}, {3, 33}, {13, 70}, {131, 5}}) {
        const std::vector<std::uint64_t> words = random_words(count * word_count);
        std::vector<double> counts(count * count, 1);
        std::vector<double> expected = counts;
        for (int i = 0; i < count; ++i) {
            for (int k = i; k < count; ++k) {
                for (int w = 0; w < word_count; ++w)
                    expected[i * count + k] += std::popcount(words[w * count + i] & words[w * count + k]);
            }
        }
        simd::shared_bits(words.data(), count, word_count, counts.data());
        EXPECT_EQ(counts, expected);
    }
}

TEST_P(Kernels, ReluSumsAreThePlainOnes) {
    for (const Index d : {1, 2, 3, 50}) {
        const Points points = gaussian_matrix(131, d, 1);
        const Points neurons = gaussian_matrix(67, d, 2);
        const Vector weights = gaussian_matrix(67, 1, 3);
        const Matrix hidden = (points * neurons.transpose()).cwiseMax(0);
        EXPECT_LT(gap(relu_sums(points, neurons, weights), hidden * weights), 1e-13) << d;
    }
}

TEST_P(Kernels, TheIndexPassIsThePlainLoop) {
    const std::vector<float> ends = {-2.5F, -0.3F, -0.2F, -0.1F, 0.7F, INFINITY};
    const std::vector<std::int32_t> first_piece = {0, 1, 4, 5};
    const simd::PieceIndex index{-2, 1, 3, first_piece.data(), ends.data()};
    for (const auto& [count, d] : {std::pair{1, 1}, {63, 3}, {65, 50}, {4201, 7}}) {
        SCOPED_TRACE(fmt::format("n = {}, d = {}", count, d));
        const Eigen::MatrixXf x = gaussian_matrix(count, d, 1).cast<float>();
        const Eigen::VectorXf y = gaussian_matrix(count, 1, 2).cast<float>();
        const Eigen::VectorXf direction = gaussian_matrix(d, 1, 3).normalized().cast<float>();
        std::vector<simd::Piece> pieces(6);
        for (int k = 0; k < 6; ++k) pieces[k] = {std::sin(k + 1), std::cos(k), 0, 0};
        std::vector<float> blocks((count / block + 2) * block * d);
        Matrix sums = Matrix::Zero(6, 2);
        Vector gradient = Vector::Zero(d);
        double squares = 0;
        for (int i = 0; i < count; ++i) {
            const double u = x.row(i).dot(direction);
            int piece = 0;
            while (u > ends[piece]) ++piece;
            const double residual = pieces[piece].slope * u + pieces[piece].intercept - y[i];
            sums(piece, 0) += residual;
            sums(piece, 1) += residual * u;
            squares += residual * residual;
            for (int k = 0; k < d; ++k) {
                gradient[k] += residual * pieces[piece].slope * x(i, k);
                blocks[(i / block * d + k) * block + i % block] = x(i, k);
            }
        }
        Vector found = Vector::Zero(d);
        EXPECT_NEAR(
            simd::index_pass(blocks.data(), y.data(), count, d, direction.data(), index, pieces.data(), found.data()),
            squares, 1e-6 * squares);
        EXPECT_LT(gap(found, gradient), 1e-5);
        Matrix found_sums(6, 2);
        for (int k = 0; k < 6; ++k) found_sums.row(k) << pieces[k].residual_sum, pieces[k].moment_sum;
        EXPECT_LT(gap(found_sums, sums), 1e-5);
    }
}

TEST_P(Kernels, ActivationsGrowAndSumLikeTheDenseMask) {
    for (const auto& [n, d] : {std::pair{1, 3}, {67, 5}, {9, 50}, {5, 20}, {3, 201}}) {
        const Points x = gaussian_matrix(n, d, 1);
        const Points neurons = gaussian_matrix(2213, d, 2);
        ActivationMasks masks(x);
        Matrix shared = Matrix::Zero(n, n);
        Index counted = 0;
        for (const Index p : {1, 63, 64, 65, 2213}) {
            SCOPED_TRACE(fmt::format("n = {}, d = {}, p = {}", n, d, p));
            masks.extend(neurons.topRows(p));
            masks.add_shared_counts(std::exchange(counted, p), shared);
            const Matrix active = active_on(x, neurons.topRows(p));
            const Matrix per_neuron = gaussian_matrix(p, d, 3);
            const Matrix per_point = gaussian_matrix(n, d, 4);
            EXPECT_LT(gap(masks.masked_sums(per_neuron), active * per_neuron), 1e-13);
            EXPECT_LT(gap(masked_sums(x, neurons.topRows(p), per_neuron), active * per_neuron), 1e-13);
            EXPECT_LT(gap(masks.masked_sums_f32(per_neuron), active * per_neuron), 1e-6);
            EXPECT_LT(gap(masks.transposed_sums(per_point), active.transpose() * per_point), 1e-13);
            EXPECT_LT(gap(masks.masked_dots_f32(per_neuron), row_dots(active * per_neuron, x)), 1e-5);
            const Vector pulls = 1e-60 * per_point.col(0);
            EXPECT_LT(gap(masks.transposed_sums_f32(pulls), active.transpose() * pulls.asDiagonal() * x), 1e-6);
            const Matrix both = active * active.transpose();
            EXPECT_EQ(gap(shared, both.triangularView<Eigen::Lower>()), 0);
        }
    }
}

TEST_P(Kernels, SignsTooCloseForFixedPointAreStillRight) {
    const Points x = gaussian_matrix(1, 7, 1);
    Points neurons = gaussian_matrix(100, 7, 2);
    for (Index j = 0; j < 99; ++j) {
        neurons.row(j) += ((j % 2 == 0 ? 1e-11 : -1e-11) - neurons.row(j).dot(x.row(0))) / x.squaredNorm() * x.row(0);
    }
    neurons.row(99).setZero();
    ActivationMasks masks(x);
    masks.extend(neurons);
    for (Index j = 0; j < 100; ++j) EXPECT_EQ(masks.active(0, j), j % 2 == 0) << j;
}

TEST(Sectors, GiveTheActivationsOfEveryDirection) {
    Points awkward(7, 2);
    awkward << 1, 0, 0, 1, -1, 0, 0, -1, 1, 1, 1, 1, -2, -2;
    const Points directions = gaussian_matrix(300, 2, 9);
    for (const Points& points : {Points(gaussian_matrix(1, 2, 1)), Points(gaussian_matrix(41, 2, 2)), awkward}) {
        const Sectors sectors(points);
        const Matrix expected = active_on(points, directions);
        Matrix active(points.rows(), sectors.size());
        for (Index i = 0; i < points.rows(); ++i) {
            for (Index s = 0; s < sectors.size(); ++s) active(i, s) = sectors.active(i, s) ? 1 : 0;
        }
        for (Index j = 0; j < directions.rows(); ++j) {
            EXPECT_EQ(gap(active.col(sectors.locate(directions.row(j).transpose())), expected.col(j)), 0);
        }
        const Matrix per_sector = gaussian_matrix(sectors.size(), 2, 3);
        const Vector weights = gaussian_matrix(points.rows(), 1, 4);
        EXPECT_LT(gap(sectors.dots(points, per_sector), row_dots(active * per_sector, points)), 1e-13);
        EXPECT_LT(gap(sectors.sums(points, weights), active.transpose() * weights.asDiagonal() * points), 1e-13);
    }
}

}  // namespace
}  // namespace descent
