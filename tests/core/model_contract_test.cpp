// What every model in the list must hold to, whatever it is.
#include <fmt/format.h>

#include "core/base/text/spelling.hpp"
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/tuner.hpp"
#include "core/views/controls/choice_lists.hpp"
#include "core/views/inspector/run_view.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

/// Rising, if they are numbers.
std::vector<Value> small_values(const Setting& setting) {
    if (setting.kind == Setting::Kind::flag) return {false, true};
    if (setting.kind == Setting::Kind::formula) return {std::string("abs(u-0.2)"), std::string("u^3 + u^8")};
    if (setting.kind == Setting::Kind::rows) return {setting.fallback};  // See own_samples_test.cpp.
    if (setting.kind == Setting::Kind::names) return {setting.fallback, setting.checked(std::string("a"))};
    if (setting.kind == Setting::Kind::text || setting.kind == Setting::Kind::path) return {setting.fallback, "a"};
    std::vector<Value> values;
    const auto [least, most] = setting.usual;
    if (setting.kind == Setting::Kind::whole) {
        for (const double value : {2, 3, 7})
            values.emplace_back(std::clamp(value, setting.range.least, setting.range.most));
    } else if (setting.kind == Setting::Kind::real) {
        values = {least, setting.logarithmic ? std::sqrt(least * most) : (least + most) / 2};
    }
    values.insert(values.end(), setting.words.begin(), setting.words.end());
    return values;
}

/// Empty if the values are refused, or state no usable truth.
std::optional<FitSpec> usable_spec(const Overrides& values, const Overrides& changes = {}) {
    try {
        FitSpec spec{Resolved({&values, &changes})};
        spec.problem().task->check();
        return spec;
    } catch (const std::runtime_error&) {
        return std::nullopt;
    }
}

Extras all_work() {
    Extras extras = {work::internals};
    for (const Work work : works()) extras.insert(work);
    return extras;
}

class EveryModel : public testing::TestWithParam<std::string> {
protected:
    /// Seeded settings, small enough to be quick, with which the model gives a fit.
    [[nodiscard]] std::vector<Overrides> cases(std::size_t count) const {
        std::vector<Overrides> found;
        for (int trial = 0; found.size() < count && trial < 2000; ++trial) {
            Overrides values;
            Index position = 0;
            for (const Setting& setting : settings()) {
                const auto [gate, choice] = RandomStream(2, trial, Purpose::inputs).bits(position++);
                const std::vector<Value> choices = small_values(setting);
                const bool size = setting.kind == Setting::Kind::whole && setting.usual.least > 0;
                // Each of these hides a part of the usual fit, so they are given less often.
                static const std::set<std::string> rare = {"lasso", "ensemble", "subsample", "test_shift",
                                                           "test_scale"};
                if (rare.contains(setting.key) ? gate % 6 == 0 : size || gate % 2 == 0)
                    values[setting.key] = choices[choice % choices.size()];
            }
            values["model"] = model.key;
            if (values.contains("loss") && loss_named(value_text(values["loss"])).needs_classes)
                values["task"] = std::string("classes");
            if (!Resolved({&values}).has_truth()) continue;
            values["truth_as"] = std::string("f");  // Building a truth from its g takes long.
            const auto spec = usable_spec(values);
            if (spec && Trial(1, 0).fit(*spec, {}).status == Status::ok) found.push_back(values);
        }
        EXPECT_EQ(found.size(), count);
        return found;
    }

    const Model& model = model_named(GetParam());
};

TEST_P(EveryModel, DependsOnExactlyTheSettingsThatItReads) {
    for (const Overrides& values : cases(6)) {
        const Resolved given({&values});
        const FitSpec spec(given);
        const Row row = Trial(1, 0).fit(spec, {});
        for (const Setting& setting : settings()) {
            SCOPED_TRACE(setting.key + " in " + spec.signature());
            const std::vector<Value> choices = small_values(setting);
            if (choices.size() < 2) continue;
            const Overrides change = {{setting.key, choices[choices[0] == given[setting] ? 1 : 0]}};
            if (!given.reads(setting)) {
                const FitSpec changed{Resolved({&values, &change})};
                EXPECT_EQ(changed.signature(), spec.signature());
                EXPECT_TRUE(same_bits(Trial(1, 0).fit(changed, {}), row));
            } else if (refusal([&] { (void)FitSpec(Resolved({&values, &change})); }) == "no error") {
                EXPECT_NE(FitSpec(Resolved({&values, &change})).signature(), spec.signature());
            }
        }
    }
}

