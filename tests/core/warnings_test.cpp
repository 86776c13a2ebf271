// Each warning appears where it is true and only there, and reaches the figure and the caption in the same words.
#include "core/report/warnings.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "tests/core/drawn_study.hpp"
#include "tests/data_set.hpp"

namespace descent {
namespace {

std::string warned(const Study& study, const Results& results) {
    std::string text;
    for (const Warning& warning : warnings(study, results)) text += warning.text + "\n";
    return text;
}

std::string warned_before_fitting(const Study& study) {
    return warned(study, Results(std::make_shared<const Plan>(make_plan(study, INFINITY))));
}

Study index_study(const std::string& truth, const std::string& more = "") {
    return study_with(fmt::format(
        R"("settings": {{"model": "single-index", "inputs": "gaussian", "d": 10, "n": 500, "test_points": 20,
                         "truth": "{}"{}}})",
        truth, more));
}

double recovered_share(const Study& study) {
    const Results results = Runner(2).run(study);
    return summarise(results, results.plan->cells.front(), quantity_named("recovery"), "median").centre;
}

TEST(Warnings, NameTheirCauseInTheFigureAndTheCaption) {
    const std::string map = R"("sweep": {"over": "p", "values": [2, 9]}, "sweep2": {"over": "n", "values": [3, 5]})";
    for (
        const auto& [fields, expected] : std::vector<std::pair<std::string, std::string>>{
            {R"("curves": [{"model": "network", "solver": "sgd", "steps": 3, "label": "SGD"}])",
             "SGD: network does not use solver here, so solver = sgd changes nothing: remove it"},
            {R"("curves": [{"model": "ntk", "steps": 7}])",
             "steps = 7 changes nothing: remove it, or set solver to gd."},
            {R"("settings": {"ridge": 0.1, "cutoff": 0.1})", "Remove it, or set ridge to 0."},
            {R"("settings": {"model": "single-index", "steps": 3, "train_biases": true})",
             "train_biases change nothing"},
            {R"("settings": {"model": "single-index", "steps": 3})", "several directions explain it equally well"},
            {R"x("settings": {"model": "single-index", "steps": 3, "inputs": "gaussian", "truth": "abs(u)", "drop_below": 1})x",
             "s is not the information exponent here (that is 2)"},
            {R"("settings": {"model": "single-index", "steps": 3, "truth": "u"}, "sweep": {"over": "step_size", "values": [0.25, 5, 9]})",
             "at step_size = 5 to 9, the step is too long"},
            {R"("settings": {"model": "single-index", "steps": 3, "inputs": "gaussian", "truth": "u", "noise": 3, "step_size": 20})",
             "lower step_size."},
            {R"("view": {"summary": "recovery"})", "needs a plot of the correlation"},
            {R"("settings": {"tau": 3})", "no curve uses tau"},
            {R"("curves": [{"n": 7}], "sweep": {"over": "n", "values": [3, 5]})", "its own n = 7 changes nothing"},
            {R"("sweep": {"over": "tau", "values": [3, 5]})", "No curve depends on tau"},
            {R"("curves": [{"sweep_to": 2}], "sweep": {"over": "p", "values": [3, 5]})", "raise its sweep_to"},
            {R"("settings": {"model": "network", "step_size": 1000})", "all fits diverged"},
            {R"("settings": {"model": "fourier", "d": 3})", "does not apply (Fourier features need the circle"},
            {R"("settings": {"model": "single-index", "steps": 3, "d": 3, "truth": "x1*x2"})", "no single direction"},
            {R"("settings": {"model": "single-index", "steps": 3, "aligned_start": true})", "aligned_start"},
            {R"("view": {"plots": ["correlation"]})", "a model that learns a direction"},
            {R"("settings": {"model": "fourier"}, "view": {"overlays": ["limit"]})", "needs an NTK curve"},
            {R"("view": {"overlays": ["lemma_40"]})", "needs a plot of the least eigenvalue"},
            {map + R"(, "view": {"slope": [2, 9]})", "A heat map cannot show a fitted slope"},
            {map + R"(, "view": {"overlays": ["limit"]})", "A heat map cannot show"}}) {
        SCOPED_TRACE(fields);
        const DrawnStudy drawn(study_with(R"("runs": 2, )" + fields));
        EXPECT_TRUE(mentions(warned(drawn.study, drawn.results), expected));
        for (const Warning& warning : warnings(drawn.study, drawn.results)) {
            EXPECT_EQ(
                std::ranges::count(warning.for_readers ? drawn.figure.notes : drawn.figure.author_notes, warning.text),
                1);
            EXPECT_TRUE(mentions(drawn.caption, warning.text));
        }
    }
}

