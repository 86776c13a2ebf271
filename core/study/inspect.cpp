#include "core/study/inspect.hpp"

#include <fmt/format.h>

#include "core/study/files.hpp"
#include "core/study/json_input.hpp"
#include "core/study/memory.hpp"
#include "core/study/trial.hpp"

namespace descent {
namespace {

std::string table_text(const std::vector<std::string>& columns, const Matrix& values) {
    std::string text = fmt::format("{}\n", fmt::join(columns, ","));
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index column = 0; column < values.cols(); ++column) {
            if (!std::isnan(values(row, column))) text += number_text(values(row, column));
            text += column + 1 < values.cols() ? ',' : '\n';
        }
    }
    return text;
}

std::string sample_text(const Points& x, const std::vector<std::string>& names, const Matrix& values) {
    std::vector<std::string> columns;
    for (Index k = 1; k <= x.cols(); ++k) columns.push_back(fmt::format("x{}", k));
    columns.insert(columns.end(), names.begin(), names.end());
    return table_text(columns, (Matrix(x.rows(), x.cols() + values.cols()) << x, values).finished());
}

Json summary_json(const Resolved& resolved, const Row& row, const std::optional<Fit>& fit) {
    Json json = {{"status", status_names[static_cast<int>(row.status)]}, {"metrics", Json::object()}};
    if (!row.message.empty()) json["message"] = row.message;
    Json& used = json["settings"];
    for (const Setting& setting : settings()) used[setting.key] = value_to_json(resolved[setting.key]);
    if (used["refit_n"].is_string()) used["refit_n"] = resolved.options.problem.n;
    if (used["refit_p"].is_string()) used["refit_p"] = resolved.options.p;
    for (const char* key : {"step_size", "ridge", "refit_ridge"}) {
        if (used[key].is_array() && used[key].size() == 1) used[key] = Json(used[key][0]);
    }
    if (fit && fit->step_size) used["step_size"] = *fit->step_size;
    for (std::size_t k = 0; k < metric_names.size(); ++k) {
        if (std::isnan(row.metrics.values[k])) continue;
        const std::string name(metric_names[k]);
        json["metrics"][name] = value_to_json(row.metrics.values[k]);
        if (k >= first_chosen) json["settings"][name.substr(name.find('_') + 1)] = row.metrics.values[k];
    }
    return json;
}

}  // namespace

void write_inspection(const Study& study, int curve, int run, const std::filesystem::path& folder) {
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
    Resolved resolved = study.resolved(curve, point);
    resolved.forget_unread();
    ground_truth(resolved.options.problem.truth);
    if (model_named(resolved.options.model).obstacle(resolved.options).empty())
        require_memory(resolved.options, memory_budget());
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw FileError(fmt::format("cannot create {}: {}", folder.string(), error.message()));

    use_one_blas_thread();
    Trial trial(study.seed, run);
    const Row row = trial.fit(resolved.options, {.min_eig = true, .error_parts = true, .arrays = true});
    const std::optional<Fit>& fit = trial.last_fit();
    // What an earlier inspection left here must not pass for this one's.
    for (const char* name : {"train.csv", "test.csv", "neurons.csv", "direction.csv"})
        std::filesystem::remove(folder / name, error);
    if (const RunData* data = trial.data()) {
        const Points& x = data->test().x;
        const Vector labels = trial.truth_at(data->train().x) + data->train().noise;
        write_file(folder / "train.csv", sample_text(data->train().x, {"y"}, labels));
        const Vector predictions = fit ? fit->test : Vector::Constant(x.rows(), NAN);
        write_file(folder / "test.csv",
                   sample_text(x, {"truth", "prediction"},
                               (Matrix(x.rows(), 2) << trial.truth_at(x), predictions).finished()));
    }
    if (fit) {
        for (const auto& [name, array] : fit->arrays)
            write_file(folder / (name + ".csv"), table_text(array.columns, array.values));
    }
    Json summary = summary_json(resolved, row, fit);
    summary.update({{"seed", study.seed}, {"run", run}});
    write_file(folder / "summary.json", summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace descent