TEST_P(EveryModel, SharesWorkAlongASweepWithoutChangingABit) {
    for (const std::string& key : model.shared_settings) {
        int compared = 0;
        for (const Overrides& values : cases(20)) {
            std::map<std::string, std::unique_ptr<Trial>> groups;
            for (const Value& value : small_values(setting_named(key))) {
                const auto spec =
                    std::holds_alternative<double>(value) ? usable_spec(values, {{key, value}}) : std::nullopt;
                if (!spec || !spec->values().reads(key)) continue;
                auto& shared = groups[spec->signature(key)];
                compared += shared ? 1 : 0;
                if (!shared) shared = std::make_unique<Trial>(1, 0);
                EXPECT_TRUE(same_bits(shared->fit(*spec, all_work()), Trial(1, 0).fit(*spec, all_work())))
                    << spec->signature();
            }
        }
        EXPECT_GT(compared, 0) << key;
    }
}

TEST_P(EveryModel, ReportsWhatItSaysItDoes) {
    std::set<std::string> expected = {metric::test_mse.key, metric::train_mse.key};
    for (const Quantity* metric : model.reports) expected.insert(metric->key);
    expected.insert(model.arrays.begin(), model.arrays.end());
    std::set<std::string> found;
    bool iterates = false;
    for (const Overrides& values : cases(60)) {
        const FitSpec spec = usable_spec(values).value();
        Trial trial(1, 0);
        const Row row = trial.fit(spec, all_work());
        for (const auto& [metric, value] : row.metrics.entries()) {
            EXPECT_EQ(std::ranges::count_if(metrics(), [it = metric](const Quantity& listed) { return listed == *it; }),
                      1)
                << metric->key;
            if (metric->as<Reported>()) found.insert(metric->key);
            EXPECT_TRUE(!metric->as<Chosen>() || spec.chooses(metric->as<Chosen>()->setting)) << metric->key;
        }
        for (const auto& entry : finished(trial).internals.arrays) found.insert(entry.first);
        EXPECT_TRUE(same_bits(row.reduced_to({}), Trial(1, 0).fit(spec, {}))) << spec.signature();
        EXPECT_EQ(spec.learner().steps.has_value(), spec.values().reads("steps"));
        EXPECT_TRUE(spec.cost() > 0 && spec.memory() > 0 && spec.learner().parameters(spec.problem()) > 0);
        // Every model that minimises something takes every loss.
        EXPECT_EQ(spec.values().reads("loss"), spec.learner().regression || spec.learner().steps);
        iterates = iterates || spec.learner().steps;
    }
    // Some need a truth in several coordinates, or many layers.
    Trial large(1, 0);
    const Row several =
        large.fit(spec_of("d=7; p=5; depth=20; steps=2; truth=x1*x2+x3*x4; model=" + model.key), {work::internals});
    for (const auto& entry : several.metrics.entries()) found.insert(entry.first->key);
    for (const auto& entry : several.status == Status::ok ? finished(large).internals.arrays : FitInternals{}.arrays)
        found.insert(entry.first);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(iterates, !model.when_trained.empty());
}

TEST_P(EveryModel, IsOfferedJustTheMetricsThatItHas) {
    std::set<std::string> offered;
    std::set<std::string> found;
    for (const Overrides& values : cases(60)) {
        const FitSpec spec = usable_spec(values).value();
        const Row row = Trial(1, 0).fit(spec, all_work());
        for (const Quantity& quantity : quantities()) {
            if (!quantity.is_metric()) continue;
            const bool has_value = !std::isnan(row.metrics[quantity]);
            EXPECT_TRUE(!has_value || can_measure(quantity, spec.values()))
                << quantity.key << " of " << spec.signature();
            if (has_value) found.insert(quantity.key);
            if (can_measure(quantity, spec.values())) offered.insert(quantity.key);
        }
    }
    EXPECT_EQ(offered, found);
}

