// What a sweep shares between its fits, and what a fit shares between cores.
#include <fmt/format.h>

#include <algorithm>
#include <latch>
#include <thread>

#include "core/base/errors.hpp"
#include "core/base/system/cores.hpp"
#include "core/math/least_squares/growing_features.hpp"
#include "core/run/runner.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

TEST(SharedWork, AFactorGrowsToTheBitsOfAFreshOne) {
    const Matrix features = gaussian_matrix(700, 770, 1);
    const Matrix gram = features * features.transpose();
    const Vector y = gaussian_matrix(700, 1, 2);
    Cholesky grown;
    grown.reserve(700);
    for (const Index n : {1, 2, 7, 64, 65, 257, 300, 700}) {
        const auto corner = gram.topLeftCorner(n, n);
        Cholesky fresh;
        ASSERT_TRUE(grown.factor(corner, 0) && fresh.factor(corner, 0));
        EXPECT_EQ(grown.solve(y.head(n)), fresh.solve(y.head(n))) << n;
        EXPECT_LT(gap(corner * grown.solve(y.head(n)), y.head(n)), 1e-12) << n;
    }
    ASSERT_TRUE(grown.factor(gram, 3));
    EXPECT_LT(gap(gram * grown.solve(y) + 3 * grown.solve(y), y), 1e-12);
    EXPECT_FALSE(grown.factor(gram, -1e4));
}

TEST(SharedWork, OneReductionServesEveryRidgeAndKeepsTheGuard) {
    for (const auto& [n, p] : {std::pair{169, 190}, {197, 155}}) {
        for (const double decades : {0.0, 8.0}) {
            const Vector sizes = Eigen::pow(10, Eigen::ArrayXd::LinSpaced(p, 0, -decades));
            const Matrix matrix = gaussian_matrix(n, p, 1) * sizes.asDiagonal();
            const StoredFeatures features(matrix);
            LeastSquares system(features, {.penalties = 40});
            for (const double penalty : {0.0, 1e-14, 1e-6, 10.0}) {
                const Vector y = gaussian_matrix(n, 1, penalty < 1 ? 2 : 3);
                const LinearSolution found = system.solve(y, penalty, 1e-12);
                const Vector expected = dense_least_norm(matrix, y, penalty);
                EXPECT_LT(gap(found.weights_for(features), expected), 1e-6) << n << ' ' << decades << ' ' << penalty;
                EXPECT_LT(gap(found.fitted, matrix * expected), 1e-6) << n << ' ' << decades << ' ' << penalty;
            }
        }
    }
    for (const Index n : {1, 32, 33, 34, 64, 65, 66, 230}) {
        const Matrix matrix = gaussian_matrix(n, 240, 1);
        const Vector y = gaussian_matrix(n, 1, 2);
        BandForm band(Matrix((matrix * matrix.transpose()).triangularView<Eigen::Lower>()), {});
        EXPECT_FALSE(band.factor(-1e4));
        ASSERT_TRUE(band.factor(2));
        EXPECT_LT(gap(matrix.transpose() * band.solve(y), dense_least_norm(matrix, y, 2)), 1e-12) << n;
    }
}

