// Rows, chosen fits, users' own lines and marks, pins, and the floor.
#include <gmock/gmock.h>

#include <random>

#include "core/base/errors.hpp"
#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/points_file.hpp"
#include "core/lessons/lesson.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/marks/pins.hpp"
#include "core/plot/page/page_sizes.hpp"
#include "core/views/inspector/animation.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "tests/core/drawn_study.hpp"
#include "tests/core/page_checks.hpp"

namespace descent {

const std::string usual_band = "Band: the middle half of the runs";
namespace {

using testing::ElementsAre;

Study composed_study(const std::string& curves, const std::string& view) {
    return study_with(R"json("settings": {"truth": "sin(2*theta)", "n": 12, "noise": 0.3, "test_points": 50}, "runs": 3,
        "sweep": {"over": "p", "values": [3, 5, 9, 41, 101]}, "curves": [)json" +
                      curves + R"(], "view": {)" + view + "}");
}

const std::string grid_of_curves =
    R"({"n": 10, "noise": 0}, {"n": 10, "noise": 1}, {"n": 20, "noise": 0}, {"n": 20, "noise": 1})";

std::vector<std::string> legend_labels(const Figure& figure) {
    std::vector<std::string> out;
    for (const LegendEntry& entry : figure.legend()) out.push_back(as_typed(entry.label));
    return out;
}

TEST(Facets, RowsShareAxesAndNameOnlyWhatDiffersWithin) {
    const DrawnStudy drawn(
        composed_study(grid_of_curves,
                       R"("facet": "n", "extra_rows": [{"noise": 1}], "overlays": [], "plots": ["test_mse", "rank"])"));
    const std::vector<Panel>& panels = drawn.figure.panels;
    ASSERT_EQ(panels.size(), 6);
    EXPECT_EQ(panels[0].heading() + panels[3].heading() + panels[4].heading(), "(a) n = 10(d) n = 20(e) σ = 1");
    EXPECT_THAT(legend_labels(drawn.figure), ElementsAre("σ = 0", "σ = 1", "n = 10", "n = 20", usual_band));
    std::map<std::string, std::set<std::string>> meanings;
    for (std::size_t k = 0; k < panels.size(); ++k) {
        EXPECT_TRUE(panels[k].x == panels[0].x && panels[k].y == panels[k % 2].y);
        EXPECT_EQ(panels[k].shares_x, k < 4);
        for (const Mark& mark : panels[k].marks) {
            if (!mark.label.empty() && mark.label != usual_band) meanings[mark.stroke.colour].insert(mark.label);
        }
    }
    EXPECT_EQ(meanings.size(), 4);
    for (const auto& entry : meanings) EXPECT_EQ(entry.second.size(), 1);
    EXPECT_EQ(curve_strokes(drawn.study)[3], drawn.mark("σ = 1").stroke);

    const DrawnStudy plain(composed_study(grid_of_curves, ""));
    EXPECT_EQ(std::ranges::find(panels[2].marks, "σ = 1", &Mark::label)->points, plain.mark("n = 20, σ = 1").points);
}

TEST(Facets, ACurveWithoutTheSettingStandsInEveryRow) {
    const std::vector<Facet> rows = facets_of(composed_study(
        R"({"activation": "tanh"}, {"activation": "abs"}, {"model": "fourier"})", R"("facet": "activation")"));
    ASSERT_EQ(rows.size(), 2);
    EXPECT_THAT(rows[0].curves, ElementsAre(0, 2));
    EXPECT_THAT(rows[1].curves, ElementsAre(1, 2));
    EXPECT_EQ(rows[0].labels, rows[1].labels);
}

TEST(Facets, WhatGivesNoRowsIsSaid) {
    EXPECT_TRUE(mentions(DrawnStudy(composed_study("{}", R"("facet": "p")")).caption,
                         "cannot be split into rows by p: it is swept"));
    EXPECT_TRUE(
        mentions(DrawnStudy(composed_study(grid_of_curves, R"("facet": "n", "extra_rows": [{"d": 50}])")).caption,
                 "No curve has d = 50"));
    EXPECT_TRUE(mentions(refusal([] { composed_study("{}", R"("facet": "nose")"); }), "noise"));
}

TEST(Facets, RenamingALegendEntryRenamesItInEveryRow) {
    Study study = composed_study(grid_of_curves, R"("facet": "n")");
    rename_in_figure(study, "σ = 1", "Noisy");
    for (const Facet& row : facets_of(study)) EXPECT_THAT(row.labels, ElementsAre("σ = 0", "Noisy"));
    EXPECT_EQ(study.labels()[3], "n = 20, Noisy");
}

TEST(Colours, ALabelKeepsItsColourThroughALesson) {
    const Lesson lesson = read_lesson(R"({"format": 1, "title": "T", "steps": [
        {"title": "a", "text": "a", "study": {"curves": [{"model": "ntk"}, {"model": "fourier"}]}},
        {"title": "b", "text": "b", "study": {"curves": [{"model": "fourier"}, {"model": "linear"}]}}]})");
    const std::vector<Stroke> first = curve_strokes(lesson.steps[0].study);
    const std::vector<Stroke> second = curve_strokes(lesson.steps[1].study);
    EXPECT_EQ(second[0].colour, first[1].colour);
    EXPECT_EQ((std::set{first[0].colour, first[1].colour, second[1].colour}).size(), 3);
}

