// The shares of test and training samples that get a wrong class.
#include <numeric>
#include "core/learning/fit.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

double share_misclassified(const RunData& data, const Vector& outputs, const Vector& labels) {
    const std::vector<double> found = data.values_of(outputs);
    const std::vector<double> wanted = data.values_of(labels);
    return std::inner_product(found.begin(), found.end(), wanted.begin(), 0.0, std::plus{}, std::not_equal_to{}) /
           static_cast<double>(found.size());
}

Quantity of_classes(const char* key, const char* name, const char* help, Probe probe) {
    probe.applies = [](const Problem& problem) { return problem.task->classes() > 0; };
    return {.key = key,
            .name = name,
            .help = help,
            .kind = Quantity::Kind::share,
            .needs = "data with classes",
            .together = "Share misclassified",
            .source = probe};
}

}  // namespace

const Quantity metric::test_error =
    of_classes("test_error", "Share misclassified", "The share of test rows that get a wrong class.",
               {.measure = [](const Fit& fit,
                              const RunData& data) { return share_misclassified(data, fit.test, data.test().truth); },
                .on_test_set = true});

const Quantity metric::train_error = of_classes("train_error", "Misclassified in training",
                                                "The share of training rows that get another class than their label's.",
                                                {.measure = [](const Fit& fit, const RunData& data) {
                                                    return share_misclassified(data, fit.train, data.train().labels());
                                                }});

}  // namespace descent
