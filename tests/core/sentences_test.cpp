// Verdicts, captions, labels and titles say only what is true of the study at hand.
#include <fmt/format.h>

#include "core/quantities/quantities.hpp"
#include "core/report/inherited_titles.hpp"
#include "core/theory/analysis.hpp"
#include "core/theory/verdict.hpp"
#include "tests/core/drawn_study.hpp"

namespace descent {
namespace {

TEST(Contract, EveryModelsVerdictUnderEveryLawAgreesWithALargeFit) {
    const std::string floor_words = "no n or p gets the error below ";
    int floors = 0;
    int promises = 0;
    for (const Model& model : models()) {
        for (const InputLaw& law : input_laws()) {
            for (const char* truth : {"truth=2*u", "truth=u^3-0.75*u", "truth=u^3-0.75*u; bias=true"}) {
                const std::string settings =
                    fmt::format("model={}; inputs={}; {}; n=120; test_points=500; steps=300; ridge=1e-7; p={}",
                                model.key, law.key, truth, model.key == "linear" ? 2 : 61);
                const std::string text = verdict(values_of(settings));
                SCOPED_TRACE(fmt::format("{}: {}", settings, text));
                const FitSpec spec = spec_of(settings);
                if (const std::string why_not_applicable = spec.learner().why_not_applicable(spec.problem());
                    !why_not_applicable.empty()) {
                    EXPECT_TRUE(mentions(text, why_not_applicable));
                    continue;
                }
                EXPECT_TRUE(model.seeks_direction() || mentions(text, model.called));
                const double error = row_of(settings).metrics[metric::test_mse];
                if (const std::size_t at = text.find(floor_words); at != std::string::npos) {
                    ++floors;
                    EXPECT_GT(error, 0.5 * std::stod(text.substr(at + floor_words.size())));
                } else if (mentions(text, "earnable") && law.on_sphere) {
                    ++promises;
                    EXPECT_LT(error, (spec.learner().steps ? 0.95 : 0.3) * spec.problem().task->null_risk());
                }
            }
        }
    }
    EXPECT_GE(floors, 7);
    EXPECT_GE(promises, 10);
}

TEST(Verdict, IsAboutTheCurvesOwnModel) {
    EXPECT_EQ(verdict(fault_sample("fourier-verdict").resolved(0)),
              "Learnable: every degree can be learned by Fourier features, and p = 7 is enough for this function.");
    EXPECT_TRUE(mentions(verdict(values_of("model=linear; p=2; truth=u^2")), "100% of this function is not linear"));
    EXPECT_TRUE(mentions(verdict(values_of("model=single-index; truth=u^3; tau=0")), "raise τ"));
    EXPECT_TRUE(mentions(verdict(values_of("pseudo_truth=constant; truth=u^3")), "ignores the formula"));
    EXPECT_FALSE(mentions(verdict(values_of("inputs=gaussian; truth=u^3")), "finding the direction"));
    EXPECT_TRUE(mentions(verdict(values_of("model=single-index; inputs=gaussian; d=4; truth=relu(x1+x2)")),
                         "along one direction"));
}

TEST(Contract, TheoremOneAppliesToTheExactNtkAlone) {
    const auto failures = [](const std::string& settings) {
        return analyse(values_of("p=1e8; n=4; truth=u; " + settings), 1, true).theorem.value().failed_conditions.size();
    };
    for (const Model& model : models())
        EXPECT_EQ(failures("model=" + model.key) == 0, model.key.starts_with("ntk")) << model.key;
    for (const char* change : {"bias=true", "ridge=0.1", "solver=gd"}) EXPECT_GT(failures(change), 0U) << change;
}

TEST(Caption, NamesTheSummaryThatIsDrawn) {
    const std::string index = R"("settings": {"model": "single-index", "steps": 2, "test_points": 9}, "runs": 3, )";
    const std::string map = R"("sweep": {"over": "n", "values": [100]}, "sweep2": {"over": "d", "values": [2, 3]}, )";
    struct Case {
        std::string fields, says, omits;
    };
    for (const auto& [fields, says, omits] : std::vector<Case>{
             {index + map + R"("view": {"plots": ["recovery"], "recovered_above": 0.9})",
              "share of runs with |m| > 0.9", "median"},
             {index + map + R"("view": {"plots": ["test_mse"]})", "at n = 100", "from 100 to 100"},
             {index + map + R"("view": {"plots": ["test_mse"]})", "Each tile is the median", "quartiles"},
             {index + R"("view": {"plots": ["correlation"], "summary": "recovery"})", "Wilson", "median"},
             {index + R"("view": {"plots": ["risk_against_misalignment"]})", "is one run", "median"},
             {index + R"("view": {"summary": "mean"})", "the mean, with one standard deviation", "median"},
             {R"("view": {"plots": [["test_mse", "bias_squared", "variance"]]})", "the mean", "median"},
             {R"("view": {"x_measure": "parameters_per_sample"}, "sweep": {"over": "noise", "values": [0, 1]})",
              "all its points have the same x", "infinitely"},
             {R"("curves": [{"sweep_to": 20}], "sweep": {"over": "p", "values": [9, 20, 90]})", "only up to p = 20",
              "failed counts as"},
             {R"("runs": 1)", "the run's own value", "quartiles"},
             {R"("settings": {"model": "ntk-infinite"})", "n = 50", "p = "}}) {
        const std::string text = DrawnStudy(study_with(fields)).caption;
        EXPECT_TRUE(mentions(text, says));
        EXPECT_FALSE(mentions(text, omits));
    }
}

TEST(Labels, HaveAsFewDigitsAsTellTheCurvesApart) {
    const auto labels = [](const std::vector<Value>& values) {
        Study study = study_with(R"("curves": [{"label": "A"}])");
        study.vary(0, "noise", values);
        return study.labels();
    };
    using Texts = std::vector<std::string>;
    EXPECT_EQ(labels({1.0 / 12, 0.125}), (Texts{"A, σ = 0.0833", "A, σ = 0.125"}));
    EXPECT_EQ(labels({1.0 / 3, 1.0 / 3 + 1e-5}), (Texts{"A, σ = 0.33333", "A, σ = 0.33334"}));
    EXPECT_EQ(study_with(R"("curves": [{"noise": 0.08333333333333333}, {"noise": 0.12345}])").labels(),
              (Texts{"NTK, σ = 0.0833", "NTK, σ = 0.12345"}));
}

TEST(BorrowedWords, GoWhenUntrueAndComeBack) {
    const Study preset = load_study("resources/presets/ntk-learnable.json").study;
    const auto after = [&](const Study& before, const std::function<void(Study&)>& edit) {
        Study edited = before;
        edit(edited);
        update_inherited_title(edited, before, preset);
        return edited;
    };
    for (const auto& harmless : std::vector<std::function<void(Study&)>>{
             [](Study& study) { study.seed = 7; }, [](Study& study) { study.runs = 3; },
             [](Study& study) { study.set("p", 17.0); }, [](Study& study) { study.curves.emplace_back(); }})
        EXPECT_EQ(after(preset, harmless).description, preset.description);

    for (const auto& telling : std::vector<std::function<void(Study&)>>{
             [](Study& study) { study.choose_model(0, "random-features"); },
             [](Study& study) { study.curves.pop_back(); }, [](Study& study) { study.curves[0].hidden = true; },
             [](Study& study) { study.set("n", 7.0); }, [](Study& study) { study.sweeps[0].to = 10; },
             [](Study& study) { study.sweeps[0].points = 2; }, [](Study& study) { study.view.plots = {{{"rank"}}}; }}) {
        const Study changed = after(preset, telling);
        EXPECT_EQ(changed.title + changed.description, "");
        const Study restored = after(changed, [&](Study& study) {
            study = preset;
            study.title = study.description = "";
        });
        EXPECT_EQ(restored.title, preset.title);

        Study own = preset;
        own.title = "Mine";
        EXPECT_EQ(after(own, telling).title + after(own, telling).description, "Mine");
    }
}

}  // namespace
}  // namespace descent