TEST(SharedWork, FeaturesGrowToTheBitsOfFreshOnes) {
    const Matrix all = gaussian_matrix(290, 600, 1);
    const TileSource source = [&](const Tile& tile) -> Matrix {
        return all.block(tile.row, tile.column, tile.rows, tile.columns);
    };
    using Sizes = std::vector<std::pair<Index, Index>>;
    for (const Sizes& sizes :
         {Sizes{{40, 1}, {40, 39}, {40, 40}, {40, 250}, {40, 256}, {40, 300}, {40, 600}},
          Sizes{{1, 30}, {29, 30}, {31, 30}, {257, 30}, {290, 30}}, Sizes{{5, 280}, {200, 280}, {290, 280}},
          Sizes{{17, 600}, {41, 600}, {130, 600}, {289, 600}}, Sizes{{41, 270}, {41, 280}, {41, 300}, {41, 600}}}) {
        // The third holds two slices of 41 rows, but only one of the 42 that they take up.
        for (const double kept_bytes : {0.0, 1e5, 8.0 * 41 * 2 * simd::slice, 1e9}) {
            GrowingFeatures grown(source, kept_bytes, {});
            grown.reserve(sizes[2].first, sizes[2].second);
            for (const auto& [n, p] : sizes) {
                SCOPED_TRACE(fmt::format("{} × {}, keeping {}", n, p, kept_bytes));
                GrowingFeatures fresh(source, 1e9, {});
                for (GrowingFeatures* features : {&grown, &fresh}) features->resize(n, p, 0.3);
                const Matrix h = 0.3 * all.topLeftCorner(n, p);
                const bool wide = p >= n;
                const Matrix expected = wide ? Matrix(h * h.transpose()) : Matrix(h.transpose() * h);
                const Matrix found = wide ? grown.gram() : grown.scatter();
                EXPECT_LT(gap(found, expected.triangularView<Eigen::Lower>()), 1e-14);
                EXPECT_EQ(found, wide ? fresh.gram() : fresh.scatter());
                EXPECT_EQ(grown.block(0, p), h);
                const Vector weights = all.row(0).head(p);
                const Vector dual = all.col(0).head(n);
                EXPECT_LT(gap(grown.times(weights), h * weights), 1e-14);
                EXPECT_LT(gap(grown.transposed_times(dual), h.transpose() * dual), 1e-14);
                EXPECT_EQ(grown.times(weights), fresh.times(weights));
                EXPECT_EQ(grown.transposed_times(dual), fresh.transposed_times(dual));
            }
        }
    }
}

TEST(Runner, ALongSweepGivesWhatItsLoneFitsGive) {
    const auto check = [](const std::string& curve, const std::string& sweep, double tolerance) {
        const Results results = Runner(1).run(study_with(fmt::format(
            R"("settings": {{"d": 6, "n": 160, "p": 180, "truth": "u^2", "noise": 0.1, "test_points": 200}}, "runs": 1,
            "curves": [{{{}}}], "sweep": {{{}}})",
            curve, sweep)));
        for (const Cell& cell : results.plan->cells) {
            const Row alone = Trial(1, 0).fit(results.spec(cell), {});
            ASSERT_EQ(alone.message, "") << curve;
            if (tolerance == 0) {
                EXPECT_TRUE(same_bits(*results.row(cell, 0), alone)) << curve << sweep << cell.at[0];
            }
            const double error = alone.metrics[metric::test_mse];
            EXPECT_NEAR(results.row(cell, 0)->metrics[metric::test_mse], error, tolerance * error) << curve;
        }
    };
    for (const char* curve :
         {R"("model": "random-features")", R"("model": "random-fourier", "ridge": 1e-3)",
          R"("model": "ntk", "activation": "tanh")", R"("model": "ntk")", R"("model": "polynomial", "ridge": 1e-3)",
          R"("model": "ntk-infinite")", R"("model": "kernel", "ridge": 1e-3)"}) {
        if (!mentions(curve, "kernel") && !mentions(curve, "infinite"))
            check(curve, R"("over": "p", "values": [2, 50, 165, 257, 300])", 0);
        check(curve, R"("over": "n", "values": [3, 64, 101, 120, 131, 200, 257, 270])", 0);
        if (!mentions(curve, "ridge"))
            check(curve, R"("over": "ridge", "values": [0, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.01, 1, 9])", 1e-8);
    }
}

/// 120 inputs, of which many are 0 in most rows, and so are constant on a few training rows.
std::string table_like_images(bool with_a_gap) {
    const Matrix x = gaussian_matrix(300, 120, 1);
    std::string text;
    for (Index k = 0; k < x.cols(); ++k) text += fmt::format("x{},", k);
    text += "y\n";
    for (Index row = 0; row < x.rows(); ++row) {
        for (Index k = 0; k < x.cols(); ++k) {
            const double value = 1000 + std::max(0.0, x(row, k) - static_cast<double>(k) / 60);
            text += with_a_gap && k == 3 && row % 9 == 0 ? "," : fmt::format("{},", value);
        }
        text += x(row, 0) > 0.5 ? "high\n" : x(row, 0) < -0.5 ? "low\n" : "middle\n";
    }
    return text;
}