TEST(Warnings, ACurvesSettingIsWarnedAboutExactlyIfItsModelDoesNotReadIt) {
    for (const Model& model : models()) {
        for (const auto& [key, value] : Overrides{{"solver", std::string("gd")},
                                                  {"norm", std::string("l1")},
                                                  {"bias", true},
                                                  {"tau", 3.0},
                                                  {"cutoff", 0.01},
                                                  {"p", 2.0}}) {
            Study study = study_with(R"("curves": [{}])");
            study.curves[0].settings = {{"model", model.key}, {key, value}};
            EXPECT_NE(static_cast<bool>(mentions(warned(study, {}), "does not use " + key)),
                      study.resolved(0).reads(key))
                << model.key << ", " << key;
        }
    }
}

TEST(Warnings, AWarningAboutOneMetricComesOnlyWithItsPlots) {
    Study study = index_study("x1*x2");
    for (const auto& [key, warns] : {std::pair("test_mse", false), {"recovery", true}, {"misalignment", true}}) {
        study.view.plots = {{{key}}};
        EXPECT_EQ(warned_before_fitting(study).empty(), !warns) << key;
    }
}

TEST(Warnings, NoPresetHasAnyAndSavingAddsNone) {
    for (const auto& entry : std::filesystem::directory_iterator("resources/presets")) {
        const Study study = load_study(entry.path()).study;
        if (lacks_its_data(study)) continue;
        const std::string warned = warned_before_fitting(study);
        // The exceptions are presets that change a setting which has a caveat.
        std::map<std::string, int> caveats = {{"online-exponent", 1}, {"single-index-figure-2", 2}};
        EXPECT_EQ(std::ranges::count(warned, '\n'), caveats[entry.path().stem().string()]) << entry.path() << warned;
        EXPECT_EQ(warned_before_fitting(read_study(study_text(study)).study), warned) << entry.path();
    }
}

TEST(MeasuredWarnings, AStepThatDoesNotSuitTheLabelsIsNamedAndItsCureWorks) {
    for (const char* truth : {"u^3", "10*relu(u)", "0.01*relu(u)"}) {
        SCOPED_TRACE(truth);
        const Study unscaled = index_study(truth, R"(, "scale_labels": false)");
        EXPECT_TRUE(mentions(warned_before_fitting(unscaled), "for the labels' size"));
        EXPECT_TRUE(mentions(warned_before_fitting(unscaled), "turn on normalize"));
        EXPECT_LT(recovered_share(unscaled), 0.3);
        EXPECT_EQ(warnings(unscaled, Results(std::make_shared<const Plan>(make_plan(unscaled, INFINITY)))).at(0).remedy,
                  "scale_labels");
        EXPECT_EQ(warned_before_fitting(index_study(truth)), "");
        EXPECT_GT(recovered_share(index_study(truth)), 0.85);
        const Study cured = index_study(truth, R"(, "scale_labels": false, "normalize": true)");
        EXPECT_EQ(warned_before_fitting(cured), "");
        EXPECT_GT(recovered_share(cured), 0.85);
    }
}

TEST(MeasuredWarnings, TheTruthsMeanDoesNotCountTowardsTheLabelsSize) {
    EXPECT_EQ(warned_before_fitting(index_study("u+10")), "");
    EXPECT_GT(recovered_share(index_study("u+10")), 0.85);
    const Study shrunk = index_study("u+10", R"(, "scale_labels": false, "normalize": true)");
    EXPECT_TRUE(mentions(warned_before_fitting(shrunk), "subtract the truth's mean"));
    EXPECT_LT(recovered_share(shrunk), 0.3);
}

TEST(MeasuredWarnings, ATruthWithADirectionOfItsOwnIsRecoveredAndNeedsNone) {
    for (const char* truth : {"relu(x1+x2)", "relu(x3)", "sign(x1-2*x5)"}) {
        EXPECT_EQ(warned_before_fitting(index_study(truth)), "") << truth;
        EXPECT_GT(recovered_share(index_study(truth)), 0.85) << truth;
    }
}

}  // namespace
}  // namespace descent
