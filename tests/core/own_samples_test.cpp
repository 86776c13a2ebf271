// The setting `samples`, and the handles by which the window moves them.
#include <gmock/gmock.h>

#include "core/io/study_file.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/report/warnings.hpp"
#include "core/run/runner.hpp"
#include "core/study/placed_samples.hpp"
#include "core/views/inspector/animation.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {

const std::string on_a_line = "inputs=uniform; d=1; truth=x; test_points=64; ";

RunView fit_view_of(const FitSpec& spec) {
    return view_run({spec, 1, 0, "#0072b2"}, inspector_view_named("fit"));
}

TEST(OwnSamples, ALineThroughTwoOfThemHasTheErrorThatIntegrationGives) {
    // They give y = 1 + x, which misses the truth by 1 everywhere. Neither n nor the noise has a say.
    const Row row = row_of(on_a_line + "model=polynomial; p=2; n=90; noise=3; samples=[[-1, 0], [1, 2]]");
    EXPECT_NEAR(row.metrics[metric::test_mse], 1, 1e-12);
    EXPECT_NEAR(row.metrics[metric::train_mse], 0, 1e-24);
}

TEST(OwnSamples, ARunsOwnSamplesGiveThatRunsFitForEveryModel) {
    for (const Model& model : models()) {
        int compared = 0;
        for (const std::string& task :
             {on_a_line + "noise=0.3", std::string("truth=sin(theta); noise=0.3"),
              std::string("inputs=moons; label_noise=0.2"), on_a_line + "task=classes; noise=0.3",
              std::string("task=classes; truth=u; noise=0.3")}) {
            const FitSpec random = spec_of("n=12; p=2; steps=30; test_points=64; model=" + model.key + "; " + task);
            const RunView view = fit_view_of(random);
            if (!view.handles) continue;
            SCOPED_TRACE(random.signature());
            const Row own = Trial(1, 0).fit(random.with({{"samples", view.handles->rows()}}), {});
            const Row expected = Trial(1, 0).fit(random, {});
            for (const Quantity* error : {&metric::test_mse, &metric::train_mse})
                EXPECT_NEAR(own.metrics[*error], expected.metrics[*error], 1e-7 * (1 + expected.metrics[*error]));
            ++compared;
        }
        EXPECT_GT(compared, 0) << model.key;
    }
}

TEST(OwnSamples, EachHandleLiesOnADotAndGoesWhereItIsMoved) {
    for (const std::string& task : {on_a_line, std::string("truth=sin(theta); "), std::string("inputs=moons; ")}) {
        const FitSpec random = spec_of(task + "model=knn; n=9");
        SampleHandles handles = fit_view_of(random).handles.value();
        handles.move(4, {0.25, -0.5});
        handles.add({-0.5, 0.75}, 1);
        handles.remove(0);
        const RunView view = fit_view_of(random.with({{"samples", handles.rows()}}));
        std::vector<Point> dots;
        for (const Mark& mark : view.figure.panels.at(0).marks) {
            if (mark.kind == Mark::Kind::dots && !mark.label.empty())
                dots.insert(dots.end(), mark.points.begin(), mark.points.end());
        }
        ASSERT_EQ(dots.size(), 9U) << task;
        const auto is_drawn = [&](const Point& at) {
            return std::ranges::any_of(
                dots, [&](const Point& dot) { return std::hypot(dot.x - at.x, dot.y - at.y) < 1e-12; });
        };
        EXPECT_TRUE(is_drawn({0.25, -0.5}) && is_drawn({-0.5, 0.75})) << task;
        for (int k = 0; k < 9; ++k) EXPECT_TRUE(is_drawn(view.handles.value().place_of(k))) << task;
    }
}

TEST(OwnSamples, APictureWithoutHandlesSaysWhy) {
    const ScratchFile file(made_table(40, 2, 2));
    for (const auto& [settings, reason] : std::map<std::string, std::string>{
             {"d=5", "shows all inputs"},
             {on_a_line + "n=501; model=knn", "at most 500"},
             {on_a_line + "model=mlp; online=true; batch=4; p=3; steps=2", "draws or labels its own"},
             {file.settings() + "n=20; model=knn", "data from a file"}}) {
        const RunView view = fit_view_of(spec_of(settings));
        EXPECT_FALSE(view.handles);
        EXPECT_TRUE(mentions(view.why_no_handles, reason));
    }
}

TEST(OwnSamples, BadRowsAreRefusedWithTheirCause) {
    for (const auto& [rows, cause] : std::map<std::string, std::string>{{"[[0, 1], [2]]", "row 2 of samples"},
                                                                        {"[[1]]", "at least two"},
                                                                        {"[[0, 1], [2, \"a\"]]", "row 2 of samples"},
                                                                        {"[[0, 1], 3]", "row 2 of samples"},
                                                                        {"[[0, 1e13]]", "within ±1e+12"},
                                                                        {"[0, 1]", "rows of numbers"},
                                                                        {"20", "rows of numbers"},
                                                                        {"\"[[0, 1]\"", "rows of numbers"}})
        EXPECT_TRUE(
            mentions(refusal([&, text = rows] { study_with(R"("settings": {"samples": )" + text + "}"); }), cause));
    EXPECT_TRUE(mentions(refusal([] { study_with(R"("settings": {"n": [[1, 2]]})"); }), "n must be"));
    EXPECT_TRUE(mentions(row_of(on_a_line + "samples=[[0, 1, 2]]").message, "needs 2 numbers"));
    EXPECT_TRUE(mentions(refusal([] { spec_of("samples=[[1 2, 3]]"); }), "rows of numbers"));
    EXPECT_TRUE(mentions(row_of("samples=[[0, 2, 1]]").message, "has length 2"));
    EXPECT_TRUE(mentions(row_of("inputs=moons; samples=[[0, 1, 2]]").message, "classes in samples"));
}

