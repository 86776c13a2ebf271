#include <fmt/format.h>
#include <glpk.h>

#include <boost/math/special_functions/hermite.hpp>
#include <boost/math/special_functions/legendre.hpp>
#include <numbers>

#include "core/base/errors.hpp"
#include "core/base/memo.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/math/least_squares/linear_programs.hpp"
#include "core/math/least_squares/simplex.hpp"
#include "core/math/polynomials.hpp"
#include "core/math/quadrature.hpp"
#include "core/math/random.hpp"
#include "core/math/sobol.hpp"
#include "core/math/special_functions.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

TEST(Random, ASmallerTableIsACornerOfALargerOne) {
    const RandomStream stream(7, 2, Purpose::inputs);
    EXPECT_EQ(gap(stream.normal_rows(3, 5, 3), stream.normal_rows(0, 20, 8).block(3, 0, 5, 3)), 0);
    EXPECT_EQ(gap(stream.signs(5), stream.signs(50).head(5)), 0);
}

TEST(Random, StartsWithThePublishedAnswerOfPhilox) {
    const RandomStream stream(0, 0, Purpose::inputs);
    EXPECT_EQ(stream.bits(0)[0], 0x6627e8d5e169c58dU);
    EXPECT_EQ(stream.bits(0)[1], 0xbc57ac4c9b00dbd8U);
    EXPECT_NEAR(stream.uniform(0), 0x0.6627e8d5e169c58dp0, 1e-15);
    const double a = 2 * 0x0.6627e8d5e169c58dp0 - 1;
    const double b = 2 * 0x0.bc57ac4c9b00dbd8p0 - 1;
    const double scale = std::sqrt(-2 * std::log(a * a + b * b) / (a * a + b * b));
    EXPECT_NEAR(stream.normal_rows(0, 1, 2)(0, 0), a * scale, 1e-14);
    EXPECT_NEAR(stream.normal_rows(0, 1, 2)(0, 1), b * scale, 1e-14);
    EXPECT_GT(unit_interval(0), 0);
    EXPECT_LT(unit_interval(UINT64_MAX), 1);
}

TEST(Random, HasThePublishedAnswersForOtherKeysAndCounters) {
    using Bits = std::array<std::uint64_t, 2>;
    EXPECT_EQ(RandomStream(UINT64_MAX, -1, Purpose{UINT32_MAX}).bits(UINT32_MAX, UINT32_MAX),
              (Bits{0x408f276d41c83b0eU, 0xa20bc7c66d5451fdU}));
    EXPECT_EQ(RandomStream(0x299f31d0a4093822U, 0x13198a2e, Purpose{0x03707344}).bits(0x243f6a88, 0x85a308d3),
              (Bits{0xd16cfe0994fdccebU, 0x5001e42024126ea1U}));
}

TEST(Random, HasTheMomentsOfItsLaws) {
    constexpr Index count = 100000;
    const double error = 4 / std::sqrt(count);
    const RandomStream stream(3, 1, Purpose::neurons);
    const Matrix x = stream.normal_rows(0, count, 3);
    for (Index k = 0; k < 3; ++k) {
        EXPECT_NEAR(x.col(k).mean(), 0, error);
        EXPECT_NEAR(x.col(k).squaredNorm() / count, 1, std::sqrt(2) * error);
        EXPECT_NEAR(x.col(k).array().square().square().mean(), 3, std::sqrt(96) * error);
        EXPECT_NEAR(x.col(k).dot(x.col((k + 1) % 3)) / count, 0, error);
    }
    EXPECT_NEAR(stream.signs(count).mean(), 0, error);
    for (const RandomStream& other :
         {RandomStream(4, 1, Purpose::neurons), RandomStream(3, 2, Purpose::neurons),
          RandomStream(3, 1, Purpose::noise), RandomStream(3 + (1ULL << 32U), 1, Purpose::neurons)}) {
        EXPECT_NEAR(other.normals(count).dot(x.col(0)) / count, 0, error);
    }
}

