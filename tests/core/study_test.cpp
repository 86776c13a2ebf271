// Settings, study files and statistics: all of a study that needs no computing.
#include "core/study/study.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "core/errors.hpp"
#include "core/inspect/run_files.hpp"
#include "core/numerics/random.hpp"
#include "core/numerics/statistics.hpp"
#include "core/study/plan.hpp"
#include "core/study/study_file.hpp"
#include "core/system/files.hpp"
#include "tests/core/support.hpp"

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
                                      {"ridge=[0.1, 1]", "only for single-index"},
                                      {"model=single-index; step_size=paper", "network"}}) {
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
    EXPECT_EQ(plan.groups.size(), 2 + widths[2].size());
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
        const Plan plan = make_plan(study, 1e9);
        EXPECT_FALSE(plan.tasks.empty());
        for (const Unit& unit : plan.units) EXPECT_EQ(unit.obstacle, "");
        EXPECT_TRUE(read_study(study_text(study)).study.same_work(study));
        ++count;
    }
    EXPECT_GE(count, 18);
}

TEST(StudyFile, ReadsTheSameFromAnyEditor) {
    const Study clean = study_with(R"("title": "Größe €", "settings": {"n": 100})");
    const std::string text =
        "{\r\n\t\"format\": 1,\r\n\t\"title\": \"Größe €\",\r\n\t\"settings\": {\"n\": 100}\r\n}\r\n";
    const auto utf16 = [](std::u16string_view mark, bool big_endian) {
        std::string bytes;
        for (const char16_t unit :
             std::u16string(mark) + u"{\"format\": 1,\r\n\"title\": \"Größe €\", \"settings\": {\"n\": 100}}\r\n") {
            bytes +=
                {static_cast<char>(big_endian ? unit >> 8 : unit), static_cast<char>(big_endian ? unit : unit >> 8)};
        }
        return bytes;
    };
    for (const std::string& bytes :
         {text, "\xEF\xBB\xBF" + text, text + "\x1A", "// notes\r\n/* more */" + text, utf16(u"\uFEFF", false),
          utf16(u"\uFEFF", true), utf16(u"", false), utf16(u"", true), utf16(u"\uFEFF", false) + "\n",
          utf16(u"\uFEFF// ────────────────\n", false), utf16(u"// ────────────────\n", false),
          utf16(u"// ────────────────\n", true), utf16(u"//一二三四五六七八九十一二三四五\n", false),
          utf16(u"\t\t\r\n", true), text + std::string(4000, '\0'),
          utf16(u"\uFEFF// 注释", true).insert(12, std::string("\0\n", 2)),
          std::string("{\"format\": 1, \"title\": \"Gr\xF6\xDF"
                      "e \x80\", \"settings\": {\"n\": 100}}"),
          std::string(
              R"({"format": 1.0, "title": "Gr\u00f6\u00dfe \u20ac", "settings": {"n": "1e2"}, "sweep": null})")}) {
        EXPECT_TRUE(read_study(bytes).study == clean) << bytes;
    }
}

// Letter statistics would take the first for Latin-1, and the second for some other country's code page.
TEST(StudyFile, OneAccentInMuchProseKeepsItsMeaning) {
    std::string prose;
    for (int k = 0; k < 20; ++k) prose += "the error of the network and the width of the layer in the limit ";
    for (const char* accent : {"\xC3\xA9", "\xE9"})
        EXPECT_EQ(study_with(R"("description": "caf)" + (accent + prose) + '"').description, "café" + prose);
    EXPECT_EQ(study_with("\"title\": \"\xF1\xE8 \xFE\xF0 \x93\xB5\x94\"").title, "ñè þð “µ”");
}

TEST(StudyFile, ResultsNameTheirColumnsAndExtraWork) {
    const StudyFile file =
        read_study(R"({"format": 1, "results": {"numerics": 1, "metrics": ["later", "min_eig", "test_mse"],
        "extras": ["later", "min_eig"], "fits": [{"settings": "key", "rows": [[0, "ok", 3, [7, 8, 9]]]}]}})");
    const Row& row = file.results->find("key")->at(0);
    EXPECT_TRUE(row.extras == Extras{work::least_eigenvalue});
    EXPECT_EQ(row.metrics.entries().size(), 2U);
    EXPECT_EQ(row.metrics[metric::min_eig()], 8);
    EXPECT_EQ(row.metrics[metric::test_mse()], 9);
}