TEST(OwnSamples, ALabelStaysWhereTheTruthIsHugeOrUndefined) {
    const RunData data(spec_of(on_a_line + "truth=exp(x)*sqrt(x+2); samples=[ [45, 1] ,\n[-3, 2] ]").problem(), 1, 0);
    EXPECT_THAT(to_list(data.train().labels()), testing::ElementsAre(1, 2));
}

TEST(OwnSamples, ClassesMayBeWrittenAsZeroAndOne) {
    EXPECT_TRUE(same_bits(row_of("inputs=moons; samples=[[0, 1, 1], [1, -1, 0]]"),
                          row_of("inputs=moons; samples=[[0,1,1],[1,-1,-1]]")));
}

TEST(OwnSamples, ALinkToNFollowsTheirNumber) {
    EXPECT_EQ(values_of(on_a_line + "model=polynomial; n=40; p=2*n; samples=[[0, 1], [1, 1], [0.5, 0]]").number("p"),
              6);
    EXPECT_EQ(values_of(on_a_line + "model=mlp; online=true; n=40; p=2*n; samples=[[0, 1]]").number("p"), 80);
}

TEST(OwnSamples, AStudyKeepsItsRandomSettingsAndGetsNoTheoryOfRandomSamples) {
    Study study =
        study_with(R"("settings": {"n": 3, "noise": 0.5, "d": 3, "inputs": "gaussian", "truth": "u", "model": "linear"},
        "sweep": {"over": "p", "values": [1, 3]}, "runs": 2, "view": {"overlays": ["null_risk", "prediction", "gaussian_features"]})");
    const Study random = study;
    place_samples(study, 0, NumberRows({{0.1, 0.2, 0.3, 1}, {1, 0, 0, 1.0 / 3}}));
    study.park_unread(random);
    const Results results = Runner(1).run(study);
    EXPECT_EQ(results.plan->cells.at(0).n, 2);
    const Figure figure = study_figure(study, results, study_theory(study, results.plan));
    const std::string words = caption(study, results, figure);
    EXPECT_TRUE(mentions(words, "samples = 2 given rows"));
    EXPECT_TRUE(mentions(words, "The samples are fixed"));
    EXPECT_TRUE(mentions(words, "it is a mean over random samples"));
    EXPECT_TRUE(mentions(words, "it needs random samples"));
    EXPECT_FALSE(mentions(words, "noise") || mentions(words, "n = 3"));

    Study reopened = read_study(study_text(study)).study;
    EXPECT_TRUE(reopened.same_work(study));
    use_random_samples(reopened, 0);
    EXPECT_TRUE(reopened.same_work(random));
}

TEST(ChosenViews, AnAnimationShowsRowsOfTheDataOnlyIfAskedTo) {
    const ScratchFile file(made_table(60, 2, 0));
    Study study =
        study_with(R"("sweep": {"over": "neighbors", "values": [1, 2]}, "runs": 1, "curves": [{"model": "knn", "n": 20,
        "fits": [{"neighbors": 1}, {"neighbors": 1, "view": "map"}]}])");
    study.settings = {{"inputs", "data"}, {"data", file.path()}};
    const Results results = Runner(1).run(study);
    const Figure figure = study_figure(study, results, {}, fit_panels(study, results));
    for (const bool allowed : {false, true}) {
        study.view.animation.data_rows = allowed;
        const Figure frame = make_animation(study, results, figure).frames.at(0);
        for (const int panel : {1, 2}) EXPECT_EQ(frame.panels.at(panel).marks.empty(), !allowed);
    }
}

TEST(OwnSamples, CurvesWithDifferentDataEachGetTheirOwn) {
    Study study = study_with(R"("curves": [{"noise": 0.1}, {"noise": 1}])");
    place_samples(study, 1, NumberRows({{0, 1, 2}}));
    EXPECT_EQ(std::pair(own_sample_count(study, 0), own_sample_count(study, 1)), std::pair(0, 1));
    study.settings["samples"] = NumberRows({{1, 0, 2}, {0, 1, 2}});
    use_random_samples(study, 1);
    EXPECT_EQ(std::pair(own_sample_count(study, 0), own_sample_count(study, 1)), std::pair(2, 0));
    study.sweeps = {Sweep::usual(setting_named("n"))};
    EXPECT_TRUE(mentions(refusal([&] { place_samples(study, 0, NumberRows({{0, 1, 2}})); }), "along this sweep"));
}

}  // namespace descent