TEST_P(EveryModel, NamesOnlySettingsThatItReads) {
    std::set<std::string> named(model.main_settings.begin(), model.main_settings.end());
    for (const auto* keys : {&model.shared_settings, &model.tunes}) named.insert(keys->begin(), keys->end());
    for (const Setting& setting : model.settings) named.insert(setting.key);
    for (const Overrides* values : {&model.defaults, &model.fresh_curve}) {
        for (const auto& [key, value] : *values) {
            EXPECT_TRUE(setting_named(key).checked(value) == value) << key;
            named.insert(key);
        }
    }
    const std::vector<Overrides> all = cases(40);
    ASSERT_GE(named.size(), 3U);
    for (const std::string& key : named)
        EXPECT_TRUE(std::ranges::any_of(all, [&](const Overrides& values) { return Resolved({&values}).reads(key); }))
            << key;
}

TEST_P(EveryModel, IsChangedByEachOfItsSettingsThatItReads) {
    std::map<std::string, bool> changes_a_fit;
    for (const Overrides& values : cases(80)) {
        const Resolved given({&values});
        const Row row = Trial(1, 0).fit(FitSpec(given), {});
        for (const Setting& setting : settings()) {
            // tune_on needs a list, and a model is compared only with itself.
            if (!setting.of_curve() || !given.reads(setting) || setting.key == "model" || setting.key == "tune_on")
                continue;
            std::vector<Value> others = small_values(setting);
            if (setting.numeric())
                others.emplace_back(std::min(setting.usual.most, 0.9 + 99.1 * (setting.kind == Setting::Kind::whole)));
            std::erase(others, given[setting]);
            for (const Value& value : others) {
                if (changes_a_fit[setting.key]) break;
                if (const auto changed = usable_spec(values, {{setting.key, value}}))
                    changes_a_fit[setting.key] = !same_bits(Trial(1, 0).fit(*changed, {}), row);
            }
        }
    }
    EXPECT_GE(changes_a_fit.size(), 3U);
    for (const auto& [key, changes] : changes_a_fit) EXPECT_TRUE(changes) << key;
}

// Solvers have shortcuts to their predictions on the training and test points. `predict` is asked here for one point at
// a time, so that it cannot be the same call.
TEST_P(EveryModel, ScoresWhatItPredicts) {
    int trained_on_samples = 0;
    for (const Overrides& values : cases(12)) {
        const FitSpec spec = usable_spec(values).value();
        SCOPED_TRACE(spec.signature());
        Trial trial(1, 0);
        const Row row = trial.fit(spec, {});
        const auto expect_error = [&](const Quantity& metric, const Sample& sample) {
            Vector errors = -trial.targets(sample) - sample.noise;
            for (Index k = 0; k < errors.size(); ++k) errors[k] += finished(trial).predict(sample.x.row(k))[0];
            const double expected = std::sqrt(mean_square(sample.weighted(errors)));
            const double rounding = 1e-12 * row.metrics[metric::weight_norm];
            EXPECT_NEAR(std::sqrt(row.metrics[metric]), expected, 1e-5 * (1 + expected) + std::fmax(0, rounding))
                << metric.key;
        };
        expect_error(metric::test_mse, trial.data()->test());
        if (!spec.learner().trains_on_samples) continue;
        expect_error(metric::train_mse, trial.data()->train());
        ++trained_on_samples;
    }
    EXPECT_GT(trained_on_samples, 0);
}

TEST_P(EveryModel, GivesItsWeightsUnlessItIsAKernel) {
    for (const Overrides& values : cases(8)) {
        const FitSpec spec = usable_spec(values).value();
        SCOPED_TRACE(spec.signature());
        Trial trial(1, 0);
        const Row row = trial.fit(spec, {});
        const double count = spec.learner().parameters(spec.problem());
        ASSERT_EQ(finished(trial).parameters == nullptr, std::isinf(count));
        if (std::isinf(count)) continue;
        const Vector weights = finished(trial).parameters();
        // A direction has unit length, and so one coordinate more than it has parameters. A refit may have its own
        // width.
        if (!spec.values().reads("refit_p")) {
            EXPECT_EQ(weights.size(), count + (spec.learner().shared_direction ? 1 : 0));
        }
        if (spec.learner().regression) {
            EXPECT_NEAR(weights.norm(), row.metrics[metric::weight_norm], 1e-6 * (1 + weights.norm()));
        }
        EXPECT_TRUE(weights.size() > 0 && weights.allFinite());
    }
}