TEST(StudyFile, ABrokenOneNamesItsLineAndCause) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "empty"},
             {"[]", "expected an object"},
             {"{}", "lacks \"format\""},
             {R"({"format": 2, "new": 1})", "later version"},
             {"{\r\n\"format\": 1,\r\n}", "line 3: not valid JSON: a comma follows"},
             {"{\n\"format\": 1\n\"runs\": 2}", "line 3"},
             {"{\r\"format\": 1,\r'runs': 2}", "line 3: not valid JSON: text needs straight"},
             {"{\n“format”: 1}", "line 2: not valid JSON: text needs straight"},
             {"{\"format\": 1,\n\"x\": True}", "line 2: not valid JSON: write true"},
             {"{\"format\": 1,\n\"runs\"", "line 2: not valid JSON: the file ends too early"},
             {"{\"format\": 1,\n\"runs\": 1e999}", "line 2"},
             {std::string(1000, '['), "deeper"},
             {"%PDF-1.4", "carries no study"},
             {"<svg>descent-lab-study:7B</svg>", "damaged"}}) {
        EXPECT_TRUE(mentions(refusal([&, &bytes = text] { read_study(bytes); }), cause));
    }
    for (const auto& [fields, cause] :
         {std::pair{R"("runs": 1, "runs": 2)", "twice"},
          {R"("n": 5)", "belongs under"},
          {R"("curvs": [])", "'curves'"},
          {R"("curves": [{}, {"modle": "ntk"}])", "curves[1]: unknown key 'modle'. Did you mean 'model'?"},
          {R"("curves": {})", "list"},
          {R"("settings": {"n": 0})", "n must be"},
          {R"("settings": {"n": null})", "needs a value"},
          {R"("runs": 0)", "runs must be"},
          {R"("runs": 1e30)", "limit"},
          {R"("seed": -1)", "seed must be"},
          {R"("sweep": {"over": "model"})", "numeric"},
          {R"("sweep": {"over": "p", "from": 9, "to": 3})", "above its end"},
          {R"("sweep": {"over": "noise", "from": 0, "scale": "log"})", "above 0"},
          {R"("sweep": {"over": "p", "points": 1e9})", "points"},
          {R"("sweep": {"over": "p", "values": []})", "empty"},
          {R"("sweep": {"over": "p"}, "sweep2": {"over": "p"})", "different"},
          {R"("sweep": {"over": "p"}, "runs": 100000)", "limit is"},
          {R"("view": {"plots": ["test_mes"]})", "'test_mse'"},
          {R"("curves": [{"colour": "red"}])", "#rrggbb"},
          {R"("results": {"numerics": 1, "fits": [{"settings": "ntk", "rows": [[0]]}]})", "damaged"}}) {
        EXPECT_TRUE(mentions(refusal([&, &given = fields] { study_with(given); }), cause));
    }
}

