#include "core/views/inspector/inspection_folder.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/io/data_records.hpp"
#include "core/tables/table.hpp"

namespace descent {
namespace {

constexpr const char* summary_name = "summary.json";

/// The names of all files that an inspection of any model may write.
std::set<std::string> inspection_names() {
    std::set<std::string> names = {summary_name,  "train.csv",      "test.csv",
                                   "outputs.csv", "trajectory.csv", "variance.csv"};
    for (const Model& model : models()) {
        for (const std::string& name : model.arrays) names.insert(name + ".csv");
    }
    return names;
}

}  // namespace

InspectionFolder::InspectionFolder(std::filesystem::path folder, const Study& study,
                                   const std::filesystem::path& study_file)
    : folder_(std::move(folder)) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) throw FileError(fmt::format("cannot create {}: {}", folder_.string(), error.message()));
    for (const std::string& name : inspection_names()) {
        const std::filesystem::path path = folder_ / name;
        if (same_file(path, study_file) || is_data_of(study, path)) refuse_overwriting(path);
        require_writable(path);
    }
    require_only_own_files();
}

void InspectionFolder::require_only_own_files() const {
    std::error_code ignored;
    const auto exists = [&](const std::string& name) { return is_regular_file(folder_ / name, ignored); };
    const Json summary = exists(summary_name) ? Json::parse(read_file(folder_ / summary_name), nullptr, false) : Json();
    const bool listed = summary.contains("file_hashes") && summary.at("file_hashes").is_object();
    for (const std::string& name : inspection_names()) {
        if (!exists(name) || (listed && name == summary_name)) continue;
        if (listed && summary.at("file_hashes").value(name, Json()) == hash_of(read_file(folder_ / name, SIZE_MAX)))
            continue;
        throw InputError(fmt::format(
            "inspect would replace or remove {}, which it did not write or which was changed since: move that file, or "
            "choose another folder",
            (folder_ / name).string()));
    }
}

void InspectionFolder::write(const std::map<std::string, std::string>& tables, Json summary) const {
    require_only_own_files();  // Again, since the fit may have taken hours.
    std::error_code ignored;
    for (const std::string& name : inspection_names()) {
        if (name != summary_name && is_regular_file(folder_ / name, ignored)) remove(folder_ / name, ignored);
    }
    // The summary is written first, so that after an interruption every table in the folder is listed in it.
    Json& hashes = summary["file_hashes"] = Json::object();
    for (const auto& [name, text] : tables) hashes[name] = hash_of(text);
    write_file(folder_ / summary_name, summary.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    for (const auto& [name, text] : tables) write_file(folder_ / name, text);
}

}  // namespace descent