TEST(Sobol, FillsEveryStratumOnce) {
    const Points x = sobol_points(256, 5, 3);
    for (Index k = 0; k < 5; ++k) {
        std::vector<int> counts(256);
        for (Index row = 0; row < 256; ++row) ++counts[static_cast<int>(256 * x(row, k))];
        EXPECT_EQ(counts, std::vector(256, 1));
    }
    EXPECT_NEAR(normal_quantile(0.975), 1.959963984540054, 1e-8);
    EXPECT_NEAR(chi_square_quantile(0.5, 2), 2 * std::numbers::ln2, 1e-8);
}

Matrix orthonormal_columns(Index rows, Index columns, int seed) {
    Matrix q = gaussian_matrix(rows, columns, seed);
    for (Index k = 0; k < columns; ++k) {
        for (Index pass = 0; pass < 2 * k; ++pass) q.col(k) -= q.col(k).dot(q.col(pass % k)) * q.col(pass % k);
        q.col(k).normalize();
    }
    return q;
}

/// Its singular values fall evenly, on a log scale, from 1 to `least`.
Matrix with_spectrum(Index rows, Index columns, Index rank, double least) {
    Matrix left = orthonormal_columns(rows, rank, 1);
    for (Index k = 1; k < rank; ++k)
        left.col(k) *= std::pow(least, static_cast<double>(k) / static_cast<double>(rank - 1));
    return left * orthonormal_columns(columns, rank, 2).transpose();
}

TEST(LeastSquares, AgreesWithTheSvdOnEveryPath) {
    struct Case {
        Index rows;
        Index columns;
        Index rank;
        double least;
        double tolerance;
    };
    for (const Case& shape : {Case{1, 1, 1, 1, 1e-12},
                              {1, 7, 1, 1, 1e-12},
                              {7, 1, 1, 1, 1e-12},
                              {13, 13, 13, 0.1, 1e-10},
                              {13, 1201, 13, 0.1, 1e-10},
                              {61, 13, 13, 0.1, 1e-10},
                              {21, 701, 9, 0.1, 1e-9},
                              {41, 17, 9, 0.1, 1e-9},
                              {21, 701, 21, 1e-4, 1e-6},
                              {21, 701, 21, 1e-9, 1e-5},
                              {41, 17, 17, 1e-9, 1e-5}}) {
        const Matrix matrix = with_spectrum(shape.rows, shape.columns, shape.rank, shape.least);
        const Vector y = gaussian_matrix(shape.rows, 1, 3);
        const Vector singular = dense_singular_values(matrix);
        const StoredFeatures features(matrix);
        for (const Index stored : {LeastSquares::default_stored_entries, Index{1}}) {
            LeastSquares system(features, {}, stored);
            for (const auto& [penalty, cutoff] :
                 {std::pair{0.0, 1e-12}, {1e-2, 1e-12}, {1e-6, 1e-12}, {0.0, 0.27}, {0.0, 1.7e-6}}) {
                SCOPED_TRACE(fmt::format("{}×{} of rank {} down to {}, penalty {}, cutoff {}, {} stored", shape.rows,
                                         shape.columns, shape.rank, shape.least, penalty, cutoff, stored));
                const Vector expected = dense_least_norm(matrix, y, penalty, cutoff);
                const LinearSolution found = system.solve(y, penalty, cutoff);
                EXPECT_LT(gap(found.weights_for(features), expected), shape.tolerance);
                EXPECT_LT(gap(found.fitted, matrix * expected), shape.tolerance);
                EXPECT_NEAR(found.norm / expected.norm(), 1, shape.tolerance);
                EXPECT_EQ(found.rank.value_or(-1), penalty > 0 ? -1 : (singular.array() > cutoff).count());
            }
            EXPECT_LT(gap(system.singular_values(), singular), 1e-12);
            const double least = shape.rank == shape.rows ? shape.least * shape.least : 0;
            EXPECT_NEAR(system.least_eigenvalue(), least, 1e-5 * least);
        }
    }
}