TEST(StudyFile, BulkOutsideTheResultsIsRefusedBeforeTheRestIsRead) {
    for (const std::string item : {"1,", "{},", "[],"}) {
        std::string text = R"({"format": 1, "results": {}, "curves": [)";
        for (int k = 0; k < 200'000; ++k) text += item;
        EXPECT_TRUE(mentions(refusal([&] { read_study(text + "not JSON"); }), "at most 200000 values"));
    }
}

TEST(StudyFile, SamplesOfFormatOneOpenWhole) {
    EXPECT_TRUE(load_study("tests/samples/minimal.json").study == Study{});
    const Study study = load_study("tests/samples/every-feature.json").study;
    EXPECT_EQ(study.title, "a<b & “every” feature");
    EXPECT_EQ(study.seed, UINT64_MAX);
    EXPECT_EQ(study.runs, 2);
    ASSERT_EQ(study.curves.size(), 9U);
    EXPECT_TRUE(
        (study.curves[3] ==
         Curve{{{"model", std::string("fourier")}, {"norm", std::string("l1")}}, "=1+1", 20, true, "best", "#0072B2"}));
    EXPECT_EQ(value_text(study.resolved(7)["step_size"]), "[0.1, 0.5]");
    EXPECT_TRUE((study.sweeps == std::vector<Sweep>{{.over = "p", .from = 2, .to = 40, .points = 3, .refine = true},
                                                    {.over = "noise", .logarithmic = false, .values = {0, 0.1}}}));
    const View view{
        {{{"test_mse", "train_mse"}, {"log", "Error", 1e-4, 10}}, {{"min_eig"}}, {{"bias_mse", "variance"}}},
        "mean",
        {"floor", "null_risk"},
        "on",
        "parameters_per_sample",
        2,
        {"linear", "Width"},
        std::pair(2.0, 40.0),
        0.9,
        false,
        "top-left",
        {85, 60, 600, 8}};
    EXPECT_TRUE(study.view == view);
    const Study again = read_study(study_text(study)).study;
    EXPECT_TRUE(again.same_work(study) && again.view == view && again.labels() == study.labels());
    EXPECT_EQ(study_text(again), study_text(study));
}

TEST(StudyFile, ADamagedOneIsReadOrRefusedAsInput) {
    const std::vector<std::string> scraps = {"",      "null", "[]",  "{}",    "true",    "-1",
                                             "1e300", "\"\"", "0.5", "[[1]]", "\"\xFF\""};
    int refused = 0;
    for (const char* path : {"tests/samples/every-feature.json", "tests/samples/with-results.json"}) {
        const std::string whole = read_file(path);
        for (Index trial = 0; trial < 500; ++trial) {
            const auto [place, choice] = RandomStream(1, 0, Purpose::inputs).bits(trial);
            const std::size_t start = std::min(whole.find_first_of(":[,", place % whole.size()), whole.size() - 2) + 1;
            std::string text = whole;
            text.replace(start, whole.find_first_of(",]}", start) - start, scraps[choice % scraps.size()]);
            EXPECT_NO_THROW(refused += refusal([&] { read_study(text); }) == "no error" ? 0 : 1) << text;
        }
    }
    EXPECT_GT(refused, 500);
}

TEST(StudyFile, FiguresCarryTheirStudy) {
    const Study study = load_study("tests/samples/every-feature.json").study;
    const std::string png = "\x89PNG\r\n\x1A\n" + std::string(25, '\0') + "pixels";
    for (const std::string& figure :
         {stamped_png(png, study), "<?xml?><svg><desc>" + study_stamp(study) + "</desc></svg>",
          "%PDF-1.4\n(" + study_stamp(study) + ")"}) {
        EXPECT_EQ(study_text(read_study(figure).study), study_text(study));
    }
}

class Files : public testing::Test {
protected:
    void SetUp() override { fs::create_directories(folder); }
    void TearDown() override { fs::remove_all(folder); }
    const fs::path folder = fs::temp_directory_path() / fmt::format("descent core tests {}", getpid());
};

TEST_F(Files, AFailedWriteLeavesTheOldFileWhole) {
    write_file(folder / "study.json", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(write_file(folder / "study.json", std::string(1000, 'x')), FileError);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(read_file(folder / "study.json"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
    EXPECT_THROW(write_file(folder / "missing" / "study.json", ""), FileError);
    EXPECT_THROW(write_file(folder, ""), FileError);
    EXPECT_THROW(read_file(folder), FileError);
}

TEST_F(Files, AWriteKeepsLinksAndPermissions) {
    write_file(folder / "real", "old");
    fs::permissions(folder / "real", fs::perms{0640});
    fs::create_symlink("real", folder / "link");
    write_file(folder / "link", "new");
    EXPECT_EQ(read_file(folder / "real"), "new");
    EXPECT_TRUE(fs::status(folder / "real").permissions() == fs::perms{0640});
    fs::resize_file(folder / "real", largest_file + 1);
    EXPECT_TRUE(mentions(refusal([&] { read_file(folder / "real"); }), "larger than"));
}

TEST_F(Files, AnInspectionWritesThePublicTables) {
    Study study =
        study_with(R"("curves": [{"model": "single-index", "steps": 5}, {"bias": true}], "sweep": {"over": "p"})");
    EXPECT_TRUE(mentions(refusal([&] { write_inspection(study, 0, 0, folder); }), "--set p="));
    study.force("p", 7.0);
    write_inspection(study, 0, 30, folder);
    for (const auto& [name, header, rows] : {std::tuple{"train.csv", "x1,x2,y\n", 50},
                                             {"test.csv", "x1,x2,truth,prediction\n", 4096},
                                             {"neurons.csv", "sign,bias,c\n", 7},
                                             {"direction.csv", "start,end\n", 2}}) {
        const std::string text = read_file(folder / name);
        EXPECT_TRUE(text.starts_with(header)) << name;
        EXPECT_EQ(std::ranges::count(text, '\n'), rows + 1) << name;
    }
    EXPECT_TRUE(mentions(read_file(folder / "summary.json"), "\"step_size\": 0.25"));
    write_inspection(study, 1, 0, folder);
    EXPECT_TRUE(read_file(folder / "neurons.csv").starts_with("v1,v2,v3\n"));
    EXPECT_FALSE(fs::exists(folder / "direction.csv"));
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

TEST(Statistics, MatchWorkedExamples) {
    const auto expect = [](const Interval& found, double centre, double low, double high) {
        EXPECT_NEAR(found.centre, centre, 1e-4);
        EXPECT_NEAR(found.low, low, 1e-4);
        EXPECT_NEAR(found.high, high, 1e-4);
    };
    expect(median_and_quartiles({8, 1, 4, 2}), 3, 1.75, 5);
    expect(mean_and_deviation({1, 3, 5}), 3, 1, 5);
    expect(mean_and_deviation({2}), 2, 2, 2);
    expect(wilson_interval(8, 10), 0.8, 0.4902, 0.9433);
    expect(wilson_interval(0, 10), 0, 0, 0.2775);
    EXPECT_EQ(quantile({1, 2, INFINITY}, 0.5), 2);
    EXPECT_TRUE(std::isnan(median_and_quartiles({}).centre));
    const double e = std::exp(1);
    const double reach = 12.7062 * std::sqrt(1.0 / 12);
    expect(fit_power_law({1, e, e * e, 5, 6}, {1, e, e, 0, NAN}).value_or(PowerLaw{}).slope, 0.5, 0.5 - reach,
           0.5 + reach);
    EXPECT_FALSE(fit_power_law({1, 2}, {1, 2}));
}

}  // namespace
}  // namespace descent
