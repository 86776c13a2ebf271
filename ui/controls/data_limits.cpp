#include "ui/controls/data_limits.hpp"

#include <algorithm>
#include <cmath>

#include "core/learning/learner.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {

Range rangeOnData(const Setting& setting, const Resolved& values) {
    const Problem problem = values.stated_problem();
    if (setting.key == "d" && problem.space() != nullptr)
        return {1.0 * problem.space()->law->least_d, setting.usual.most};
    if (files_of(values.task()) == nullptr || !problem.task->ready()) return setting.usual;
    const Dataset* dataset = files_of(*problem.task)->dataset();
    double most = setting.usual.most;
    if (setting.key == "n") most = std::min(most, problem.most_samples());
    if (setting.key == "test_points") most = std::floor(problem.task->rows() / 5);
    if (setting.key == "components" && dataset != nullptr)
        most = std::min<double>(dataset->shape().d, setting.range.most);
    if (setting.key == "p" && values.learner().features == FeatureKind::coordinates) most = problem.d();
    return {setting.usual.least < most ? setting.usual.least : std::min(1.0, most), most};
}

bool uselessOnData(const Setting& setting, const Resolved& values) {
    if (setting.key != "label_noise" || files_of(values.task()) == nullptr || !values.is_default(setting)) return false;
    const auto task = values.stated_problem().task;
    return task->ready() && task->classes() == 0;
}

}  // namespace descent
