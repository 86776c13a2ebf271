#include "core/theory/task_analysis.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/text/json.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {
namespace {

/// The names of the columns that are left out. A column without a name has its number, counted from 1.
std::vector<std::string> ignored_columns(const Dataset& dataset) {
    std::vector<std::string> names;
    for (std::size_t k = 0; k < dataset.table().columns.size(); ++k) {
        const std::string& name = dataset.table().columns[k].name;
        if (dataset.inputs()[k].use == ColumnRole::Use::left_out)
            names.push_back(name.empty() ? std::to_string(k + 1) : name);
    }
    return names;
}

}  // namespace

std::string data_words(const Problem& problem) {
    const Task& task = *problem.task;
    const DataFiles* files = files_of(task);
    const Dataset* dataset = dataset_of(task);
    const bool images = dataset != nullptr && dataset->table().image.height > 0;
    const std::string samples =
        task.endless() ? "Endless samples" : fmt::format("{} {}", task.rows(), images ? "images" : "rows");
    const std::string target = files == nullptr || !files->request().options.labels.empty() ? "the labels"
                               : dataset != nullptr ? dataset->table().column_words(dataset->targets().column)
                                                    : "its target";
    const std::string tested =
        task.own_test_rows() > 0 ? fmt::format(" {} more are the test set.", task.own_test_rows()) : "";
    return fmt::format("{} of {} input{}, to predict {}{}.{} Null risk {:.3g}.", samples, problem.d(),
                       problem.d() == 1 ? "" : "s", target,
                       task.classes() > 0 ? fmt::format(": {} classes", task.classes()) : "", tested, task.null_risk());
}

std::string data_analysis_json(const Problem& problem) {
    const Task& task = *problem.task;
    if (const std::string absence = task.absence(); !absence.empty()) throw FileError(absence);
    const Dataset* dataset = dataset_of(task);
    // The keys are printed in the order in which they are set.
    Json json = {{"null_risk", task.null_risk()}, {"verdict", data_words(problem)}};
    if (dataset != nullptr) {
        const std::size_t rows = dataset->targets().rows.size();
        json.update({{"estimated", false}, {"rows", rows}, {"dropped_rows", dataset->table().rows - rows}});
    }
    if (task.own_test_rows() > 0) json["test_rows"] = task.own_test_rows();
    json["d"] = problem.d();
    if (dataset != nullptr) json["target"] = dataset->targets().name;
    json.update({{"task", task.classes() > 0 ? "classes" : "regression"}, {"classes", task.classes()}});
    if (dataset != nullptr) json.update({{"ignored_columns", ignored_columns(*dataset)}, {"notes", task.notes()}});
    if (task.classes() > 0) json["commonest_class_error"] = 1 - task.commonest_share();
    if (!std::isnan(task.least_error())) json["bayes_error"] = task.least_error();
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace descent
