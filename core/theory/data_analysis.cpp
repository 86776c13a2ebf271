#include "core/theory/data_analysis.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/errors.hpp"
#include "core/base/text/json.hpp"
#include "core/base/text/spelling.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {

std::string data_words(const Problem& problem) {
    const Task& task = *problem.task;
    const Dataset* dataset = files_of(task)->dataset();
    const bool images = dataset != nullptr && dataset->table().image.height > 0;
    const DataOptions& options = files_of(task)->request().options;
    const std::string target = !options.labels.empty() ? "the labels"
                               : dataset != nullptr    ? dataset->table().column_words(dataset->targets().column)
                                                       : "its target";
    return fmt::format("{} {} of {} input{}, to predict {}{}. Null risk {:.3g}.", task.rows(),
                       images ? "images" : "rows", problem.d(), problem.d() == 1 ? "" : "s", target,
                       task.classes() > 0 ? fmt::format(": {} classes", task.classes()) : "", task.null_risk());
}

std::string data_analysis_json(const Problem& problem) {
    const Task& task = *problem.task;
    const Dataset* dataset = files_of(task)->dataset();
    if (dataset == nullptr) throw FileError(task.absence());
    const Table& table = dataset->table();
    const Targets& targets = dataset->targets();
    Json ignored = Json::array();
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        if (dataset->inputs()[k].use == ColumnRole::Use::left_out)
            ignored.push_back(table.columns[k].name.empty() ? std::to_string(k + 1) : table.columns[k].name);
    }
    const Json json = {{"null_risk", targets.null_risk},
                       {"verdict", data_words(problem)},
                       {"estimated", false},
                       {"rows", targets.rows.size()},
                       {"dropped_rows", table.rows - targets.rows.size()},
                       {"d", problem.d()},
                       {"target", targets.name},
                       {"task", targets.classes.empty() ? "regression" : "classes"},
                       {"classes", targets.classes.size()},
                       {"ignored_columns", ignored},
                       {"notes", task.notes()}};
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace descent
