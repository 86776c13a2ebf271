#include "core/run/runner.hpp"

#include <thread>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/io/study_file.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/run/process_setup.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

Study every_feature() {
    return load_study("tests/samples/every-feature.json").study;
}

void expect_same(const Results& a, const Results& b) {
    ASSERT_EQ(a.rows.size(), b.rows.size());
    for (std::size_t slot = 0; slot < a.rows.size(); ++slot) {
        ASSERT_TRUE(a.rows[slot] && b.rows[slot]);
        EXPECT_TRUE(same_bits(*a.rows[slot], *b.rows[slot])) << a.plan->units[slot / a.plan->runs].key;
    }
}

/// The deadline only keeps a broken runner from hanging the tests.
bool eventually(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 60000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return condition();
}

TEST(Runner, OneThreadAndManyGiveTheSameBits) {
    const Results alone = Runner(1).run(every_feature());
    expect_same(alone, Runner(set_up_process(4)).run(every_feature()));
    set_up_process(1);
    for (const Cell& cell : alone.plan->cells) {
        const bool too_wide = alone.spec(cell).model().key == "linear" && cell.at[0] > 12;
        EXPECT_EQ(alone.row(cell, 1)->status, too_wide ? Status::not_applicable : Status::ok)
            << alone.row(cell, 1)->message;
    }
}

TEST(Runner, TheCacheChangesNoBitAndSolvesNothingTwice) {
    Study study =
        study_with(R"("settings": {"n": 12, "test_points": 50}, "sweep": {"over": "p", "values": [3, 90]}, "runs": 2,
        "view": {"plots": ["min_eig"]})");
    Runner runner(2);
    runner.run(study);
    EXPECT_EQ(runner.fits_begun(), 4U);
    study.view = {};
    study.title = "Another view";
    study.force("tau", 5.0);
    expect_same(runner.run(study), Runner(1).run(study));
    EXPECT_EQ(runner.fits_begun(), 4U);
    study.sweeps[0].values = {3, 10, 90};
    study.runs = 3;
    expect_same(runner.run(study), Runner(1).run(study));
    EXPECT_EQ(runner.fits_begun(), 9U);
    study.seed = 2;
    runner.run(study);
    EXPECT_EQ(runner.fits_begun(), 18U);
    study.view.plots = {{{"noise_mse"}}};
    expect_same(runner.run(study), Runner(1).run(study));
}

TEST(Runner, DroppingAJobStopsIt) {
    Runner runner(2);
    for (const std::string curve : {R"("model": "network")", R"("model": "network", "d": 3)",
                                    R"("model": "single-index")", R"("solver": "sgd")"}) {
        const std::size_t before = runner.fits_begun();
        auto job = runner.start(study_with(R"("settings": {"steps": 1e9, )" + curve + "}"));
        ASSERT_TRUE(eventually([&] { return runner.fits_begun() == before + 2; }));
        job.reset();
        ASSERT_TRUE(eventually([&] { return runner.items_running() == 0; }));
        EXPECT_EQ(runner.fits_begun(), before + 2);
    }
    expect_same(runner.run(Study{}), Runner(1).run(Study{}));
}

TEST(Runner, StartsNoMoreTasksThanMemoryAllows) {
    const Study study = study_with(R"("settings": {"model": "network", "steps": 1e9})");
    const double each = make_plan(study, 1e9).groups[0].memory;
    Runner runner(4, 2.5 * each);
    auto job = runner.start(study);
    ASSERT_TRUE(eventually([&] { return runner.fits_begun() >= 2; }));
    job.reset();
    runner.run(study_with(R"("settings": {"model": "network"})"));
    EXPECT_EQ(runner.most_items_at_once(), 2);
    EXPECT_TRUE(mentions(refusal([&] { Runner(1, each / 2).run(study); }), "would need"));
}

TEST(Runner, SavedResultsOpenWhereTheirFitsWouldNotFitInMemory) {
    const Study study = study_with(R"("runs": 2)");
    const StudyFile file = read_study(study_text(study, Runner(1).run(study)));
    EXPECT_TRUE(Runner(1, 1000).run(file.study, {.saved = {file.results}}).rows.at(1));
}

TEST(Runner, SavedResultsComeBackWithoutSolving) {
    const Results results = Runner(2).run(every_feature());
    std::string text = study_text(every_feature(), results);
    const StudyFile file = read_study(text);
    Runner runner(2);
    expect_same(runner.run(file.study, {.saved = {file.results}}), results);
    EXPECT_EQ(runner.fits_begun(), 0U);

    Study changed = file.study;
    changed.force("n", 13.0);
    const Results known = runner.run(changed, {.saved = {file.results}, .known_only = true});
    EXPECT_TRUE(std::ranges::none_of(known.rows, [](const auto& row) { return row.has_value(); }));

    const StudyFile outdated = read_study(text.insert(text.find("\"numerics\": ") + 12, "9"));
    EXPECT_TRUE(outdated.outdated && !outdated.results && outdated.study.same_work(file.study));
}

