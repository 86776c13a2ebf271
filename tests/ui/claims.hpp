// Computes the plotted values of a lesson's step or of a preset, on the seed that is the test's parameter.
#pragma once

#include <gtest/gtest.h>

#include "core/quantities/quantities.hpp"
#include "core/report/summary.hpp"
#include "core/run/process_setup.hpp"
#include "core/run/runner.hpp"
#include "ui/document/opening.hpp"

namespace descent {

class Claims : public testing::TestWithParam<int> {
protected:
    void turnTo(const std::string& lesson, int step) {
        study = openLesson(lesson).steps.at(step - 1).study;
        study.seed = GetParam();
    }

    void openPreset(const std::string& name) {
        study = openStudy(name).study;
        study.seed = GetParam();
    }
    /// Returns the plotted values of a curve along the whole sweep, by the swept value.
    std::map<double, double> along(const std::string& quantity, int curve = 0) {
        const Results results = runner.run(study);
        const Quantity& plotted = quantity_named(quantity);
        std::map<double, double> out;
        for (const Cell& cell : results.plan->cells_of(curve))
            out[cell.at[0]] = summarise(results, cell, plotted, summary_of(study, curve, plotted)).centre;
        return out;
    }
    /// Returns the plotted value of a curve with these settings changed. The changes must fix the swept setting.
    double shown(const Overrides& changes, const std::string& quantity = "test_mse", int curve = 0) {
        Study changed = study;
        changed.curves = {study.curves.at(curve)};
        for (const auto& [key, value] : changes) changed.force(key, value);
        const Results results = runner.run(changed);
        EXPECT_EQ(results.plan->cells.size(), 1U);
        return summarise(results, results.plan->cells.front(), quantity_named(quantity),
                         summary_of(changed, 0, quantity_named(quantity)))
            .centre;
    }
    double at(double x, const std::string& quantity = "test_mse", int curve = 0, Overrides changes = {}) {
        changes[study.sweeps[0].over] = x;
        return shown(changes, quantity, curve);
    }
    double with(double x, const std::string& key, const Value& value) { return at(x, "test_mse", 0, {{key, value}}); }

    Study study;
    Runner runner{set_up_process()};
};

}  // namespace descent
