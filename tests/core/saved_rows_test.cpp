// Which saved rows stay in use, and which are computed again.
#include <regex>
#include "core/io/data_records.hpp"
#include "core/io/migrations.hpp"
#include "core/io/result_tables.hpp"
#include "core/quantities/quantities.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

// The first release computed the sample. Each curve's label says whether its rows were right.
TEST(SavedRows, OfTheFirstReleaseOnlyTheWrongOnesAreReplaced) {
    const StudyFile file = load_study("tests/samples/faults/first-release-results.json");
    const Results kept = Runner(1).run(file.study, {.saved = {file.results}, .known_only = true});
    const Results fresh = Runner(2).run(file.study);
    for (const Cell& cell : kept.plan->cells) {
        const std::string& label = file.study.curves[cell.curve].label;
        SCOPED_TRACE(label);
        bool differs = false;
        for (int run = 0; run < file.study.runs; ++run) {
            const Row& old = file.results->find(kept.plan->units[cell.unit].key)->at(run);
            bool same = true;
            for (const Quantity* metric : {&metric::test_mse, &metric::correlation}) {
                const double now = fresh.row(cell, run)->metrics[*metric];
                same = same && !(std::abs(old.metrics[*metric] - now) > 1e-4 * now);
            }
            EXPECT_TRUE(same || !kept.row(cell, run)) << "a wrong row stays";
            EXPECT_TRUE(label.starts_with("wrong") || kept.row(cell, run)) << "a right row is thrown away";
            differs = differs || !same;
        }
        EXPECT_EQ(differs, label.starts_with("wrong"));
    }

    // Saving marks the file with today's numerics, and must not pass a wrong row off as one of today's.
    Results all(kept.plan);
    all.fill_from(*file.results, Results::Lacking::kept);
    const StudyFile again = read_study(study_text(file.study, all));
    const Results reopened = Runner(1).run(file.study, {.saved = {again.results}, .known_only = true});
    for (std::size_t slot = 0; slot < kept.rows.size(); ++slot)
        EXPECT_EQ(reopened.rows[slot].has_value(), kept.rows[slot].has_value());
}

TEST(SavedRows, AFailureOfTheMachineIsTriedAgainAndOneOfTheFitIsNot) {
    const Study study = study_with(R"("settings": {"n": 5, "test_points": 9}, "runs": 3)");
    Results results = Runner(1).run(study);
    results.rows[0] = Row{.status = Status::failed, .message = "no room", .out_of_memory = true};
    results.rows[1] = Row{.status = Status::diverged, .message = "the memory ran out, it says"};
    Runner runner(1);
    const Results resumed = runner.run(study, {.saved = {read_study(study_text(study, results)).results}});
    EXPECT_EQ(runner.fits_begun(), 1U);
    EXPECT_EQ(resumed.rows[0]->status, Status::ok);
    EXPECT_EQ(resumed.rows[1]->status, Status::diverged);
}

TEST(SavedRows, AnOverlaysFitsAreCountedCachedShardedAndSavedButInNoTable) {
    Study study = fault_sample("limit");
    study.force("n", 20.0);
    study.force("test_points", 20.0);
    Study plain = study;
    plain.view.overlays.clear();

    Runner runner(2);
    const Results without = runner.run(plain);
    const Results with = runner.run(study);
    EXPECT_EQ(with.plan->fits(), 27U);
    EXPECT_EQ(runner.fits_begun(), 27U);
    EXPECT_EQ(runs_csv(study, with), runs_csv(plain, without));
    EXPECT_EQ(summary_csv(study, with), summary_csv(plain, without));

    JobOptions parts;
    std::size_t begun = 0;
    for (int index = 0; index < 4; ++index) {
        Runner own(1);
        const Shard shard{index, 4};
        const Results part = own.run(study, {.shard = shard});
        parts.saved.push_back(read_study(study_text(study, part, shard)).results);
        begun += own.fits_begun();
        const Results plain_part = Runner(1).run(plain, {.shard = shard});
        for (std::size_t slot = 0; slot < plain_part.rows.size(); ++slot)
            EXPECT_EQ(part.rows[slot].has_value(), plain_part.rows[slot].has_value()) << "the overlay moved a fit";
    }
    EXPECT_EQ(begun, 27U);
    Runner later(1);
    const Results joined = later.run(study, parts);
    EXPECT_EQ(later.fits_begun(), 0U);
    for (std::size_t slot = 0; slot < with.rows.size(); ++slot)
        EXPECT_TRUE(same_bits(*joined.rows[slot], *with.rows[slot]));
}