TEST_P(EveryModel, TuningGivesTheFitOfTheValueThatItChose) {
    std::set<std::string> compared;
    const std::vector<Overrides> all = cases(30);
    for (const Setting& setting : settings()) {
        if (setting.tuned_by.empty()) continue;
        const std::vector<Value> choices = small_values(setting);
        const std::vector list = {std::get<double>(choices[1]), std::get<double>(choices[0])};
        for (const Overrides& values : all) {
            if (!Resolved({&values}).reads(setting)) continue;
            const auto tuned = usable_spec(values, {{setting.key, list}});
            ASSERT_EQ(tuned.has_value(), std::ranges::count(model.tunes, setting.key) > 0) << setting.key;
            if (!tuned) continue;
            Row row = Trial(1, 0).fit(*tuned, {});
            const double chosen = row.metrics[metric::chosen(setting.key)];
            ASSERT_EQ(std::ranges::count(list, chosen), 1);
            row.metrics.set(metric::chosen(setting.key), NAN);
            EXPECT_TRUE(same_bits(row, Trial(1, 0).fit(tuned->with({{setting.key, chosen}}), {})))
                << tuned->signature();
            compared.insert(setting.key);
        }
    }
    EXPECT_EQ(compared, std::set(model.tunes.begin(), model.tunes.end()));
}

TEST_P(EveryModel, FitsTasksWithoutAFormulaOrSaysWhyNot) {
    int fitted = 0;
    const std::array files = {ScratchFile(made_table(60, 8, 0)), ScratchFile(made_table(60, 8, 2)),
                              ScratchFile(made_table(60, 8, 3))};
    std::vector<Overrides> tasks;
    for (const ScratchFile& file : files) tasks.push_back({{"inputs", std::string("data")}, {"data", file.path()}});
    for (const std::string& word : setting_named("inputs").words) {
        if (word != "data" && !values_of("inputs=" + word).has_truth()) tasks.push_back({{"inputs", word}});
    }
    for (const Overrides& task : tasks) {
        for (Overrides values : cases(6)) {
            std::erase_if(values, [](const auto& given) { return setting_named(given.first).of_one_task; });
            const auto spec = usable_spec(values, task);
            ASSERT_TRUE(spec);
            SCOPED_TRACE(spec->signature());
            const Row row = Trial(1, 0).fit(*spec, all_work());
            EXPECT_EQ(row.status == Status::not_applicable, !spec->why_not_applicable().empty());
            EXPECT_EQ(row.status == Status::ok, row.message.empty());
            if (row.status != Status::ok) continue;
            ++fitted;
            EXPECT_EQ(std::isnan(row.metrics[metric::test_error]), spec->problem().task->classes() == 0);
            EXPECT_TRUE(same_bits(row.reduced_to({}), Trial(1, 0).fit(*spec, {})));
            for (const InspectorView& view : inspector_views()) {
                if (view.page == InspectorView::Page::table_of_runs) continue;
                const RunView shown = view_run({*spec, 1, 0, "#0072b2"}, view);
                EXPECT_FALSE(shown.figure.panels.empty() && shown.figure.notes.empty() && shown.text.empty());
            }
        }
    }
    const Resolved plain = values_of("inputs=data; model=" + model.key);
    EXPECT_TRUE(fitted > 0 || mentions(plain.learner().why_not_applicable(plain.stated_problem()), "circle"));
}

TEST_P(EveryModel, HasEveryViewOfTheInspectorOrSaysWhyNot) {
    for (const Overrides& values : cases(3)) {
        const RunRequest request{usable_spec(values).value(), 1, 0, "#0072b2"};
        bool replayed = false;
        for (const InspectorView& view : inspector_views()) {
            if (view.page == InspectorView::Page::table_of_runs) continue;
            const RunView shown = view_run(request, view);
            EXPECT_FALSE(shown.figure.panels.empty() && shown.figure.notes.empty() && shown.text.empty()) << view.key;
            replayed = replayed || !shown.frames.empty();
        }
        EXPECT_EQ(replayed, request.spec.learner().steps.has_value()) << request.spec.signature();
    }
}

INSTANTIATE_TEST_SUITE_P(Contract, EveryModel, testing::ValuesIn(setting_named("model").words), test_name);

}  // namespace
}  // namespace descent
