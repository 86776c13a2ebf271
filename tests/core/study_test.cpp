// A study before anything is computed: its settings, its plan and the place for its rows.
#include "core/study/study.hpp"

#include "core/base/system/files.hpp"
#include "core/io/study_file.hpp"
#include "core/run/results.hpp"
#include "tests/core/support.hpp"
#include "tests/data_set.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;

TEST(Settings, HaveThePublicDefaults) {
    const Resolved plain = values_of("");
    for (const auto& [key, text] : {std::pair{"inputs", "sphere"},
                                    {"d", "2"},
                                    {"n", "50"},
                                    {"p", "100"},
                                    {"truth", "u^2"},
                                    {"drop_below", "0"},
                                    {"normalize", "false"},
                                    {"noise", "0"},
                                    {"noise_kind", "sd"},
                                    {"test_points", "4096"},
                                    {"model", "ntk"},
                                    {"ridge", "0"},
                                    {"cutoff", "1e-12"},
                                    {"norm", "l2"},
                                    {"bias", "false"},
                                    {"pseudo_truth", "off"},
                                    {"solver", "exact"},
                                    {"steps", "2000"},
                                    {"step_size", "auto"},
                                    {"step_ratio", "100"},
                                    {"warmup", "500"},
                                    {"tau", "2"},
                                    {"refit", "same"},
                                    {"refit_ridge", "1e-07"},
                                    {"refit_n", "n"},
                                    {"refit_p", "p"},
                                    {"start_nonzeros", "0"},
                                    {"start_norm", "1"},
                                    {"smoothing", "1"},
                                    {"population", "false"},
                                    {"aligned_start", "false"},
                                    {"tune_on", "validation"}}) {
        EXPECT_EQ(value_text(plain[key]), text) << key;
    }
    const Resolved index = values_of("model=single-index");
    EXPECT_EQ(index.number("steps"), 10000);
    EXPECT_EQ(index.number("step_size"), 0.25);
    EXPECT_EQ(index.number("ridge"), 1e-4);
}

TEST(Settings, EachRowAcceptsItsRangeAndNothingBeyond) {
    for (const Setting& setting : settings()) {
        SCOPED_TRACE(setting.key);
        const auto outcome = [&](const Value& value) { return refusal([&] { (void)setting.checked(value); }); };
        EXPECT_FALSE(setting.help.empty());
        EXPECT_TRUE(setting.checked(value_text(setting.fallback)) == setting.fallback);
        if (!setting.numeric()) continue;
        for (const double fine : {setting.range.least, setting.usual.least, setting.usual.most, setting.range.most})
            EXPECT_EQ(outcome(fine), "no error");
        for (const Value& wrong : {Value(setting.range.least - 1), Value(2 * setting.range.most), Value(double{NAN}),
                                   Value(true), Value(std::string("inf"))}) {
            EXPECT_TRUE(mentions(outcome(wrong), setting.key + " must be"));
        }
    }
}

TEST(Settings, ReadTextAsPeopleTypeIt) {
    EXPECT_EQ(spec_of("n=1e5").problem().n, 100000);
    EXPECT_EQ(spec_of("n= 1_000 ").problem().n, 1000);
    EXPECT_EQ(values_of("ridge=1e−3").number("ridge"), 1e-3);
    EXPECT_TRUE(values_of("bias=True").learner().bias);
    EXPECT_EQ(value_text(values_of("model=Single-Index; step_size=0.1, 1")["step_size"]), "[0.1, 1]");
    for (const auto& [text, cause] : {std::pair{"nosie=1", "'noise'"},
                                      {"model=nkt", "'ntk'"},
                                      {"n=2.5", "whole"},
                                      {"noise=1e-999", "must be"},
                                      {"noise=1e999", "must be"},
                                      {"noise=0,5", "point"},
                                      {"model=single-index; step_size=1,5", "point"},
                                      {"solver=gd; step_size=[0.1, 1]", "only for single-index"},
                                      {"model=single-index; step_size=paper", "the NTK"}}) {
        EXPECT_TRUE(mentions(refusal([&, &given = text] { spec_of(given); }), cause)) << text;
    }
}

TEST(Study, GridsAreRisingDistinctAndRound) {
    EXPECT_EQ((Sweep{.over = "ridge", .from = 1e-4, .to = 1, .points = 5}.grid()),
              (std::vector{1e-4, 1e-3, 1e-2, 0.1, 1.0}));
    EXPECT_EQ((Sweep{.over = "p", .from = 1, .to = 3, .points = 40}.grid()), (std::vector{1.0, 2.0, 3.0}));
    EXPECT_EQ((Sweep{.over = "p", .values = {5, 2, 5}}.grid()), (std::vector{2.0, 5.0}));
}

TEST(Study, ForceWinsAndVaryMakesAFamily) {
    Study study = study_with(R"("curves": [{"n": 9}, {"sweep_to": 3}], "sweep": {"over": "p"})");
    study.force("n", std::string("20"));
    study.force("p", 7.0);
    const Plan plan = make_plan(study, 1e9);
    EXPECT_EQ(plan.cells.size(), 2U);
    ASSERT_EQ(plan.units.size(), 1U);
    EXPECT_EQ(plan.units[0].spec.problem().n, 20);
    EXPECT_EQ(plan.units[0].spec.values().number("p"), 7);
    EXPECT_EQ(study.labels(), (std::vector<std::string>{"NTK", "NTK (2)"}));
    Study family;
    family.vary(0, "d", {2.0, 5.0});
    EXPECT_EQ(family.labels(), (std::vector<std::string>{"NTK, d = 2", "NTK, d = 5"}));
    Study noisy = study_with(R"("settings": {"noise_kind": "norm"})");
    noisy.vary(0, "noise", {0.0, 0.5});
    EXPECT_EQ(noisy.labels()[1], "NTK, ‖ε‖ = 0.5");
}

