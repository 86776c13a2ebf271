// Any values give a figure that can be drawn. Also the tables, captions and scripts that go with a figure.
#include "core/plot/figure/figure.hpp"

#include <sstream>

#include "core/base/text/csv.hpp"
#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/math/random.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/figure/drawing.hpp"
#include "core/plot/figure/readout.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/scripts/scripts.hpp"
#include "core/quantities/quantities.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/runner.hpp"
#include "tests/core/page_checks.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

void expect_drawable(const Panel& panel) {
    for (const Axis& axis : {panel.x, panel.y, panel.heat ? panel.heat->scale : Axis{}}) {
        EXPECT_TRUE(std::isfinite(axis.high - axis.low) && axis.low < axis.high && (!axis.log || axis.low > 0))
            << axis.label << " from " << axis.low << " to " << axis.high;
        if (axis.whole && std::ceil(axis.low) > axis.high) continue;
        EXPECT_FALSE(ticks_of(axis, 8).major.empty()) << axis.label << " from " << axis.low << " to " << axis.high;
    }
    for (const Shape& shape : shapes_of(panel)) {
        for (const auto* points : {&shape.points, &shape.upper}) {
            for (const Point& point : *points) {
                ASSERT_TRUE(point.x >= 0 && point.x <= 1 && point.y >= 0 && point.y <= 1)
                    << "shape " << static_cast<int>(shape.kind) << " at " << point.x << ", " << point.y;
            }
        }
    }
}

TEST(Figure, AnyValuesGiveFiniteShapesInsideTheUnitSquare) {
    const std::vector<double> values = {0, NAN, INFINITY, -INFINITY, -1, 1e9, 1e-300, 1e308, 0.5, 2, 1e-3};
    for (int trial = 0; trial < 400; ++trial) {
        SCOPED_TRACE(trial);
        Index drawn = 0;
        const auto any = [&] {
            return values[RandomStream(1, trial, Purpose::inputs).bits(drawn++)[0] % values.size()];
        };
        Panel panel{.x = {.log = trial % 2 == 0}, .y = {.log = trial % 4 < 2}};
        std::vector<double> x;
        for (int kind = 0; kind <= static_cast<int>(Mark::Kind::rug); ++kind) {
            Mark& mark = panel.marks.emplace_back(Mark{.kind = static_cast<Mark::Kind>(kind)});
            for (int k = 0; k < trial % 7; ++k) {
                mark.points.push_back({x.emplace_back(trial % 3 == 0 ? any() : k), any()});
                if (mark.kind == Mark::Kind::band) mark.upper.push_back(any());
            }
        }
        span_axis(panel.x, x);
        fit_y_axis(panel);
        expect_drawable(panel);
    }
}

TEST(Figure, ASpikeIsMarkedAndDoesNotFlattenTheRest) {
    for (const bool log : {true, false}) {
        Panel panel{.x = {.low = 0, .high = 6},
                    .y = {.log = log},
                    .marks = {{.points = {{1, 4}, {2, 0.1}, {3, 1e9}, {4, 1}, {5, 2}}, .curve = 0}}};
        fit_y_axis(panel, 4);
        EXPECT_GT(panel.y.place(4) - panel.y.place(0.1), 0.15);
        EXPECT_GE(panel.y.place(0.1), 0);
        EXPECT_EQ(std::ranges::count(shapes_of(panel), Shape::Kind::above, &Shape::kind), 1);
    }
}

TEST(Figure, TheReadoutNamesALinesCurveAlsoWhereTwoCurvesHaveOneColour) {
    Panel panel;
    for (const int curve : {0, 1}) {
        panel.marks.push_back({.points = {{0.5, 1}}, .label = curve == 0 ? "A" : "B", .curve = curve, .quantity = "q"});
        panel.marks.push_back({.points = {{0.5, 2.0 + curve}}, .label = "Theory", .drawn_for = curve});
    }
    EXPECT_EQ(readout_at(panel, {0.5, 0.5}, 0.1).back(), "Theory (B): 3");
}

TEST(Figure, AnAxisKeepsItsMeaningUnderTheUsersLabel) {
    Axis samples{"n"};
    Axis width{"p"};
    for (Axis* axis : {&samples, &width}) apply_view(*axis, {.label = "Size"});
    EXPECT_FALSE(samples.measures_same_as(width));
    EXPECT_TRUE(samples.measures_same_as({"n"}));
}

TEST(Figure, TicksAreRound) {
    const auto texts = [](const Axis& axis, int most) {
        std::string text;
        for (const Tick& tick : ticks_of(axis, most).major)
            text += tick.text + (tick.exponent.empty() ? "" : "^" + tick.exponent) + " ";
        return text;
    };
    EXPECT_EQ(texts({.log = true, .low = 1e-2, .high = 10}, 8), "10^−2 10^−1 10^0 10^1 ");
    EXPECT_EQ(texts({.log = true, .low = 1e-10, .high = 1e10}, 4), "10^−10 10^−5 10^0 10^5 10^10 ");
    EXPECT_EQ(texts({.log = true, .low = 9, .high = 60}, 8), "10 20 50 ");
    EXPECT_EQ(texts({.low = -0.3, .high = 0.3}, 6), "−0.3 −0.2 −0.1 0 0.1 0.2 0.3 ");
    EXPECT_EQ(texts({.low = 0.9, .high = 3.1, .whole = true}, 8), "1 2 3 ");
}

