// A fit on data knows its training rows and nothing else, whatever the model.
#include <fmt/format.h>

#include <set>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/encoding.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

/// The last column is the target, and NaN is a gap.
std::string csv_of(const Matrix& values) {
    std::string text;
    for (Index k = 0; k < values.cols(); ++k) text += fmt::format("c{}{}", k, k + 1 < values.cols() ? ',' : '\n');
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index k = 0; k < values.cols(); ++k)
            text += fmt::format("{}{}", values(row, k), k + 1 < values.cols() ? ',' : '\n');
    }
    return text;
}

/// Every model that takes data, and each way in which one of them chooses a value.
std::vector<std::string> every_fit_on(const std::string& data) {
    std::vector<std::string> out;
    for (const Model& model : models()) {
        const std::string text = fmt::format("model={}; steps=30; warmup=5; ", model.key);
        std::vector<std::string> ways = {text};
        const auto tunes = [&](const char* key) { return std::ranges::count(model.tunes, key) > 0; };
        if (tunes("ridge")) ways.insert(ways.end(), {text + "ridge=best; ", text + "ridge=[1e-3,0.1,10]; "});
        if (tunes("step_size")) ways.push_back(text + "step_size=[0.001,0.1]; ");
        for (const std::string& way : ways) {
            if (spec_of(data + way + "p=2").why_not_applicable().empty()) out.push_back(way);
        }
    }
    return out;
}

TEST(NoTestLeak, ChangingTheTestRowsChangesNoFitAndNoChoice) {
    for (const std::string task : {"regression", "classes"}) {
        Matrix values = gaussian_matrix(60, 5, 3);
        values.col(4) = values.col(0) + 0.5 * values.col(4);
        if (task == "classes") values.col(4) = values.col(4).cwiseSign();
        for (Index row = 0; row < 60; row += 7) values(row, 1) = NAN;
        const ScratchFile file(csv_of(values));
        const std::vector<Index> tested = RunData(spec_of(file.settings() + "n=30").problem(), 1, 0).test().rows;
        values(tested, Eigen::seqN(0, 4)) = 50 * gaussian_matrix(12, 4, 4);
        values(tested, 4).setConstant(task == "classes" ? 1 : 1000);
        const ScratchFile changed(csv_of(values));
        const std::vector<std::string> fits = every_fit_on(file.settings() + "n=30; ");
        ASSERT_GT(fits.size(), 20U);
        for (const std::string& fit : fits) {
            for (const char* encoding :
                 {"standardize=columns", "standardize=together; components=3", "standardize=off"}) {
                const std::string text = fmt::format("{}task={}; n=30; p=3; {}", fit, task, encoding);
                Trial before(1, 0);
                Trial after(1, 0);
                const Row row = before.fit(spec_of(file.settings() + text), {});
                const Row again = after.fit(spec_of(changed.settings() + text), {});
                ASSERT_EQ(row.message + again.message, "") << text;
                const Points& x = before.data()->train().x;
                EXPECT_EQ(gap(after.data()->train().x, x), 0) << text;
                EXPECT_EQ(gap(finished(after).predict(x), finished(before).predict(x)), 0) << text;
                EXPECT_NE(again.metrics[metric::test_mse], row.metrics[metric::test_mse]);
                for (const Quantity& metric : metrics()) {
                    if (!metric.as<Chosen>() || std::isnan(row.metrics[metric])) continue;
                    EXPECT_EQ(again.metrics[metric], row.metrics[metric]) << text;
                }
            }
        }
    }
}

// Each run has a table of its own, since one table may well have a pattern by chance.
TEST(NoTestLeak, RandomLabelsAreNotLearnedOnNarrowOrWideTables) {
    constexpr int tables = 40;
    for (const int d : {3, 300}) {
        std::map<std::string, double> errors;
        for (int table = 0; table < tables; ++table) {
            Matrix values = gaussian_matrix(20, d + 1, 100 + table);
            values.col(d) = values.col(d).cwiseSign();
            const ScratchFile file(csv_of(values));
            const std::string data = file.settings() + fmt::format("task=classes; n=16; p={}; ", d);
            for (const Model& model : models()) {
                const Row row = row_of(data + "steps=30; warmup=5; model=" + model.key);
                if (row.status == Status::ok) errors[model.key] += row.metrics[metric::test_error] / tables;
            }
        }
        EXPECT_GE(errors.size(), 9U);
        // 160 test rows give a standard error of 0.04.
        for (const auto& [model, error] : errors) EXPECT_NEAR(error, 0.5, 0.13) << model << " at d = " << d;
    }
}

