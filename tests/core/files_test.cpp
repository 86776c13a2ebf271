// What is read from disk and written to it: study files, and the tables of an inspection.
#include "core/base/system/files.hpp"

#include "core/base/errors.hpp"
#include "core/io/figure_stamp.hpp"
#include "core/io/study_file.hpp"
#include "core/math/random.hpp"
#include "core/run/plan.hpp"
#include "core/views/inspector/run_files.hpp"
#include "tests/core/support.hpp"
#include "tests/system/scratch_folder.hpp"

namespace descent {
namespace {

namespace fs = std::filesystem;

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
    EXPECT_EQ(row.metrics[metric::min_eig], 8);
    EXPECT_EQ(row.metrics[metric::test_mse], 9);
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
             {"%PDF-1.4", "contains no study"},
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

using Files = ScratchFolder;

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

}  // namespace
}  // namespace descent
