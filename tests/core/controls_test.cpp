// Which controls a study shows, and what they offer.
#include <gmock/gmock.h>

#include "core/base/errors.hpp"
#include "core/quantities/quantities.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "core/views/controls/setting_controls.hpp"
#include "core/views/controls/study_edits.hpp"
#include "core/views/controls/task_chooser.hpp"
#include "core/views/controls/view_controls.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

std::optional<SettingOffer> offer_for(const Study& study, const std::string& key, const LessonControls& lesson = {}) {
    for (const SettingOffer& offer : study_controls(study, 0, lesson).settings) {
        if (offer.setting->key == key) return offer;
    }
    return std::nullopt;
}

std::vector<std::string> choice_keys(const std::vector<Choice>& choices) {
    std::vector<std::string> keys;
    for (const Choice& choice : choices) keys.push_back(choice.key);
    return keys;
}

TEST(Controls, TheCursorFollowsANewModelToWhereItApplies) {
    Study study = study_with(R"("settings": {"d": 7, "p": 500}, "sweep": {"over": "p", "values": [2, 6, 50, 500]})");
    set_values(study, 0, {{"model", "random-features"}});
    EXPECT_EQ(shown_value(study, 0, "p"), Value(500.0));
    set_values(study, 0, {{"model", "linear"}});
    EXPECT_EQ(shown_value(study, 0, "p"), Value(6.0));
}

/// A study of one curve on that file. The file has been read, so the controls know its size.
Study study_on_file(const ScratchFile& file, const std::string& model) {
    Study study;
    study.settings = {{"inputs", "data"}, {"data", file.path()}, {"model", model}};
    study.resolved(0).task().check();
    return study;
}

/// The study with another value for the offer's setting, which is one that its control can give.
Study with_control_moved(Study study, const SettingOffer& offer) {
    const Setting& setting = *offer.setting;
    const Value now = study.resolved(0)[setting];
    std::vector<Value> values = {true, false};
    if (setting.numeric()) values = {offer.range.least, offer.range.most};
    if (!offer.choices.empty()) values = {offer.choices[0].key, offer.choices[1].key};
    study.settings[setting.key] = setting.checked(values[0] != now ? values[0] : values[1]);
    return study;
}

void expect_controls_match_fit(const Study& study) {
    const Resolved values = study.resolved(0);
    const StudyControls controls = study_controls(study, 0);
    EXPECT_EQ(controls.truth_panel, values.has_truth());
    EXPECT_EQ(controls.headings.contains(Setting::Group::truth), values.has_truth());
    EXPECT_EQ(controls.file_panel, values.reads("data"));
    for (const Setting& setting : settings()) {
        SCOPED_TRACE(setting.key);
        const auto offer = std::ranges::find(controls.settings, &setting, &SettingOffer::setting);
        if (offer == controls.settings.end()) {
            const bool in_panel = (setting.group == Setting::Group::file && controls.file_panel) ||
                                  (setting.kind == Setting::Kind::formula && controls.truth_panel);
            const bool one_word = setting.kind == Setting::Kind::choice && setting.words.size() == 1;
            const bool needs_classes =
                (setting.key == "label_noise" || setting.key == "loss") && values.task().classes() == 0;
            const bool in_task_list = (setting.key == "inputs" || setting.key == "task") && controls.task_list;
            const bool on_the_fit = setting.key == "samples";
            EXPECT_TRUE(!values.reads(setting) || in_panel || on_the_fit || one_word || needs_classes || in_task_list);
        } else if (offer->enabled) {
            // A FitSpec keeps only the values that the fit depends on.
            EXPECT_TRUE(with_control_moved(study, *offer).spec(0, {}).values() != study.spec(0, {}).values());
        } else {
            EXPECT_FALSE(values.reads(setting));
            EXPECT_TRUE(values.has_truth() && !setting.of_one_task && !setting.of_curve());
        }
    }
}

}  // namespace

TEST(Controls, WhatAFitReadsHasAControlAndEveryEnabledControlChangesTheFit) {
    for (const int classes : {0, 3}) {
        const ScratchFile file(made_table(100, 4, classes));
        for (const std::string& inputs : setting_named("inputs").words) {
            for (const Model& model : models()) {
                SCOPED_TRACE(model.key + " on " + inputs);
                Study study = study_on_file(file, model.key);
                study.settings["inputs"] = inputs;
                expect_controls_match_fit(study);
            }
        }
    }
}