TEST(NoTestLeak, CopiesOfARowStayOnOneSide) {
    for (const int copies : {2, 3, 6}) {
        const Matrix distinct = gaussian_matrix(22, 4, copies);
        const ScratchFile file(csv_of(distinct.replicate(copies, 1)));
        const std::string data = file.settings() + fmt::format("model=kernel; n={}", 11 * copies + 1);
        EXPECT_TRUE(mentions(joined(spec_of(data).problem().task->notes(), ""),
                             fmt::format("found {} repeated rows", 22 * (copies - 1))));
        double mean = 0;
        for (int run = 0; run < 30; ++run) {
            const RunData parts(spec_of(data).problem(), 1, run);
            ASSERT_EQ(std::ssize(parts.test().rows), 22 * copies / 5);
            ASSERT_EQ(std::ssize(parts.train().rows), 11 * copies + 1);
            std::map<Index, std::set<int>> sides;
            for (int side = 0; const Sample& part : {parts.train(), parts.validation(), parts.test()}) {
                for (const Index row : part.rows) sides[row % 22].insert(side);
                ++side;
            }
            for (const auto& [row, found] : sides) EXPECT_EQ(found.size(), 1U) << row;
            mean += row_of(data, run).metrics[metric::test_mse] / 30;
        }
        EXPECT_GT(mean, spec_of(data).problem().task->null_risk());
    }
}

TEST(NoTestLeak, RowsThatRepeatByChanceAreSplitLikeOthers) {
    Matrix answers = gaussian_matrix(200, 4, 1).cwiseSign();
    answers.col(3) = answers.leftCols(3).rowwise().prod();
    const ScratchFile file(csv_of(answers));
    EXPECT_EQ(files_of(*spec_of(file.settings()).problem().task)->dataset()->groups().copies(), 0U);
    EXPECT_LT(row_of(file.settings() + "model=kernel; n=100").metrics[metric::test_mse], 1e-12);
}

TEST(NoTestLeak, StandardizeOffTouchesNothing) {
    Matrix values = gaussian_matrix(40, 4, 2);
    values.col(0).setOnes();
    values.col(3) = values.leftCols(3) * Eigen::Vector3d(3, 1, 2);
    const ScratchFile file(csv_of(values));
    const std::string data = file.settings() + "standardize=off; model=linear; p=3; n=30";
    EXPECT_LT(row_of(data).metrics[metric::test_mse], 1e-25);
    EXPECT_NEAR(spec_of(data).problem().task->null_risk(), mean_square(values.col(3)), 1e-12);
    const RunData run(spec_of(data).problem(), 1, 0);
    EXPECT_EQ(gap(side_by_side({run.train().x, run.train().truth}), values(run.train().rows, Eigen::indexing::all)), 0);
}

TEST(NoTestLeak, WhatTheTrainingRowsDoNotVaryInContributesNothing) {
    Matrix values = gaussian_matrix(50, 7, 2);
    const ScratchFile plain(csv_of(values));
    const RunData few(spec_of(plain.settings() + "n=4; components=5").problem(), 1, 0);
    EXPECT_TRUE(few.test().x.rightCols(2).isZero(0));
    EXPECT_NEAR(few.train().x.squaredNorm(), 4 * 5, 1e-12);

    values(few.train().rows, 0) = 0.1 + 1e-16 * Eigen::Array4d(0, 1, -1, 2);
    const ScratchFile file(csv_of(values));
    for (const char* scaling : {"columns", "together"})
        EXPECT_TRUE(RunData(spec_of(file.settings() + "n=4; standardize=" + scaling).problem(), 1, 0)
                        .test()
                        .x.col(0)
                        .isZero(0));
}

TEST(NoTestLeak, ASweepOverNEncodesEachPointByItsOwnRows) {
    const ScratchFile file(made_table(100, 5, 0));
    Study study = study_with(R"("curves": [{"model": "kernel"}, {"model": "linear"}, {"model": "ntk"}], "runs": 2,
        "sweep": {"over": "n", "values": [5, 20, 70]})");
    study.force("inputs", std::string("data"));
    study.force("data", file.path());
    const DrawnStudy drawn(study);
    for (const Cell& cell : drawn.results.plan->cells)
        EXPECT_TRUE(same_bits(*drawn.results.row(cell, 1), Trial(1, 1).fit(drawn.results.spec(cell), {})));
    EXPECT_TRUE(mentions(drawn.caption, "test_points = 20"));
    EXPECT_EQ(drawn.mark("Predicting").label, "Predicting the mean (null risk)");
}

TEST(NoTestLeak, TheErrorWithoutNoiseIsThatOfTheFitToCleanLabels) {
    const ScratchFile file(made_table(100, 5, 0));
    const std::string text = file.settings() + "model=linear; p=5; n=20; ";
    EXPECT_NEAR(row_of(text + "noise=3", 0, {work::error_parts}).metrics[metric::bias_mse],
                row_of(text + "noise=0").metrics[metric::test_mse], 1e-10);
}

}  // namespace
}  // namespace descent
