// Products, elementary functions and random numbers in bulk, against the plain ones.
#include "core/math/linear_algebra/products.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/kernels/kernel.hpp"
#include "core/math/linear_algebra/single_precision_rows.hpp"
#include "core/math/random.hpp"
#include "tests/core/support.hpp"
#include "tests/core/targets.hpp"

namespace descent {
namespace {

TEST_P(Kernels, ProductsAreThoseOfBlasInEveryLayout) {
    for (const auto& [rows, depth, columns] :
         {std::array{1, 1, 1}, {7, 0, 3}, {33, 5, 1}, {65, 289, 13}, {200, 21, 7}, {9, 600, 6}, {5, 3, 800}}) {
        SCOPED_TRACE(fmt::format("{} × {} × {}", rows, depth, columns));
        const Matrix a = gaussian_matrix(rows, depth, 1);
        const Matrix b = gaussian_matrix(depth, columns, 2);
        const Matrix start = gaussian_matrix(rows, columns, 3);
        const Matrix expected = start - a * b;
        const Matrix found = product(a, b);
        EXPECT_LT(gap(start - found, expected), 1e-14);
        EXPECT_EQ(product(Points(a), Points(b)), found);
        Matrix sum = start;
        add_product(sum, a, b, {.sign = -1, .diagonal = 0});
        EXPECT_LT(gap(sum.triangularView<Eigen::Lower>(), expected.triangularView<Eigen::Lower>()), 1e-14);
        EXPECT_EQ(Matrix(sum.triangularView<Eigen::StrictlyUpper>()),
                  Matrix(start.triangularView<Eigen::StrictlyUpper>()));
    }
}

TEST_P(Kernels, AProductsEntryDoesNotDependOnItsNeighbours) {
    const Matrix a = gaussian_matrix(590, 1100, 1);
    const Matrix b = gaussian_matrix(1100, 15, 2);
    const Matrix whole = product(a, b);
    EXPECT_EQ(product(a.middleRows(571, 9), b.col(14)), whole.block(571, 14, 9, 1));
    EXPECT_EQ(product(a.topRows(70), b.leftCols(2)), whole.topLeftCorner(70, 2));
}

TEST_P(Kernels, RoughRowsGiveSevenDigitsWithOrWithoutABackground) {
    const Points neurons = gaussian_matrix(140, 101, 2);
    for (const double floor : {-9.0, -0.3, 1.0}) {
        Points x = gaussian_matrix(1031, 101, 1).cwiseMax(floor);
        x.row(1020).setConstant(std::max(floor, -1.0));
        const SinglePrecisionRows rows(x, {});
        const Matrix whole = rows.times(neurons, {0, 1031, 0, 140});
        EXPECT_LT(gap(whole, x * neurons.transpose()), 4e-7) << floor;
        EXPECT_EQ(rows.times(neurons, {1019, 8, 131, 3}), whole.block(1019, 131, 8, 3));
    }
}

TEST(Products, WeightedSumsServeWeightsOfAnyLength) {
    const Matrix all = gaussian_matrix(200, 300, 1);
    const TileSource source = [&](const Tile& tile) -> Matrix {
        return all.block(tile.row, tile.column, tile.rows, tile.columns);
    };
    for (const Index other : {1, 257, 300}) {
        const Matrix first = gaussian_matrix(other, 2, 2);
        const Matrix second = gaussian_matrix(300, 2, 3);
        const std::vector<Matrix> sums = weighted_sums(200, 1, source, {&first, &second}, {});
        EXPECT_LT(gap(sums[0], all.leftCols(other) * first), 1e-14);
        EXPECT_LT(gap(sums[1], all * second), 1e-14);
        EXPECT_EQ(weighted_sums(200, 1, source, {&first}, {})[0], sums[0]);
    }
}

TEST_P(Kernels, ElementaryFunctionsAreTheStandardOnes) {
    using enum simd::Function;
    const std::vector<std::pair<simd::Function, double (*)(double)>> plain = {
        {rectifier, [](double t) { return std::max(t, 0.0); }},
        {step, [](double t) { return t > 0 ? 1.0 : 0.0; }},
        {exp, [](double t) { return std::exp(t); }},
        {exp_of_negative_root, [](double t) { return std::exp(-std::sqrt(t)); }},
        {sin, [](double t) { return std::sin(t); }},
        {cos, [](double t) { return std::cos(t); }},
        {asin, [](double t) { return std::asin(t); }},
        {inverse_root, [](double t) { return 1 / std::sqrt(t); }},
        {erf, [](double t) { return std::erf(t); }},
        {tanh, [](double t) { return std::tanh(t); }},
        {tanh_slope, [](double t) { return std::pow(std::cosh(t), -2); }}};
    Vector inputs(211);
    inputs << 3 * gaussian_matrix(200, 1, 1), 0, 1e-200, -1e-9, 40, -40, 705, -800, 1e5, -1e18, 1e300, 29999;
    for (const auto& [function, expected] : plain) {
        Vector found = inputs;
        simd::apply(function, found.data(), found.size());
        for (Index k = 0; k < inputs.size(); ++k) {
            SCOPED_TRACE(fmt::format("function {} of {}", static_cast<int>(function), inputs[k]));
            const double wanted = expected(inputs[k]);
            if (!std::isfinite(wanted)) {
                EXPECT_FALSE(std::isfinite(found[k]));
                continue;
            }
            EXPECT_NEAR(found[k], wanted, 2e-15 * std::abs(wanted) + 1e-300);
            double alone = inputs[k];
            simd::apply(function, &alone, 1);
            EXPECT_EQ(alone, found[k]);
        }
    }
}

TEST_P(Kernels, KernelMatricesAreTheirFunctionsOfTheAngle) {
    Points x = gaussian_matrix(23, 3, 1);
    x.row(1) = x.row(0) + 1e-7 * x.row(1);
    x.row(2) = -x.row(0);
    x.rowwise().normalize();
    for (const KernelKind& kind : kernel_kinds()) {
        for (const Activation& activation : activations()) {
            for (const int depth : {1, 3}) {
                const Kernel kernel{&kind, false, &activation, depth, 0.7};
                const Matrix expected = Matrix::NullaryExpr(23, 23, [&, at = kernel.by_angle()](Index i, Index k) {
                    return at(2 * std::atan2((x.row(i) - x.row(k)).norm(), (x.row(i) + x.row(k)).norm()));
                });
                EXPECT_LT(gap(kernel.block(x, x), expected), 1e-13) << kind.key << ' ' << activation.key;
            }
        }
    }
}

TEST_P(Kernels, RandomNumbersInBulkAreThoseDrawnSingly) {
    const RandomStream stream(0x123456789ABCDEF, 7, Purpose::neurons);
    const Vector uniforms = stream.uniforms(700);
    for (Index k = 0; k < 700; ++k) EXPECT_EQ(uniforms[k], stream.uniform(k));
    const Points normals = stream.normal_rows(5, 300, 5);
    for (Index k = 0; k < normals.size(); ++k) {
        for (Index pair = k % 5 / 2;; pair += 1 << 24) {
            const auto bits = stream.bits(5 + k / 5, pair);
            const Eigen::Vector2d point(2 * unit_interval(bits[0]) - 1, 2 * unit_interval(bits[1]) - 1);
            const double square = point.squaredNorm();
            if (square >= 1) continue;
            EXPECT_NEAR(normals(k / 5, k % 5), point[k % 5 % 2] * std::sqrt(-2 * std::log(square) / square), 1e-14);
            break;
        }
    }
}

}  // namespace
}  // namespace descent
