// The shares of test and training samples that get a wrong class.

#include "core/learning/fit.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

Quantity of_classes(const char* key, const char* name, const char* help, Probe probe) {
    probe.applies = [](const Problem& problem) { return problem.task->classes() > 0; };
    return {.key = key,
            .name = name,
            .help = help,
            .group = usual_group,
            .kind = Quantity::Kind::share_wrong,
            .needs = "a task with classes",
            .together = "Share misclassified",
            .source = probe};
}

}  // namespace

const Quantity metric::test_error =
    of_classes("test_error", "Share misclassified (test)", "The share of test samples that get a wrong class.",
               {.measure = [](const Fit& fit,
                              const RunData& data) { return data.share_misclassified(fit.test, data.test_truth()); },
                .on_test_set = true});

const Quantity metric::train_error =
    of_classes("train_error", "Misclassified in training",
               "The share of training samples whose predicted class differs from their label.",
               {.measure = [](const Fit& fit, const RunData& data) {
                   return data.share_misclassified(fit.train, data.train().labels());
               }});

const Quantity& metric::main_error(const Problem& problem) {
    const Task& task = *problem.task;
    return problem.plain_classes || (!task.ranks_by_squared_error() && task.classes() > 0) ? test_error : test_mse;
}

}  // namespace descent