TEST(LeastSquares, ASideBeyondLapacksIntegersIsRefused) {
    EXPECT_NO_THROW(require_lapack_workspace(26000, 3));
    EXPECT_THROW(require_lapack_workspace(27000, 3), SolveError);
    EXPECT_THROW(require_lapack_workspace(Index{1} << 33, 2), SolveError);
}

TEST(LeastSquares, AZeroMatrixGivesZeroWeights) {
    for (const Index columns : {2, 5, 40}) {
        const StoredFeatures features(Matrix::Zero(5, columns));
        const LinearSolution found = LeastSquares(features, {}, 1).solve(Vector::Ones(5), 0, 1e-12);
        EXPECT_EQ(found.weights_for(features).norm(), 0);
        EXPECT_EQ(found.rank.value_or(-1), 0);
    }
}

TEST(LeastSquares, StopsWhenAsked) {
    std::stop_source source;
    source.request_stop();
    const StoredFeatures features(gaussian_matrix(5, 9, 1));
    EXPECT_THROW(LeastSquares(features, {source.get_token()}).solve(Vector::Ones(5), 0, 0), Stopped);
}

TEST(LeastL1, HasADualCertificate) {
    for (const auto& [n, p] : {std::pair{1, 2}, {5, 6}, {12, 50}, {12, 900}, {30, 3001}}) {
        SCOPED_TRACE(fmt::format("{}×{}", n, p));
        const Matrix features = gaussian_matrix(n, p, p);
        const Vector y = 1e3 * gaussian_matrix(n, 1, 1);
        const Vector weights = least_l1(features, y);
        EXPECT_LT(gap(features * weights, y), 1e-11);
        ASSERT_EQ((weights.array() != 0).count(), n);
        Matrix support(n, n);
        for (Index k = 0, row = 0; k < p; ++k) {
            if (weights[k] != 0) support.row(row++) = std::copysign(1.0, weights[k]) * features.col(k).transpose();
        }
        const Vector dual = dense_least_norm(support, Vector::Ones(n));
        EXPECT_LT((features.transpose() * dual).cwiseAbs().maxCoeff(), 1 + 1e-7);
    }
}

TEST(LeastL1, RecoversASparseVectorAndRefusesTheImpossible) {
    const Matrix features = gaussian_matrix(30, 400, 5);
    Vector sparse = Vector::Zero(400);
    EXPECT_EQ(least_l1(features, Vector::Zero(30)).norm(), 0);
    sparse[7] = 2;
    sparse[399] = -0.5;
    EXPECT_LT(gap(least_l1(features, features * sparse), sparse), 1e-10);
    EXPECT_THROW(least_l1(Matrix::Ones(2, 40), Vector::LinSpaced(2, 1, 2)), SolveError);
}

TEST(Simplex, TheLibraryKeepsItsThreadsApart) {
    EXPECT_NE(glp_config("TLS"), nullptr);
}

TEST(Simplex, ASolveCanBeStopped) {
    std::stop_source stop;
    {
        EqualityProgram program(gaussian_matrix(40, 1, 1), stop.get_token());
        program.add(gaussian_matrix(40, 300, 2), 1);
        stop.request_stop();
        EXPECT_THROW(program.solve(EqualityProgram::Method::dual), Stopped);
    }
    EXPECT_NO_THROW(least_l1(gaussian_matrix(5, 60, 2), gaussian_matrix(5, 1, 1)));
}

TEST(Simplex, AnErrorInsideTheLibraryIsASolveErrorAndTheNextSolveWorks) {
    try {
        const EqualityProgram without_rows{Vector()};
        ADD_FAILURE() << "no error";
    } catch (const SolveError& error) {
        EXPECT_TRUE(mentions(error.what(), "glp_add_rows"));
    }
    EXPECT_THROW(least_l1(Matrix::Constant(2, 40, NAN), Vector::Ones(2)), SolveError);
    EXPECT_NO_THROW(least_l1(gaussian_matrix(5, 60, 2), gaussian_matrix(5, 1, 1)));
}

