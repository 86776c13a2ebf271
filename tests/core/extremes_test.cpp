// Every model at the ends of its settings.
#include <fmt/format.h>

#include "tests/core/support.hpp"

namespace descent {
namespace {

TEST(Models, AnySettingsWithinTheLimitsEndInARow) {
    const std::vector<std::string> sizes = {
        "d", "n", "p", "steps", "test_points", "refit_n", "refit_p", "start_nonzeros", "drop_below", "batch"};
    int fitted = 0;
    for (int trial = 0; trial < 700; ++trial) {
        std::string text;
        Index position = 0;
        for (const Setting& setting : settings()) {
            const auto [gate, choice] = RandomStream(1, trial, Purpose::inputs).bits(position++);
            const bool size = std::ranges::count(sizes, setting.key) > 0;
            if (setting.of_one_task || setting.kind == Setting::Kind::rows || setting.key == "truth" ||
                setting.key == "truth_as" || (!size && setting.key != "model" && gate % 3 != 0))
                continue;
            std::vector<std::string> values = setting.words;
            if (setting.kind == Setting::Kind::flag) values = {"true"};
            if (setting.key == "step_size") values.pop_back();
            if (setting.key == "inputs") std::erase(values, "data");
            for (const double value :
                 size ? std::vector{setting.range.least, 2.0, setting.key == "drop_below" ? 1.0 : 9.0}
                      : std::vector{setting.range.least, setting.usual.least, setting.range.most}) {
                if (setting.numeric()) values.push_back(number_text(value));
            }
            text += fmt::format("{}={};", setting.key, values[choice % values.size()]);
        }
        const bool classes = trial % 2 == 0;
        text += classes ? "task=classes; modulus=4; truth=u-0.2" : "loss=squared; modulus=2; truth=abs(u-0.2)";
        if (refusal([&] { spec_of(text).problem().task->check(); }) != "no error") continue;
        const Row row = row_of(text, 0, {work::least_eigenvalue, work::error_parts, work::shared_points});
        EXPECT_TRUE(row.status != Status::failed || mentions(row.message, "needs a ridge") ||
                    mentions(row.message, "raise the ridge") || mentions(row.message, "overflow"))
            << row.message << " for " << text;
        EXPECT_EQ(std::isfinite(row.metrics[metric::test_mse]), row.message.empty()) << text;
        fitted += row.status == Status::ok ? 1 : 0;
    }
    EXPECT_GT(fitted, 350);
}

TEST(Models, FitAZeroTruthAndASingleSample) {
    for (const char* model : {"ntk", "ntk-infinite", "network", "fourier", "linear", "random-features", "single-index"})
        EXPECT_EQ(row_of(fmt::format("model={}; p=2; steps=50; truth=0", model)).metrics[metric::test_mse], 0) << model;
    for (const Model& model : models()) {
        const std::string text = fmt::format("model={}; p=2; steps=50; n=5; test_points=1;", model.key);
        EXPECT_EQ(row_of(text + "truth=0").status, Status::ok) << model.key;
        for (int run = 0; run < 8; ++run) EXPECT_EQ(row_of(text + "n=1; p=1", run).status, Status::ok) << model.key;
    }
}

}  // namespace
}  // namespace descent