// If the numbers change on purpose, raise numerics_version and save the sample anew.
TEST(Runner, TheSampleOfSavedResultsStillHoldsTodaysNumbers) {
    const StudyFile file = load_study("tests/samples/with-results.json");
    const Results saved = Runner(1).run(file.study, {.saved = {file.results}, .known_only = true});
    const Results fresh = Runner(2).run(file.study);
    for (std::size_t slot = 0; slot < saved.rows.size(); ++slot) {
        ASSERT_TRUE(saved.rows[slot]);
        EXPECT_EQ(saved.rows[slot]->status, fresh.rows[slot]->status);
        if (saved.rows[slot]->status != Status::ok) continue;
        EXPECT_NEAR(saved.rows[slot]->metrics[metric::test_mse] / fresh.rows[slot]->metrics[metric::test_mse], 1, 1e-4);
    }
}

TEST(Runner, ShardsSplitTheWorkAndJoinToTheSameBits) {
    const Study study = every_feature();
    const auto joined = std::make_shared<RowStore>();
    std::size_t fits = 0;
    for (int index = 0; index < 3; ++index) {
        Runner runner(2);
        const StudyFile part = read_study(study_text(study, runner.run(study, {.shard = {index, 3}}), {index, 3}));
        EXPECT_EQ(part.shard.index, index);
        EXPECT_GT(runner.fits_begun(), 0U);
        fits += runner.fits_begun();
        for (const auto& [key, runs] : part.results->entries()) {
            for (const auto& [run, row] : runs) joined->insert(key, run, row);
        }
    }
    const Results whole = Runner(2).run(study);
    EXPECT_EQ(fits, whole.rows.size());
    expect_same(Runner(1).run(study, {.saved = {joined}, .known_only = true}), whole);
}

TEST(Runner, DegenerateStudiesEnd) {
    Runner runner(2);
    EXPECT_TRUE(runner.run(study_with(R"("curves": [])")).rows.empty());
    EXPECT_TRUE(runner.run(study_with(R"("curves": [{"sweep_to": 0}], "sweep": {"over": "p"})")).rows.empty());
    const Results zero =
        runner.run(study_with(R"("settings": {"n": 1, "truth": 0}, "sweep": {"over": "p", "values": [4, 4]})"));
    ASSERT_EQ(zero.plan->cells.size(), 1U);
    EXPECT_EQ(summarise(zero, zero.plan->cells[0], metric::test_mse, "median").centre, 0);
    const Results failed = runner.run(study_with(R"("settings": {"model": "network", "step_size": 1000})"));
    for (const Choice& kind : summaries) {
        const Summary summary = summarise(failed, failed.plan->cells[0], metric::test_mse, kind.key);
        EXPECT_EQ(summary.failures, 9);
        EXPECT_TRUE(std::isnan(summary.centre));
    }
    EXPECT_THROW(runner.run(study_with(R"x("settings": {"truth": "log(u)"})x")), InputError);
}

TEST(Summary, FailedRunsCountAsTheWorst) {
    Results results(std::make_shared<const Plan>(
        make_plan(study_with(R"("settings": {"model": "single-index"}, "runs": 6)"), 1e9)));
    for (int run = 0; run < 4; ++run) {
        Row row{.shared_errors = {static_cast<float>(run), 2}};
        row.metrics.set(metric::test_mse, 1 + run);
        row.metrics.set(metric::correlation, run == 1 ? 1 : 0.1 * (run + 1));
        results.rows[run] = row;
    }
    results.rows[4] = Row{.status = Status::diverged};
    const auto centre = [&](const char* quantity, const char* summary) {
        return summarise(results, results.plan->cells[0], quantity_named(quantity), summary).centre;
    };
    EXPECT_DOUBLE_EQ(centre("test_mse", "median"), 3);
    EXPECT_DOUBLE_EQ(centre("test_mse", "mean"), 2.5);
    EXPECT_DOUBLE_EQ(centre("correlation", "median"), 0.3);
    EXPECT_DOUBLE_EQ(centre("misalignment", "median"), 0.7);
    EXPECT_DOUBLE_EQ(centre("correlation", "best"), 0.1);
    EXPECT_DOUBLE_EQ(centre("recovery", "median"), 0.2);
    // On the two probes the runs' sample variances are 5/3 and 0, and their mean test error is 2.5.
    EXPECT_NEAR(centre("variance", "median"), 5.0 / 6, 1e-14);
    EXPECT_NEAR(centre("bias_squared", "median"), 2.5 - 5.0 / 6, 1e-14);
}

}  // namespace
}  // namespace descent