TEST(Controls, AChoiceNeedsTwoWordsToGetAControl) {
    Setting loss{.key = "loss", .kind = Setting::Kind::choice, .group = Setting::Group::advanced, .words = {"squared"}};
    EXPECT_FALSE(has_control(loss));
    loss.words.emplace_back("logistic");
    EXPECT_TRUE(has_control(loss));
    for (const Setting& setting : settings())
        EXPECT_EQ(std::ranges::count(all_setting_offers(), &setting, &SettingOffer::setting), has_control(setting));
}

TEST(Controls, ListsHaveEveryWordAndACurveStartsWithItsModel) {
    EXPECT_EQ(choice_keys(offer_for({}, "model").value().choices), setting_named("model").words);
    EXPECT_THAT(choice_keys(offer_for({}, "inputs").value().choices),
                testing::ElementsAre("sphere", "gaussian", "uniform", "boolean"));
    EXPECT_EQ(offer_for({}, "inputs").value().choices[0].name, "Sphere");
    EXPECT_THAT(offer_for({}, "ridge").value().choices, testing::IsEmpty());
    EXPECT_EQ(std::ranges::find(all_setting_offers(), Setting::Group::curve, &SettingOffer::section)->setting->key,
              "model");
}

TEST(Controls, ARareSettingStandsBehindMoreUnlessItIsChangedSweptOrInALesson) {
    EXPECT_FALSE(offer_for({}, "n").value().behind_more);
    EXPECT_TRUE(offer_for({}, "test_points").value().behind_more);
    EXPECT_TRUE(offer_for(study_with(R"("settings": {"test_points": 256})"), "test_points").value().behind_more);
    const SettingOffer changed = offer_for(study_with(R"("settings": {"test_scale": 2})"), "test_scale").value();
    EXPECT_TRUE(changed.changed && !changed.behind_more);
    const Study swept = study_with(R"("sweep": {"over": "test_points", "values": [10, 99]})");
    EXPECT_FALSE(offer_for(swept, "test_points").value().behind_more);
    EXPECT_FALSE(offer_for({}, "test_points", std::vector<std::string>{"test_points"}).value().behind_more);
}

TEST(Controls, AnyTaskCanFollowAnyOtherAndTheFirstComesBackAsItWas) {
    const ScratchFile file(made_table(100, 4, 2));
    Study start =
        study_with(R"("settings": {"inputs": "uniform", "d": 1}, "view": {"plots": [["test_mse", "train_mse"]]})");
    start.set("data", file.path());
    for (const Choice& first : task_choices()) {
        for (const Choice& second : task_choices()) {
            SCOPED_TRACE(first.key + ", then " + second.key);
            TaskChooser chooser;
            Study study = start;
            for (const Choice& choice : {first, second}) {
                chooser.choose(study, choice.key);
                EXPECT_EQ(chosen_task(study.resolved(0)), choice.key);
                study.resolved(0).task().check();
                if (study.resolved(0).task().classes() > 0) study.set("loss", "hinge");
                EXPECT_EQ(study.spec(0, {}).why_not_applicable(), "");
            }
            chooser.choose(study, task_choices().front().key);
            EXPECT_EQ(study.spec(0, {}).with({{"bias", false}}).signature(), start.spec(0, {}).signature());
            EXPECT_EQ(study.view.plots, start.view.plots);
        }
    }
}

TEST(Controls, ALessonShowsOnlyWhatItNames) {
    const StudyControls controls = study_controls({}, 0, std::vector<std::string>{"noise", "curves"});
    ASSERT_EQ(controls.settings.size(), 1U);
    EXPECT_EQ(controls.settings[0].setting->key, "noise");
    EXPECT_TRUE(controls.curve_list && !controls.truth_panel && controls.headings.empty());
}

TEST(Controls, ASharedSettingIsGreyedOutOnlyIfNoCurveReadsIt) {
    EXPECT_FALSE(offer_for(study_with(R"("curves": [{"model": "two-layer", "online": true}])"), "n").value().enabled);
    EXPECT_TRUE(
        offer_for(study_with(R"("curves": [{"model": "two-layer", "online": true}, {}])"), "n").value().enabled);
}

TEST(Controls, AValueThatACurveGivesButDoesNotReadKeepsItsControl) {
    EXPECT_FALSE(offer_for({}, "bandwidth"));
    const SettingOffer unread = offer_for(study_with(R"("curves": [{"bandwidth": 3}])"), "bandwidth").value();
    EXPECT_TRUE(unread.enabled && !unread.behind_more);
}

