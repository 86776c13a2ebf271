#include "core/views/inspector/run_files.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/system/machine.hpp"
#include "core/base/text/csv.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/json_input.hpp"
#include "core/learning/fit.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/memory.hpp"
#include "core/run/trial.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/views/inspector/inspection_folder.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

/// The matrix as CSV, with NaN left blank. If `classes` is given, the columns from `first_class` on hold class numbers,
/// which are written as those names.
std::string table_text(const std::vector<std::string>& columns, const Matrix& values, Index first_class = 0,
                       const std::vector<std::string>& classes = {}) {
    std::string text = joined(columns, ",") + "\n";
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index column = 0; column < values.cols(); ++column) {
            if (const double value = values(row, column); !std::isnan(value)) {
                const std::string name = classes.empty() || column < first_class
                                             ? number_text(value)
                                             : classes[static_cast<std::size_t>(value)];
                text += classes.empty() || plain_number(name) ? name : csv_text(name);
            }
            text += column + 1 < values.cols() ? ',' : '\n';
        }
    }
    return text;
}

/// A sample's inputs, with these outputs as further columns. Numbers are written in the task's own units, and classes
/// by the names in their file. Where classes have no names, two are written as −1 and 1, with a prediction on that
/// scale, and more as their numbers. An empty vector leaves its column blank.
std::string sample_text(const RunData& data, const Sample& sample, const std::vector<std::string>& names,
                        const std::vector<Vector>& outputs) {
    const Points& x = sample.x;
    std::vector<std::string> columns = numbered_columns("x", x.cols());
    columns.insert(columns.end(), names.begin(), names.end());
    if (sample.weights.size() > 0) columns.emplace_back("weight");
    const Dataset* dataset = dataset_of(*data.problem().task);
    const auto classes = dataset != nullptr ? dataset->targets().classes : std::vector<std::string>{};
    const Matrix values = columns_from(outputs, [&](const Vector& one) -> Vector {
        if (one.size() == 0) return Vector::Constant(x.rows(), NAN);
        if (data.problem().task->classes() == 2 && classes.empty()) return one;
        return Vector::Map(data.values_of(one).data(), x.rows()).eval();
    });
    const Matrix table =
        sample.weights.size() > 0 ? side_by_side({x, values, sample.weights}) : side_by_side({x, values});
    return table_text(columns, table, x.cols(), classes);
}

/// What a reader needs to repeat the run from the data file itself.
Json split_json(const RunData& data, const Encoding& encoding) {
    const Targets& targets = encoding.targets();
    const Vector means = encoding.label_means();
    Json json = {{"label_mean", targets.classes.empty() ? Json(means[0]) : Json(to_list(means))}};
    if (!targets.classes.empty()) json["classes"] = targets.classes;
    for (const auto& [key, sample] : {std::pair("train_rows", &data.train()), {"test_rows", &data.test()}}) {
        for (const Index row : sample->rows) json[key].push_back(dataset_of(*data.problem().task)->usable_row(row).row);
    }
    return json;
}

Json summary_json(const Resolved& values, const Row& row, const Fit* fit) {
    Json json = {{"status", status_names[static_cast<int>(row.status)]}, {"metrics", Json::object()}};
    if (!row.message.empty()) json["message"] = row.message;
    for (const Setting& setting : settings()) {
        Value used = values[setting];
        if (const auto* list = std::get_if<std::vector<double>>(&used); list != nullptr && list->size() == 1)
            used = double{list->front()};
        json["settings"][setting.key] = value_to_json(used);
    }
    if (fit != nullptr && fit->intercept.size() > 0) json["intercept"] = to_list(fit->intercept);
    if (fit != nullptr && !fit->support.empty()) json["support_vectors"] = fit->support;
    if (fit != nullptr && fit->step_size) json["settings"]["step_size"] = *fit->step_size;
    for (const Quantity& metric : metrics()) {
        const double value = row.metrics[metric];
        if (std::isnan(value)) continue;
        json["metrics"][metric.key] = value_to_json(value);
        if (const auto* chosen = metric.as<Chosen>()) json["settings"][chosen->setting] = value;
    }
    for (const Setting& setting : settings()) {
        if (const auto* word = std::get_if<std::string>(&values[setting]); word != nullptr && setting.words_are_keys)
            json["settings"][setting.key] = Json(json["settings"][*word]);
    }
    return json;
}