TEST(SavedRows, ACachedRowOfAnotherMethodIsNotUsed) {
    const std::string fit =
        R"("settings": {"model": "kernel", "d": 5, "n": 160, "noise": 0.1, "test_points": 20}, "runs": 1, )";
    const Study few = study_with(fit + R"("sweep": {"over": "ridge", "values": [0.001, 0.1]})");
    const Study many = study_with(fit + R"("sweep": {"over": "ridge", "from": 0.001, "to": 0.1, "points": 9})");
    const Results fresh = Runner(1).run(many);
    Runner runner(1);
    ASSERT_FALSE(same_bits(runner.run(few).rows.front().value(), fresh.rows.front().value()))
        << "the methods are alike";
    EXPECT_TRUE(same_bits(runner.run(many).rows.front().value(), fresh.rows.front().value()));
    const std::size_t begun = runner.fits_begun();
    runner.run(few);
    runner.run(many);
    EXPECT_EQ(runner.fits_begun(), begun);
}

TEST(SavedRows, AFileRecordsItsVersionAndIsThenNotMigrated) {
    const std::string text = study_text(study_with(R"("settings": {"model": "two-layer"})"));
    const std::string version = "\"version\": \"" DESCENT_VERSION "\",";
    const auto without = [](std::string whole, const std::string& part) {
        return whole.erase(whole.find(part), part.size());
    };
    // Without scale_labels and the version, it looks like a file of the first release.
    const std::string bare = without(text, R"("scale_labels": true,)");
    EXPECT_TRUE(read_study(bare).study.resolved(0).flag("scale_labels"));
    const std::string old = without(bare, version);
    EXPECT_FALSE(read_study(old).study.resolved(0).flag("scale_labels"));
}

TEST(SavedRows, ALinearModelThatAnEarlierReleaseSavedStillTrainsOnItsSamples) {
    std::string text = study_text(study_with(R"("settings": {"online": true, "solver": "sgd"},
                                                "curves": [{"model": "linear"}, {"model": "two-layer"}])"));
    EXPECT_FALSE(read_study(text).study.resolved(0).learner().trains_on_samples);
    const std::string version = "\"version\": \"" DESCENT_VERSION "\",";
    const Study old = read_study(text.erase(text.find(version), version.size())).study;
    EXPECT_TRUE(old.resolved(0).learner().trains_on_samples);
    EXPECT_FALSE(old.resolved(1).learner().trains_on_samples);
}

TEST(SavedRows, AFormulaThatAnEarlierReleaseSavedIsStillLearnedAsNumbers) {
    const std::string text = study_text(study_with(R"("settings": {"task": "classes"})"));
    EXPECT_EQ(read_study(text).study.resolved(0).task().classes(), 2);
    const std::string old = std::regex_replace(text, std::regex(R"x("(version|scale_labels)": [^,]*,)x"), "");
    EXPECT_EQ(read_study(old).study.resolved(0).task().classes(), 0);
}

TEST(SavedRows, EachRuleForTheFirstReleaseAppliesToItsOwnCaseOnly) {
    const auto wrong = [](const std::string& settings, int numerics = 1) {
        Row row;
        row.metrics.set(metric::train_mse, 0.1);
        row = migrated_row(row, numerics);
        return row.computed_by->why_wrong(spec_of(settings), 0, row).starts_with("the first release");
    };
    EXPECT_TRUE(wrong("model=fourier; n=50; p=49; cutoff=0"));
    EXPECT_FALSE(wrong("model=fourier; n=50; p=49; cutoff=0", 2));
    EXPECT_FALSE(wrong("model=fourier; n=50; p=500; cutoff=0"));
    EXPECT_FALSE(wrong("model=linear; p=2; cutoff=0"));
    const std::string narrow = "inputs=gaussian; truth=abs(u-0.37)<0.001";
    EXPECT_TRUE(wrong(narrow + "; normalize=true"));
    EXPECT_FALSE(wrong(narrow));
}

TEST(Publication, DropsTheSettingsOfDataThatNoCurveReads) {
    const Study study = study_with(R"("settings": {"n": 7, "target": "salary", "data_note": "ask the clinic"})");
    EXPECT_EQ(for_publication(study, "figure.png", nullptr).settings, (Overrides{{"n", 7.0}}));
}

}  // namespace
}  // namespace descent