TEST(Runner, ASweepOverTheRowsOfImagesGivesWhatItsLoneFitsGive) {
    for (const bool with_a_gap : {false, true}) {
        const ScratchFile file(table_like_images(with_a_gap));
        for (const char* curve :
             {R"("model": "random-fourier")", R"("model": "random-features", "bias": true, "ridge": "best")",
              R"("model": "random-features", "loss": "logistic", "ridge": 1e-3)",
              R"("model": "random-fourier", "ridge": [1e-3, 0.1], "label_noise": 0.1)"}) {
            Study study = study_with(fmt::format(
                R"("settings": {{"inputs": "data", "standardize": "together", "p": 60, "test_points": 50}}, "runs": 1,
                "curves": [{{{}}}], "sweep": {{"over": "n", "values": [1, 4, 30, 101, 150]}})",
                curve));
            study.settings["data"] = file.path();
            const Results results = Runner(1).run(study);
            EXPECT_TRUE(!with_a_gap || results.plan->groups.size() == 5) << curve;
            EXPECT_TRUE(with_a_gap || results.plan->groups.size() == 1) << curve;
            for (const Cell& cell : results.plan->cells) {
                const Row& found = *results.row(cell, 0);
                const Row alone = Trial(1, 0).fit(results.spec(cell), {});
                ASSERT_EQ(alone.message, "") << curve;
                for (const Quantity* error : {&metric::test_mse, &metric::train_mse, &metric::test_error}) {
                    const double wanted = alone.metrics[*error];
                    EXPECT_NEAR(found.metrics[*error], wanted, 1e-7 * std::max(1.0, wanted)) << curve << cell.at[0];
                }
                // A sweep that is resumed at this n has the same bits.
                Trial resumed(1, 0, {}, results.plan->groups.back().sweep_context);
                EXPECT_TRUE(same_bits(found, resumed.fit(results.spec(cell), {}))) << curve << cell.at[0];
            }
        }
    }
}

TEST(Runner, OneFitHasTheSameBitsOnAnyNumberOfCores) {
    for (const char* curve : {R"("model": "ntk-infinite", "n": 700)", R"("model": "random-features", "p": 700)",
                              R"("model": "ntk", "p": 700)", R"("model": "network", "p": 2000, "steps": 2)",
                              R"("model": "two-layer", "n": 2000, "p": 1100, "steps": 2, "step_size": 0.1)"}) {
        const Study study = study_with(fmt::format(
            R"("settings": {{"d": 10, "n": 600, "truth": "u^2", "test_points": 600}}, "runs": 1, "curves": [{{{}}}])",
            curve));
        const Results alone = Runner(1).run(study);
        const Results shared = Runner(3).run(study);
        const Cell& cell = alone.plan->cells.front();
        EXPECT_EQ(alone.row(cell, 0)->message, "");
        EXPECT_TRUE(same_bits(*alone.row(cell, 0), *shared.row(cell, 0))) << curve;
    }
}

TEST(Runner, IdleCoresJoinALoopAndPassOnWhatItThrows) {
    allow_cores(2);
    const CoreInUse core;
    std::latch both(2);
    std::vector<int> calls(100);
    in_parallel(100, [&](Index part) {
        if (part < 2) both.arrive_and_wait();
        ++calls[part];
    });
    EXPECT_EQ(std::ranges::count(calls, 1), 100);
    EXPECT_THROW(in_parallel(9, [](Index part) { part == 4 ? throw Stopped() : void(); }), Stopped);
    const CoreInUse other;
    const auto here = std::this_thread::get_id();
    in_parallel(100, [&](Index /*part*/) { EXPECT_EQ(std::this_thread::get_id(), here); });
}

}  // namespace
}  // namespace descent
