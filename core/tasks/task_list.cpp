// The list of tasks. Their own settings follow this order in the keys of saved results, so add new ones at the end.
#include "core/base/parts.hpp"
#include "core/tasks/task.hpp"

namespace descent {

const std::vector<TaskKind>& task_kinds() {
    // clang-format off
    static const std::vector<TaskKind> list = {
        DESCENT_PART(TaskKind, formula_task),
        DESCENT_PART(TaskKind, data_task),
        DESCENT_PART(TaskKind, mixture_task),
        DESCENT_PART(TaskKind, shapes_task),
        DESCENT_PART(TaskKind, modular_task),
    };
    // clang-format on
    return list;
}

}  // namespace descent