TEST(Controls, SlidersEndWhereTheSweepOrTheDataDoes) {
    const SettingOffer endless = offer_for({}, "n").value();
    EXPECT_TRUE(endless.expensive);
    EXPECT_EQ(endless.slider_end(50), 250);
    EXPECT_EQ(offer_for({}, "test_points").value().range.most, 1e5);
    const SettingOffer swept = offer_for(study_with(R"("sweep": {"over": "n", "values": [7, 900]})"), "n").value();
    EXPECT_TRUE(swept.range.least == 7 && swept.range.most == 900 && !swept.expensive);

    const ScratchFile file(made_table(100, 4, 0));
    const Study study = study_on_file(file, "linear");
    EXPECT_FALSE(offer_for(study, "n").value().expensive);
    for (const auto& [key, most] : {std::pair("n", 80), {"test_points", 20}, {"components", 4}, {"p", 4}})
        EXPECT_EQ(offer_for(study, key).value().range.most, most) << key;
    EXPECT_EQ(starting_sweep(setting_named("n"), 0, study.resolved(0)).to, 80);
    EXPECT_FALSE(offer_for(study, "label_noise"));
    EXPECT_FALSE(formula_error(study, 0, "cso("));
}

TEST(Controls, TheyNeedNeitherACurveNorAFileThatExists) {
    Study study;
    study.curves.clear();
    EXPECT_FALSE(offer_for(study, "model"));
    EXPECT_TRUE(offer_for(study, "n").value().enabled);
    study.settings = {{"inputs", "data"}, {"data", "no-such-file.csv"}};
    EXPECT_EQ(offer_for(study, "n").value().range.most, setting_named("n").usual.most);
}

TEST(Controls, AFormulaMayUseTheCoordinatesOfTheLargestSweptDimension) {
    EXPECT_EQ(formula_error({}, 0, "1 + x5").value().position, 4);
    const Study swept = study_with(R"("sweep": {"over": "d", "values": [2, 5]})");
    EXPECT_FALSE(formula_error(swept, 0, "1 + x5"));
    EXPECT_FALSE(formula_error(swept, 0, "sin(θ)"));
    EXPECT_EQ(with_enough_coordinates({{"truth", "x1*x4"}}, 2).at("d"), Value(4.0));
    EXPECT_FALSE(with_enough_coordinates({{"truth", "x1*x4"}}, 9).contains("d"));
}

TEST(Controls, NumbersCanBeSweptAndWhatACurveReadsCanBeVaried) {
    using testing::Contains;
    using testing::Not;
    const Study study =
        study_with(R"("settings": {"noise_kind": "norm"}, "sweep": {"over": "p", "values": [1, 2, 4, 8]})");
    EXPECT_EQ(sweep_choices(study)[0].key, "p");
    EXPECT_THAT(choice_keys(sweep_choices(study)), Contains(""));
    EXPECT_THAT(sweep_choices(study), Contains(testing::Field(&Choice::name, "Noise ‖ε‖")));
    EXPECT_THAT(choice_keys(sweep_choices(study)), Not(Contains("model")));
    EXPECT_THAT(choice_keys(vary_choices(study, 0)),
                testing::AllOf(Contains("truth"), Contains("model"), Not(Contains("p")), Not(Contains("bandwidth"))));
    EXPECT_EQ(starting_sweep(setting_named("n"), 0, study.resolved(0)).to, 500);
    EXPECT_EQ(starting_sweep(setting_named("n"), 1, study.resolved(0)).points, 10);
    EXPECT_TRUE(can_refine(study));
    EXPECT_FALSE(can_refine({}));
    EXPECT_EQ(starting_slope_range(study), std::pair(2.0, 8.0));
    EXPECT_THROW(starting_slope_range({}), InputError);
}

TEST(Controls, AnOverlayThatDoesNotApplyIsOfferedOnlyWhileTheUserHasItTicked) {
    const Study study;
    const std::set<const Overlay*> inapplicable = inapplicable_overlays(study, make_plan(study, 1e9));
    const Overlay& threshold = overlay_named("threshold");
    EXPECT_TRUE(inapplicable.contains(&threshold));
    EXPECT_LT(inapplicable.size(), overlays().size());
    for (const Overlay& overlay : overlays()) {
        EXPECT_EQ(offers_overlay({.overlays = {}}, overlay, inapplicable), !inapplicable.contains(&overlay));
        EXPECT_EQ(offers_overlay({.overlays = {overlay.key}}, overlay, {&overlay}), !overlay.on_by_default);
    }
}

TEST(Controls, AQuantityWithAnAxisOfItsOwnCannotJoinAPlot) {
    for (const Quantity& quantity : quantities())
        EXPECT_EQ(std::ranges::count(quantity_choices({}, true), quantity.key, &Choice::key), !quantity.has_own_axis());
    EXPECT_EQ(curve_summary_choices().size(), summaries.size() + 1);
}

}  // namespace descent