TEST(Colours, ALoneCurvesQuantitiesEachHaveOneOnAllPlots) {
    const DrawnStudy drawn(
        composed_study("{}", R"("plots": [["test_mse", "train_mse"], ["rank"], ["train_mse"]], "overlays": [],
        "lines": [{"formula": "1/p"}])"));
    std::set<std::string> colours;
    for (const LegendEntry& entry : drawn.figure.legend()) {
        if (entry.label != usual_band) colours.insert(entry.stroke.colour);
    }
    EXPECT_EQ(colours.size(), 4);
    EXPECT_EQ(drawn.figure.panels[2].marks.back().stroke, drawn.mark("Training error").stroke);
}

TEST(ChosenFits, StandUnderTheCurveAndAreLetteredOnIt) {
    const DrawnStudy drawn(
        composed_study(R"({"model": "fourier", "fits": [{"p": 5}, {"p": 40, "run": 2}, {"n": 3}]})", ""));
    EXPECT_EQ(drawn.figure.panels.at(1).annotations.at(0).text, "Fitting…");
    const Figure figure = study_figure(drawn.study, drawn.results, {}, fit_panels(drawn.study, drawn.results));
    ASSERT_EQ(figure.panels.size(), 3);
    EXPECT_EQ(figure.panels[2].heading(), "(b) p = 41, run 2");
    EXPECT_THAT(figure.panels[0].annotations.at(1).letters, ElementsAre("b"));
    EXPECT_EQ(figure.panels[0].annotations[1].at, drawn.mark("Fourier").points[3]);
    EXPECT_TRUE(mentions(joined(figure.author_notes, " "), "for another sweep are not shown (1 in all)"));
    // With 41 features it passes through all 12 samples.
    const std::vector<Mark>& marks = figure.panels[2].marks;
    const Mark& samples = *std::ranges::find(marks, "Samples", &Mark::label);
    EXPECT_EQ(samples.points.size(), 12);
    for (const Point& sample : samples.points)
        EXPECT_NEAR(std::ranges::find(marks.front().points, sample.x, &Point::x)->y, sample.y, 1e-6);
    EXPECT_EQ(marks.front().stroke.colour, drawn.mark("Fourier").stroke.colour);
}

TEST(OwnLines, AFormulaTakesTheSweptValueAndItsRowsSettings) {
    const DrawnStudy drawn(composed_study(
        grid_of_curves, R"json("facet": "n", "lines": [{"formula": "n*p^(-2/3)", "label": "Mine"}])json"));
    for (const int row : {0, 1}) {
        const Mark& line = *std::ranges::find(drawn.figure.panels[row].marks, "Mine", &Mark::label);
        ASSERT_GT(line.points.size(), 100);
        for (const auto& [x, y] : line.points) EXPECT_NEAR(y, 10 * (row + 1) * std::pow(x, -2.0 / 3), 1e-12);
    }
    const DrawnStudy rescaled(
        composed_study("{}", R"("x_measure": "parameters_per_sample", "lines": [{"formula": "1/p"}])"));
    EXPECT_EQ(rescaled.mark("1/p").points.at(0), (Point{3.0 * 2 / 12, 1.0 / 3}));
}

TEST(OwnLines, FaultsAreToldWithTheirPlace) {
    const auto refused = [](const std::string& line) {
        return refusal([&] { composed_study("{}", R"("lines": [)" + line + "]"); });
    };
    EXPECT_TRUE(mentions(refused(R"({"formula": "3*q"})"), "the line '3*q', at character 3"));
    EXPECT_TRUE(mentions(refused(R"({"x": [1, 2], "y": [1]})"), "2 values of x, but 1 of y"));
    EXPECT_TRUE(mentions(refused(R"({"x": [1, 2], "y": [1, "a"]})"), "lines[0]: y[1] must be a number"));
    EXPECT_TRUE(mentions(DrawnStudy(composed_study("{}", R"json("lines": [{"formula": "log(-p)"}])json")).caption,
                         "has no point within"));
    EXPECT_TRUE(
        mentions(DrawnStudy(composed_study("{}", R"("marks": [{"text": "Hi", "at": [1, 1], "over": "n"}])")).caption,
                 "Text 'Hi' is not drawn: it belongs on curves against n"));
}

TEST(OwnLines, OnAMapAFormulaGivesTheSecondSweptValue) {
    Study study = composed_study("{}", R"("lines": [{"formula": "2*p"}, {"formula": "n/2"}])");
    study.sweep_along({study.sweeps[0], {.over = "n", .values = {5, 20}}});
    const DrawnStudy drawn(study);
    EXPECT_EQ(drawn.mark("2*p").points[0].y, 2 * drawn.mark("2*p").points[0].x);
    EXPECT_TRUE(mentions(drawn.caption, "'n/2' is not drawn: on this heat map a formula computes n"));
}

TEST(OwnLines, PointsAreReadAsPeopleSaveThem) {
    for (const std::string text :
         {"p,err\n1,0.5\n2,0.25\n3,0.125\n", "\xEF\xBB\xBF\"err\";\"P\"\r\n0,5;1\r\n0,25;2\r\n0,125;3\r\n",
          ",p,err\n0,1,0.5\n1,2,0.25\n2,3,0.125\n", "3 1.25e-1\n1 0.5\n2 0.25"}) {
        const PointsFile file = read_points(text, "p");
        ASSERT_EQ(file.lines.size(), 1) << text;
        EXPECT_THAT(file.lines[0].x, ElementsAre(1, 2, 3)) << text;
        EXPECT_THAT(file.lines[0].y, ElementsAre(0.5, 0.25, 0.125)) << text;
    }
    EXPECT_TRUE(
        mentions(joined(read_points("p,err\n1,0.5\n2,\n3,0.1\n", "p").remarks, ";"), "'err' has no number in row 2"));
    EXPECT_TRUE(
        mentions(refusal([] { read_points("p,err\n1,low\n2,high\n3,low\n", "p"); }), "'err' has 'low' in row 1"));
}

TEST(Pins, AreSavedToldApartAndSayWhatDiffered) {
    Study study = composed_study("{}", R"("overlays": [])");
    std::vector<Point> first;
    for (const double n : {20.0, 30.0}) {
        const DrawnStudy then(study);
        if (first.empty()) first = then.mark("NTK").points;
        study.view.pins.push_back(pin_of(study, then.results, {}));
        study.set("n", n);
    }
    const DrawnStudy drawn(read_study(study_text(study)).study);
    EXPECT_EQ(drawn.study.view, study.view);
    EXPECT_THAT(legend_labels(drawn.figure),
                ElementsAre("NTK", usual_band, "NTK (pin 1: n = 12)", "NTK (pin 2: n = 20)"));
    EXPECT_EQ(drawn.mark("NTK (pin 1").points, first);
    EXPECT_NE(drawn.mark("NTK (pin 1").stroke.symbol, drawn.mark("NTK (pin 2").stroke.symbol);
}

TEST(Pins, FollowTheirCurveWhenOthersGoOrHide) {
    Study study = composed_study(R"({"model": "fourier"}, {"model": "ntk"})", R"("overlays": [])");
    study.view.pins = {pin_of(study, DrawnStudy(study).results, {})};
    Study rows = study;
    rows.view.facet = "model";
    rows.curves[0].hidden = true;
    EXPECT_THAT(legend_labels(DrawnStudy(rows).figure), ElementsAre("NTK", usual_band, "NTK (pinned)"));
    study.replace_curve(0, {});
    const DrawnStudy drawn(read_study(study_text(study)).study);
    EXPECT_EQ(drawn.mark("NTK (pinned)").stroke.colour, drawn.mark("NTK").stroke.colour);
    EXPECT_EQ(drawn.mark("Fourier").stroke.colour, muted);
}

TEST(Marks, StayWithTheirRowAndFitOrSayWhyTheyAreMissing) {
    Study study = load_study("tests/samples/composed.json").study;
    const auto heading_over = [&](const std::string& text) -> std::string {
        const DrawnStudy drawn(study);
        for (const Panel& panel : drawn.figure.panels) {
            if (std::ranges::count(panel.annotations, text, &Annotation::text) > 0) return panel.title;
        }
        return drawn.caption;
    };
    study.curves[0].fits.insert(study.curves[0].fits.begin(), {{{"p", 3}}});
    EXPECT_TRUE(heading_over("Five features").ends_with("p = 5"));
    study.curves[0].hidden = true;
    EXPECT_EQ(heading_over("Peak"), "σ = 0.5");
    EXPECT_TRUE(mentions(heading_over("Five features"), "a fit that is not shown (p = 5, run 0)"));
    study.view.x.to = 20;
    EXPECT_FALSE(mentions(DrawnStudy(study).caption, "outside"));
    study.view.x.to = 9;
    EXPECT_TRUE(mentions(DrawnStudy(study).caption, "Arrow 'Peak' lies outside its plot's axes"));
}

TEST(Facets, OnePlotAloneIsLetteredAnewAndALegendTooTallForItsRowGoesBelow) {
    Figure figure =
        DrawnStudy(composed_study(R"({"n": 10}, {"n": 20}, {"n": 30, "fits": [{"p": 5}]})",
                                  R"("facet": "n", "plots": ["test_mse", "train_mse"], "legend": "top-right")"))
            .figure;
    keep_plot(figure, 1);
    EXPECT_EQ(figure.panels.at(2).letter + figure.panels.at(3).letter, "cd");
    EXPECT_THAT(figure.panels[2].annotations.at(0).letters, ElementsAre("d"));
    figure.panels.pop_back();
    figure.panels[2].annotations.clear();
    for (int k = 0; k < 9; ++k) figure.panels[0].marks.push_back({.label = "Curve " + std::to_string(k)});
    EXPECT_TRUE(is_legible(lay_out(figure, sheet_of({}), even_letters)));
}

TEST(Floor, StaysUnderAGivenRangeAndNothingLiesBelowIt) {
    Study study = composed_study(R"({"model": "fourier"})",
                                 R"("plots": [{"show": ["test_mse", "train_mse"], "y": {"from": 0.001}}])");
    study.set("noise", 0.0);
    const DrawnStudy drawn(study);
    const Axis& y = drawn.figure.panels[0].y;
    EXPECT_EQ(drawn.mark("Test error").points[1].y, 0);
    EXPECT_GT(y.place(0), 0);
    EXPECT_EQ(y.place(1e-9), y.place(0));
    EXPECT_LT(y.place(0.001), 0.2);
    const std::vector<Shape> shapes = shapes_of({.y = y, .marks = {{.points = {{0, 1e-9}, {1, 0}}, .curve = 0}}});
    EXPECT_EQ(shapes.back().kind, Shape::Kind::below);
    EXPECT_THAT(shapes.back().points, ElementsAre(Point{0, y.place(0)}));
}

TEST(Floor, TrainingErrorOfZeroLiesOnItAtAnyScale) {
    for (const double scale : {1.0, 1e-30}) {
        Study study = composed_study(R"({"model": "fourier"})", R"("plots": [["test_mse", "train_mse"]])");
        study.set("truth", number_text(scale) + "*sin(2*theta)");
        study.set("noise", 0.3 * scale);
        const DrawnStudy drawn(study);
        const Axis& y = drawn.figure.panels[0].y;
        const std::vector<Point>& training = drawn.mark("Training error").points;
        EXPECT_GT(training[2].y, 1e-3 * scale * scale);
        EXPECT_EQ(training[4].y, 0);
        EXPECT_GT(y.low, 1e-5 * scale * scale);
        const Tick lowest = ticks_of(y, 6).major.front();
        EXPECT_EQ(lowest.text, "0");
        EXPECT_EQ(lowest.place, y.place(0));
        EXPECT_GT(lowest.place, 0);
    }
}

TEST(Floor, NoisyLabelsAreNamedOnlyWhereTheyLiftTheTrainingError) {
    Study study = composed_study(R"({"model": "fourier"})", R"("plots": [["test_mse", "train_mse"]])");
    study.set("n", 200.0);
    EXPECT_TRUE(mentions(DrawnStudy(study).caption, "only the training labels are noisy"));
    study.set("noise", 0.0);
    EXPECT_FALSE(mentions(DrawnStudy(study).caption, "noisy"));
}

TEST(Maths, IsOffInAFileThatDoesNotAskAndNeverReachesOtherWords) {
    EXPECT_EQ(DrawnStudy(composed_study(R"({"label": "$x$"})", "")).mark("$").label, "$x$");
    const DrawnStudy drawn(composed_study(R"({"label": "$x$"})", R"("math": true, "x": {"label": "$\\nope$"})"));
    EXPECT_EQ(drawn.figure.legend().front().label, marked_maths("x"));
    EXPECT_TRUE(mentions(drawn.caption, "The TeX in the x label cannot be typeset: at character 2"));
}

TEST(AnimationClip, TheCursorMovesAndTheAxesStay) {
    const DrawnStudy drawn(composed_study(R"({}, {"model": "fourier"})", R"("animation": {"curve": 1})"));
    const AnimationClip clip = make_animation(drawn.study, drawn.results, drawn.figure);
    ASSERT_EQ(clip.frames.size(), 5);
    for (std::size_t k = 0; k < 5; ++k) {
        const std::vector<Panel>& panels = clip.frames[k].panels;
        EXPECT_EQ(panels[0].marks.back().points.at(0), drawn.mark("Fourier").points[k]);
        EXPECT_EQ(panels.at(1).y, clip.frames[0].panels[1].y);
    }
    EXPECT_TRUE(as_plain(clip.frames[3].panels.at(1).title).ends_with("p = 41"));
    std::stop_source stop;
    EXPECT_THROW(make_animation(drawn.study, drawn.results, drawn.figure, stop.get_token(),
                                [&](double) { stop.request_stop(); }),
                 Stopped);
}

TEST(AnimationClip, WithoutASweepItIsTheTraining) {
    const DrawnStudy drawn(study_with(
        R"("settings": {"model": "network", "p": 20, "n": 10, "steps": 5000, "test_points": 30}, "runs": 1)"));
    const AnimationClip clip = make_animation(drawn.study, drawn.results, drawn.figure);
    EXPECT_EQ(clip.frames.size(), most_animation_frames);
    EXPECT_EQ(clip.frames.front().panels.back().x.label, "The fit at step 0");
    EXPECT_EQ(clip.frames.back().panels.back().x.label, "The fit at step 5000");
    EXPECT_FALSE(has_motion(study_with(R"("runs": 1)")));
    EXPECT_TRUE(mentions(refusal([] { has_motion(composed_study("{}", R"("animation": {"replay": "training"})")); }),
                         "solved directly"));
}

TEST(Layout, AnyRangesAndRowsAreLegibleAtTheUsualSizes) {
    std::mt19937 random(3);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    const auto any_axis = [&](const std::string& label) {
        const double low = std::pow(10, between(-9, 6));
        const bool log = random() % 2 == 0;
        return Axis{label, log, low, low * std::pow(10, between(0.05, log ? between(0.1, 12) : 2))};
    };
    for (int round = 0; round < 150; ++round) {
        Figure figure{.title = "A title of a usual length, with some more words", .notes = {"A note."}};
        const int rows = 1 + round % 3;
        const std::array axes = {any_axis("Samples n"), any_axis("Test error"), any_axis("Share of runs that recover")};
        for (int k = 0; k < 2 * rows; ++k) {
            figure.panels.push_back({.title = "s = 1",
                                     .x = axes[0],
                                     .y = axes[1 + k % 2],
                                     .marks = {{.label = "A curve, d = " + std::to_string(k)}},
                                     .row = k / 2,
                                     .letter = rows > 1 ? "a" : "",
                                     .shares_x = k / 2 + 1 < rows});
        }
        for (const Choice& size : page_sizes())
            ASSERT_TRUE(is_legible(lay_out(figure, sheet_of(sized_page(size.key, {}, figure)), even_letters)))
                << round << " " << size.key;
    }
}

}  // namespace
}  // namespace descent