TEST(NonnegativeFit, KeepsWhatIsPositive) {
    EXPECT_LT(gap(nonnegative_fit(Matrix::Identity(3, 3), Eigen::Vector3d(1, -2, 3)), Eigen::Vector3d(1, 0, 3)), 1e-9);
}

double gaussian_mean(const RealFunction& f) {
    double sum = 0;
    for (const QuadratureNode& node : adapt_quadrature(f, normal_density, -12, 12, 48).nodes)
        sum += node.weight * node.value;
    return sum;
}

TEST(Quadrature, FindsKinksAndJumpsWhereverTheyLie) {
    for (const double at : {0.0, 1e-4, 0.123456, 0.4999, 0.5, -1.00001, std::numbers::e}) {
        const double tail = std::erfc(at / std::numbers::sqrt2) / 2;
        const double density = std::exp(-at * at / 2) / std::sqrt(2 * std::numbers::pi);
        EXPECT_NEAR(gaussian_mean([&](double u) { return u > at ? 1 : 0; }), tail, 1e-10) << at;
        EXPECT_NEAR(gaussian_mean([&](double u) { return std::max(u - at, 0.0); }), density - at * tail, 1e-11) << at;
    }
}

TEST(Quadrature, TellsAPoleFromAnIntegrableSpike) {
    const auto rule = [](const RealFunction& f) { return adapt_quadrature(f, normal_density, -12, 12, 48); };
    EXPECT_NEAR(rule([](double u) { return 1 / (u - 0.3); }).unbounded_at.value_or(NAN), 0.3, 1e-6);
    EXPECT_LT(rule([](double u) { return std::sqrt(u); }).not_finite_at.value_or(NAN), 0);
    EXPECT_FALSE(rule([](double u) { return std::log(std::abs(u)); }).unbounded_at);
    EXPECT_NEAR(gaussian_mean([](double u) { return std::log(std::abs(u)); }),
                -(std::numbers::egamma + std::numbers::ln2) / 2, 1e-9);
}

TEST(Polynomials, MatchBoosts) {
    std::vector<double> hermites(13);
    std::vector<double> zonals(13);
    for (const double t : {-0.9, 0.0, 0.37, 1.0}) {
        Polynomials::hermite(12).evaluate(t, hermites);
        Polynomials::zonal(3, 12).evaluate(t, zonals);
        for (int l = 0; l <= 12; ++l) {
            const double expected =
                boost::math::hermite(l, t / std::numbers::sqrt2) / std::sqrt(std::pow(2, l) * std::tgamma(l + 1));
            EXPECT_NEAR(hermite(l, t), expected, 1e-12);
            EXPECT_NEAR(hermites[l], expected, 1e-12);
            EXPECT_NEAR(zonals[l], std::sqrt(2 * l + 1) * boost::math::legendre_p(l, t), 1e-12);
            EXPECT_NEAR(zonal_harmonic(l, 2, t), l == 0 ? 1 : std::numbers::sqrt2 * std::cos(l * std::acos(t)), 1e-12);
        }
    }
    EXPECT_DOUBLE_EQ(harmonic_count(5, 2), 2);
    EXPECT_DOUBLE_EQ(harmonic_count(5, 3), 11);
    EXPECT_DOUBLE_EQ(harmonic_count(2, 10), 54);
    EXPECT_NEAR(std::pow(zonal_harmonic(3, 10, 1), 2), 210, 1e-9);
}

TEST(Memo, ForgetsWhatWasUsedLongestAgo) {
    Memo<int, int> memo(2);
    int built = 0;
    for (const int key : {1, 2, 1, 3, 1}) memo.get(key, [&] { return ++built; });
    EXPECT_EQ(built, 3);
    EXPECT_EQ(*memo.get(2, [&] { return ++built; }), 4);
}

}  // namespace
}  // namespace descent