TEST(Figure, EveryQuantityAndOverlayOfAwkwardStudiesCanBeDrawn) {
    Runner runner(2);
    for (
        const char* fields :
        {R"("curves": [])", R"("settings": {"truth": 0, "n": 1}, "sweep": {"over": "p", "values": [1, 5]})",
         R"("settings": {"model": "network", "step_size": 1000}, "sweep": {"over": "n", "values": [5, 9]})",
         R"("settings": {"model": "fourier", "d": 3})", R"("sweep": {"over": "noise", "values": [0, 0.1]})",
         R"("settings": {"model": "single-index", "inputs": "gaussian", "p": 9}, "sweep": {"over": "steps", "values": [0, 9]})",
         R"("sweep": {"over": "p", "values": [3]}, "sweep2": {"over": "ridge", "values": [0, 1]})"}) {
        Study study = study_with(fields);
        study.runs = 2;
        study.force("test_points", 20.0);
        for (const Overlay& overlay : overlays()) study.view.overlays.insert(overlay.key);
        for (const Quantity& quantity : quantities()) {
            SCOPED_TRACE(fields + (": " + quantity.key));
            study.view.plots = {{{quantity.key}}};
            const Results results = runner.run(study);
            const Theory theory = study_theory(study, results.plan);
            for (const Figure& figure : {study_figure(study, results, theory),
                                         study_figure(study, Results(results.plan), {}), study_figure(study, {}, {})}) {
                EXPECT_FALSE(figure.panels.empty());
                for (const Panel& panel : figure.panels) expect_drawable(panel);
            }
        }
    }
}

TEST(Tables, TheRunsHaveThePublicColumnsAndOrder) {
    const Study study = study_with(R"("curves": [{"label": "=1+1"}, {"model": "linear", "label": "a, \"b\""}],
        "sweep": {"over": "p", "values": [100000, 2]}, "runs": 2)");
    const Results results = Runner(2).run(study);
    std::istringstream lines(runs_csv(study, results));
    std::string line;
    std::getline(lines, line);
    EXPECT_EQ(line,
              "curve,model,p,run,status,test_mse,train_mse,correlation,weight_norm,rank,min_eig,bias_mse,noise_mse,"
              "model_error,test_mse_before_refit");
    std::getline(lines, line);
    const std::string start = "'=1+1,ntk,2,0,ok,";
    ASSERT_TRUE(line.starts_with(start)) << line;
    EXPECT_EQ(std::stod(line.substr(start.size())), results.rows[0]->metrics[metric::test_mse]);
    for (const char* part : {"ntk,2,1,ok,", "ntk,100000,0,ok,", "ntk,100000,1,ok,", R"("a, ""b""",linear,2,0,ok,)",
                             "linear,2,1,ok,", "linear,100000,0,not-applicable,,,,,,,,,,", "linear,100000,1,"}) {
        std::getline(lines, line);
        EXPECT_TRUE(mentions(line, part));
    }
    EXPECT_FALSE(std::getline(lines, line));
    for (const char* text : {"+1", "-1", "@a", " =1"}) EXPECT_EQ(csv_text(text), std::string("'") + text);
}

TEST(Tables, OnlyTunedSettingsGetAColumn) {
    const Study study =
        study_with(R"("settings": {"model": "single-index", "steps": 3, "ridge": [0.1, 1]}, "runs": 1)");
    EXPECT_TRUE(mentions(runs_csv(study, Runner(1).run(study)), "test_mse_before_refit,chosen_ridge\n"));
}

TEST(Caption, StatesSettingsRunsFailuresAndHelp) {
    const Study study = study_with(R"("title": "Two nets", "settings": {"n": 12, "steps": 30}, "runs": 3, "seed": 5,
        "curves": [{"model": "network", "step_size": 1000}, {"model": "single-index", "aligned_start": true}])");
    const Results results = Runner(2).run(study);
    const std::string text = caption(study, results, study_figure(study, results, {}));
    for (const char* part :
         {"Two nets.", "n = 12", "step_size = 1000", "median", "3 runs (seed 5)", "diverged", "aligned_start"}) {
        EXPECT_TRUE(mentions(text, part));
    }
}

TEST(Scripts, NothingTypedIsReadAsTex) {
    EXPECT_EQ(tex_text("50% of a_b & $#{}"), R"(50\% of a\_b \& \$\#\{\})");
    EXPECT_EQ(tex_text("\\input^~"), R"(\textbackslash{}input\textasciicircum{}\textasciitilde{})");
    EXPECT_TRUE(mentions(tex_text("中"), "U+4E2D"));
    const Figure figure{.title = "\\oops",
                        .panels = {{.title = "\\oops",
                                    .x = {.label = "\\oops"},
                                    .marks = {{.points = {{0, 0}, {1, NAN}, {1, 1}}, .label = "\\oops"}}}}};
    const std::string source = pgfplots_source(figure, {}, even_letters);
    EXPECT_TRUE(mentions(source, "\\textbackslash{}oops"));
    EXPECT_FALSE(mentions(source, "\\oops"));
    EXPECT_FALSE(mentions(source, "nan"));
}

}  // namespace
}  // namespace descent
