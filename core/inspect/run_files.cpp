#include "core/inspect/run_files.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/data/dataset.hpp"
#include "core/data/run_data.hpp"
#include "core/figure/tables.hpp"
#include "core/inspect/refit.hpp"
#include "core/models/fit.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/data_records.hpp"
#include "core/study/json_input.hpp"
#include "core/study/memory.hpp"
#include "core/study/trial.hpp"
#include "core/system/blas.hpp"
#include "core/system/files.hpp"
#include "core/system/machine.hpp"
#include "core/text/spelling.hpp"

namespace descent {
namespace {

/// If there are classes, the columns from `first_class` on hold their numbers.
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

/// On data the outputs are written as the file has its targets: uncentred, or as classes.
std::string sample_text(const Problem& problem, const Points& x, const std::vector<std::string>& names,
                        const std::vector<Vector>& outputs) {
    std::vector<std::string> columns;
    for (Index k = 1; k <= x.cols(); ++k) columns.push_back(fmt::format("x{}", k));
    columns.insert(columns.end(), names.begin(), names.end());
    const Dataset* dataset = problem.source->dataset();
    const Matrix values = columns_from(outputs, [&](const Vector& one) -> Vector {
        if (one.size() == 0) return Vector::Constant(x.rows(), NAN);
        return dataset != nullptr ? Vector::Map(dataset->targets().values_of(one).data(), x.rows()).eval() : one;
    });
    return table_text(columns, side_by_side({x, values}), x.cols(),
                      dataset != nullptr ? dataset->targets().classes : std::vector<std::string>{});
}

Json summary_json(const Resolved& values, const Row& row, const Fit* fit) {
    Json json = {{"status", status_names[static_cast<int>(row.status)]}, {"metrics", Json::object()}};
    if (!row.message.empty()) json["message"] = row.message;
    for (const Setting& setting : settings()) {
        Value used = values[setting];
        if (const auto* word = std::get_if<std::string>(&used); word != nullptr && setting.words_are_keys)
            used = values[*word];
        if (const auto* list = std::get_if<std::vector<double>>(&used); list != nullptr && list->size() == 1)
            used = double{list->front()};
        json["settings"][setting.key] = value_to_json(used);
    }
    if (fit != nullptr && fit->step_size) json["settings"]["step_size"] = *fit->step_size;
    for (const Quantity& metric : metrics()) {
        const double value = row.metrics[metric];
        if (std::isnan(value)) continue;
        json["metrics"][metric.key] = value_to_json(value);
        if (!metric.chosen_setting.empty()) json["settings"][metric.chosen_setting] = value;
    }
    return json;
}

/// The metrics at rising steps of the descent, as far as that gets.
std::string trajectory_text(const RunRequest& request) {
    std::vector<std::string> columns = {"step"};
    std::vector<const Quantity*> kept;
    std::vector<Vector> rows;
    follow_descent(request, plain_descent(request, {}), {}, [&](int step, const Refitted& run) {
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

/// All that an inspection of any model may write.
std::vector<std::filesystem::path> inspection_files(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths = {folder / "summary.json", folder / "train.csv", folder / "test.csv",
                                                folder / "trajectory.csv"};
    for (const Model& model : models()) {
        for (const std::string& name : model.arrays) paths.push_back(folder / (name + ".csv"));
    }
    return paths;
}

}  // namespace

void write_inspection(const Study& study, int curve, int run, const std::filesystem::path& folder,
                      const std::filesystem::path& study_file) {
    study.validate();
    if (curve < 0 || curve >= std::ssize(study.curves)) {
        throw InputError(
            fmt::format("there is no curve {}: the study has {}, counted from 0", curve, study.curves.size()));
    }
    if (run < 0) throw InputError("runs count from 0");
    Overrides point;
    for (const Sweep& sweep : study.sweeps) {
        const std::vector<double> grid = sweep.grid();
        if (grid.size() != 1)
            throw InputError(fmt::format("the study sweeps over {0}: choose a value with --set {0}=VALUE", sweep.over));
        point[sweep.over] = grid.front();
    }
    const FitSpec spec = study.spec(curve, point);
    spec.problem().source->check();
    if (const std::string absence = spec.problem().source->absence(); !absence.empty()) throw FileError(absence);
    if (spec.obstacle().empty()) require_memory(spec, memory_budget());
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw FileError(fmt::format("cannot create {}: {}", folder.string(), error.message()));

    for (const std::filesystem::path& path : inspection_files(folder)) {
        if (same_file(path, study_file) || is_data_of(study, path)) refuse_overwriting(path);
        require_writable(path);
    }
    use_one_blas_thread();
    Trial trial(study.seed, run);
    Extras extras = {work::anatomy};
    for (const Quantity& metric : metrics()) {
        if (metric.work) extras.add(*metric.work);
    }
    const Row row = trial.fit(spec, extras);
    const Fit* fit = trial.last_fit();
    std::vector<std::filesystem::path> stale = inspection_files(folder);
    const auto write = [&](const std::string& name, const std::string& text) {
        write_file(folder / name, text);
        std::erase(stale, folder / name);
    };
    if (const RunData* data = trial.data()) {
        const Sample& train = data->train();
        const Sample& test = data->test();
        write("train.csv", sample_text(spec.problem(), train.x, {"y"}, {trial.targets(train) + train.noise}));
        write("test.csv", sample_text(spec.problem(), test.x, {"truth", "prediction"},
                                      {trial.targets(test), fit != nullptr ? fit->test : Vector()}));
    }
    if (fit != nullptr) {
        for (const auto& [name, array] : fit->anatomy.arrays)
            write(name + ".csv", table_text(array.columns, array.values));
    }
    if (std::ranges::count(spec.model().arrays, "trained") > 0 && (fit != nullptr || row.status == Status::diverged))
        write("trajectory.csv", trajectory_text({spec, study.seed, run}));
    Json summary = summary_json(spec.values(), row, fit);
    if (const Dataset* dataset = spec.problem().source->dataset()) {
        const Targets& targets = dataset->targets();
        summary["settings"]["d"] = spec.problem().d();
        summary["label_mean"] = targets.classes.empty() ? Json(targets.means[0]) : Json(to_list(targets.means));
        if (!targets.classes.empty()) summary["classes"] = targets.classes;
    }
    summary.update({{"seed", study.seed}, {"run", run}});
    write("summary.json", summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    // What an earlier inspection left must not pass for this one's.
    for (const std::filesystem::path& path : stale) {
        if (std::filesystem::is_regular_file(path, error)) std::filesystem::remove(path, error);
    }
}

}  // namespace descent
