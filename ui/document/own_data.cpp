#include "ui/document/own_data.hpp"

#include <QRegularExpression>
#include <algorithm>
#include <filesystem>

#include "core/base/errors.hpp"
#include "core/io/data_records.hpp"
#include "core/tasks/data/column_roles.hpp"
#include "core/tasks/data/data_files.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

/// Returns the file of labels that goes with these images, by MNIST's naming: train-images-idx3-ubyte has
/// train-labels-idx1-ubyte. Throws InputError if there is none.
std::string labelsBeside(const std::filesystem::path& images) {
    QString name = qt(images.filename().string());
    name.replace("images", "labels").replace("idx3", "idx1");
    const std::filesystem::path labels = images.parent_path() / name.toStdString();
    std::error_code ignored;
    if (labels != images && std::filesystem::exists(labels, ignored)) return labels.string();
    throw InputError(images.filename().string() +
                     " holds images but no labels: drop it together with the file of its labels");
}

/// The first sheet of a workbook that holds a table; empty if that is the first of all, or the file is no workbook.
std::string firstTableSheet(const std::string& path) {
    try {
        table_from(path, {});
        return {};
    } catch (const UnreadableSheet& error) {
        for (const std::string& sheet : *error.sheets) {
            try {
                table_from(path, {.sheet = sheet});
                return sheet;
            } catch (const InputError&) {
                continue;
            }
        }
        throw;
    }
}

}  // namespace

InputsAndLabels inputsAndLabels(std::vector<std::string> paths) {
    if (paths.size() > 2) throw InputError("drop one table, or two files: the inputs and their labels");
    const auto tableOf = [](const std::string& path) { return table_from(path, {.sheet = firstTableSheet(path)}); };
    if (paths.size() == 2 && tableOf(paths[0])->columns.size() < tableOf(paths[1])->columns.size())
        std::swap(paths[0], paths[1]);
    if (paths.size() == 1) paths.push_back(tableOf(paths[0])->only_images() ? labelsBeside(paths[0]) : "");
    return {paths[0], paths[1]};
}

bool looksLikeData(const std::string& path) {
    static const QRegularExpression ending(
        R"((\.(csv|tsv|tab|txt|dat|data|arff|libsvm|svm|npy|npz|idx\d?|gz|xls[xm]?|ods|parquet|feather|pkl|h5|mat)|-ubyte)$)",
        QRegularExpression::CaseInsensitiveOption);
    return ending.match(qt(path)).hasMatch();
}

Study studyOfData(std::vector<std::string> paths) {
    const auto [inputs, labels] = inputsAndLabels(std::move(paths));
    Study study = startForOwnData();
    study.settings["data"] = inputs;
    if (!labels.empty()) study.settings["labels"] = labels;
    anchor_data(study);
    const std::string sheet = firstTableSheet(value_text(study.settings["data"]));
    if (!sheet.empty()) study.settings["sheet"] = sheet;
    const auto table = table_from(value_text(study.settings["data"]), {.sheet = sheet});
    if (labels.empty()) {
        const std::size_t target = likely_target(*table);
        study.settings["target"] = name_of_column(*table, target);
        if (const std::string& name = table->columns[target].name; name == "label" || name == "class")
            study.settings["task"] = std::string("classes");
    }
    study.title = file_name_of(inputs);
    // The test error peaks at p = n, so the sweep goes on to 25 n to show the second descent.
    const double n = std::clamp(std::floor(0.6 * static_cast<double>(table->rows)), 1.0, 200.0);
    study.settings["n"] = n;
    study.sweeps[0].to = 25 * n;
    study.cursor[study.sweeps[0].over] = 25 * n;
    return study;
}

}  // namespace descent