/// CSV of the metrics at increasing steps of the descent, until it ends or diverges.
std::string trajectory_text(const RunRequest& request) {
    std::vector<std::string> columns = {"step"};
    std::vector<const Quantity*> kept;
    std::vector<Vector> rows;
    follow_descent(request, descent_only(request, {}), {}, [&](int step, const InspectedFit& run) {
        for (const Quantity& metric : metrics()) {
            if (step > 0 || std::isnan(run.fit.metrics[metric])) continue;
            kept.push_back(&metric);
            columns.push_back(metric.key);
        }
        Vector& row = rows.emplace_back(Vector::Constant(std::ssize(columns), step));
        for (std::size_t k = 0; k < kept.size(); ++k) row[static_cast<Index>(k) + 1] = run.fit.metrics[*kept[k]];
    });
    return table_text(columns, columns_from(rows, [](const Vector& row) { return row; }).transpose());
}

}  // namespace

void write_inspection(const Study& study, int curve, int run, const std::filesystem::path& folder,
                      const std::filesystem::path& study_file) {
    study.validate();
    if (curve < 0 || curve >= std::ssize(study.curves)) {
        throw InputError(
            fmt::format("there is no curve {}: the study has {}, counted from 0", curve, study.curves.size()));
    }
    if (run < 0) throw InputError("the number of a run must be 0 or more");
    Overrides point;
    for (const Sweep& sweep : study.sweeps) {
        const std::vector<double> grid = sweep.grid();
        if (grid.size() != 1)
            throw InputError(fmt::format("the study sweeps over {0}: choose a value with --set {0}=VALUE", sweep.over));
        point[sweep.over] = grid.front();
    }
    // A default may depend on the data's size, so the data is read first.
    if (const Resolved values = study.resolved(curve, point); !values.task().ready()) values.task().check();
    const FitSpec spec = study.spec(curve, point);
    spec.problem().task->check();
    if (const std::string absence = spec.problem().task->absence(); !absence.empty()) throw FileError(absence);
    if (spec.why_not_applicable().empty()) require_memory(spec, memory_budget());
    const InspectionFolder target(folder, study, study_file);
    Trial trial(study.seed, run);
    Extras extras = {work::internals};
    for (const Quantity& metric : metrics()) {
        if (metric.work) extras.insert(*metric.work);
    }
    const Row row = trial.fit(spec, extras);
    const Fit* fit = trial.last_fit();
    std::map<std::string, std::string> tables;
    const RunData* data = trial.data();
    if (data != nullptr) {
        const Sample& train = data->train();
        const Sample& test = data->test();
        tables["train.csv"] = sample_text(*data, train, {"y"}, {trial.targets(train) + train.noise});
        tables["test.csv"] = sample_text(*data, test, {"truth", "prediction"},
                                         {trial.targets(test), fit != nullptr ? fit->test : Vector()});
    }
    if (fit != nullptr && spec.problem().task->classes() > 0) {
        tables["outputs.csv"] =
            table_text(numbered_columns("output", spec.problem().outputs()), data->class_scores(fit->test));
    }
    if (fit != nullptr && fit->variance && data->problem().n <= most_samples_for_variance)
        tables["variance.csv"] = table_text({"variance"}, fit->variance(data->test().x));
    if (fit != nullptr) {
        for (const auto& [name, array] : fit->internals.arrays)
            tables[name + ".csv"] = table_text(array.columns, array.values);
    }
    if (spec.learner().steps && !spec.learner().regression && (fit != nullptr || row.status == Status::diverged))
        tables["trajectory.csv"] = trajectory_text({spec, study.seed, run});
    Json summary = summary_json(spec.values(), row, fit);
    summary["settings"]["d"] = spec.problem().d();
    if (!spec.problem().samples.empty()) summary["settings"].update({{"n", spec.problem().n}, {"noise", 0}});
    summary["settings"]["test_points"] = spec.problem().test_size();
    summary.update({{"seed", study.seed}, {"run", run}});
    if (data != nullptr && data->encoding() != nullptr) summary.update(split_json(*data, *data->encoding()));
    target.write(tables, std::move(summary));
}

}  // namespace descent