TEST(Study, TheCursorIsNoSettingAndSurvivesSaving) {
    Study study = study_with(R"("settings": {"p": 30, "n": 9}, "sweep": {"over": "p"})");
    const Study opened = study;
    EXPECT_FALSE(study.settings.contains("p"));
    study.set("p", 70.0);
    EXPECT_TRUE(study.contents() == opened.contents());
    EXPECT_EQ(study.resolved(0).number("p"), 70);
    EXPECT_TRUE(read_study(study_text(study)).study.cursor == (Overrides{{"p", 70.0}}));
    study.sweep_along({Sweep::usual(setting_named("n"))});
    EXPECT_TRUE(study.settings == (Overrides{{"p", 70.0}}));
    EXPECT_TRUE(study.cursor == (Overrides{{"n", 9.0}}));
}

TEST(Plan, SharesWorkAndRefinesAroundTheThreshold) {
    const Plan plan =
        make_plan(study_with(R"("curves": [{}, {"model": "ntk-infinite"}, {"model": "fourier", "sweep_to": 50}],
        "sweep": {"over": "p", "values": [1, 1000], "refine": true}, "runs": 2)"),
                  1e9);
    std::array<std::vector<double>, 3> widths;
    for (const Cell& cell : plan.cells) widths.at(cell.curve).push_back(cell.at[0]);
    EXPECT_EQ(std::ranges::count(widths[0], 196), 1);  // n·ln n, on the circle.
    EXPECT_EQ(widths[1].size(), 2U);
    EXPECT_EQ(widths[2].back(), 50);
    EXPECT_EQ(plan.units.size(), plan.cells.size() - 1);
    EXPECT_EQ(plan.groups.size(), 3U);
    const Plan solid = make_plan(
        study_with(R"("settings": {"d": 5}, "sweep": {"over": "p", "values": [1, 1000], "refine": true})"), 1e9);
    const auto width = [](const Cell& cell) { return cell.at[0]; };
    EXPECT_EQ(std::ranges::count(solid.cells, 10, width), 1);
    const Plan close =
        make_plan(study_with(R"("sweep": {"over": "p", "values": [1, 215, 1000], "refine": true})"), 1e9);
    EXPECT_EQ(std::ranges::count(close.cells, 216, width), 0);
}

TEST(Plan, RefusesWhatCannotRun) {
    const auto outcome = [](const char* fields) { return refusal([&] { make_plan(study_with(fields), 1e9); }); };
    EXPECT_TRUE(mentions(outcome(R"("settings": {"n": 1e6, "model": "ntk-infinite"})"), "would need about 24 TB"));
    EXPECT_TRUE(mentions(outcome(R"("settings": {"truth": "1/u"}, "curves": [])"), "not finite"));
    EXPECT_TRUE(mentions(outcome(R"("settings": {"truth": "x5"})"), "x1 to x2"));
    EXPECT_EQ(outcome(R"("settings": {"truth": "x5"}, "sweep": {"over": "d", "values": [2, 5]})"), "no error");
}

TEST(Presets, LoadPlanAndSurviveSaving) {
    int count = 0;
    for (const auto& entry : fs::directory_iterator("resources/presets")) {
        SCOPED_TRACE(entry.path().string());
        const Study study = load_study(entry.path()).study;
        EXPECT_FALSE(study.title.empty() || study.description.empty());
        if (lacks_its_data(study)) continue;
        const Plan plan = make_plan(study, 1e9);
        EXPECT_FALSE(plan.work_items.empty());
        for (const PlannedFit& unit : plan.units) EXPECT_EQ(unit.why_not_applicable, "");
        EXPECT_TRUE(read_study(study_text(study)).study.same_work(study));
        ++count;
    }
    EXPECT_GE(count, 18);
}

TEST(Results, KeepTheRowThatTheyHaveUnlessAnotherHasMoreWork) {
    Results results(
        std::make_shared<const Plan>(make_plan(study_with(R"("runs": 1, "view": {"plots": ["min_eig"]})"), 1e9)));
    const auto after = [&](const char* name, const Extras& extras, Results::Lacking lacking) {
        RowStore store;
        for (const int run : {0, 5}) store.insert(results.plan->units[0].key, run, {.extras = extras, .message = name});
        results.fill_from(store, lacking);
        return results.rows[0] ? results.rows[0]->message : "none";
    };
    EXPECT_EQ(after("bare", {}, Results::Lacking::refused), "none");
    EXPECT_EQ(after("bare", {}, Results::Lacking::kept), "bare");
    EXPECT_EQ(after("also bare", {}, Results::Lacking::kept), "bare");
    EXPECT_EQ(after("whole", {work::least_eigenvalue}, Results::Lacking::kept), "whole");
    EXPECT_EQ(after("also whole", {work::least_eigenvalue}, Results::Lacking::refused), "whole");
}

TEST(RowStore, ForgetsWhatWasUsedLongestAgo) {
    RowStore store(20000);
    for (int k = 0; k < 1000; ++k) {
        store.insert(std::to_string(k), 0, {});
        store.touch("0");
    }
    EXPECT_TRUE(store.find("0") != nullptr && store.find("999") != nullptr && store.find("1") == nullptr);
    EXPECT_LT(store.entries().size(), 100U);
}

}  // namespace
}  // namespace descent
