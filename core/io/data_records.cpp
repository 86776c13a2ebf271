#include "core/io/data_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <iterator>

#include "core/base/system/files.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {
namespace {

void for_each_layer(Study& study, const std::function<void(Overrides&)>& visit) {
    visit(study.settings);
    visit(study.parked);
    for (Curve& curve : study.curves) {
        visit(curve.settings);
        visit(curve.parked);
    }
}

void change_paths(Study& study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
    for_each_layer(study, [&](Overrides& layer) {
        for (auto& [key, value] : layer) {
            if (setting_named(key).kind == Setting::Kind::path && !value_text(value).empty())
                value = change(value_text(value)).generic_string();
        }
    });
}

void change_all_paths(Study& study, const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
    change_paths(study, change);
    for (Study& other : study.below) change_all_paths(other, change);
}

/// Removes the settings of data that no curve reads.
Study without_unread_data(Study study) {
    std::vector<Study> below = std::exchange(study.below, {});
    const std::set<std::string> read = data_files_of(study);
    const Study given = study;
    for_each_layer(study, [&](Overrides& layer) {
        std::erase_if(layer, [&](const auto& entry) {
            const Setting& setting = setting_named(entry.first);
            const std::string text = value_text(entry.second);
            return (setting.of_one_task && !given.depends_on(setting.key)) ||
                   (setting.kind == Setting::Kind::path && !text.empty() && !read.contains(text));
        });
    });
    for (Study& other : below) study.below.push_back(without_unread_data(std::move(other)));
    return study;
}

/// The folder with symbolic links resolved, so that .. in a relative path leads where it seems to.
std::filesystem::path real_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(folder / ".", ignored), ignored);
}

/// The folder of that file, or of its target if it is a symbolic link. Without a file, the working folder.
std::filesystem::path folder_of(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path real =
        std::filesystem::is_symlink(file, ignored) ? std::filesystem::weakly_canonical(file, ignored) : file;
    return real_folder(real.has_parent_path() && !std::filesystem::is_other(file, ignored) ? real.parent_path() : ".");
}

/// The plan's task for these files if it has one, and otherwise the task that the settings state.
std::shared_ptr<const Task> task_of(const Resolved& values, const Plan* fitted) {
    auto stated = values.stated_problem().task;
    if (fitted == nullptr) return stated;
    const auto same = std::ranges::find_if(fitted->units, [&](const PlannedFit& unit) {
        const DataFiles* files = files_of(*unit.spec.problem().task);
        return files != nullptr && files->request().options == files_of(*stated)->request().options;
    });
    return same != fitted->units.end() ? same->spec.problem().task : stated;
}

/// Whether the path, as a file would hold it, may tell who the user is or how their disk is laid out.
bool is_private(const std::filesystem::path& path) {
    if (path.is_absolute()) return !path.generic_string().starts_with("/usr/");  // Where packages put data sets.
    return std::ranges::any_of(std::array{"USER", "USERNAME"}, [&](const char* variable) {
        const char* user = std::getenv(variable);
        return user != nullptr && std::find(path.begin(), path.end(), user) != path.end();
    });
}

/// The hash and shape of the files when they were fitted, or else now, or else when the study was saved.
Overrides record_of(const Resolved& values, const Plan* fitted = nullptr) {
    try {
        const auto task = task_of(values, fitted);
        if (const Dataset* dataset = files_of(*task)->dataset())
            return {{"data_hash", dataset->hash()}, {"data_shape", dataset->shape().text()}};
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a study that is wrong can be saved too.
    }
    return {{"data_hash", values["data_hash"]}, {"data_shape", values["data_shape"]}};
}

/// The plan of the study with that number below; null if there is none.
const Plan* plan_below(const Plan* fitted, std::size_t k) {
    return fitted != nullptr && k < fitted->below.size() ? fitted->below[k].get() : nullptr;
}

enum class KnownBy { path, contents };

/// A copy for comparing studies, in which data is identified only by its path or only by its contents.
Study with_data_known_by(Study study, KnownBy known) {
    std::vector<Value> hashes;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const Resolved values = study.resolved(k);
        const bool must_look =
            known == KnownBy::contents && files_of(values.task()) != nullptr && value_text(values["data_hash"]).empty();
        hashes.push_back(must_look ? record_of(values).at("data_hash") : values["data_hash"]);
    }
    for_each_layer(study, [&](Overrides& layer) {
        std::erase_if(layer, [&](const auto& given) {
            const Setting& setting = setting_named(given.first);
            return !setting.keyed() && (setting.kind != Setting::Kind::path || known == KnownBy::contents);
        });
    });
    for (std::size_t k = 0; known == KnownBy::contents && k < study.curves.size(); ++k)
        study.curves[k].settings["data_hash"] = hashes[k];
    for (Study& other : study.below) other = with_data_known_by(std::move(other), known);
    return study;
}

}  // namespace

void anchor_data(Study& study, const std::filesystem::path& file) {
    change_paths(study, [&](const std::filesystem::path& path) {
        const std::filesystem::path whole = folder_of(file) / path;
        return real_folder(whole.parent_path()) / whole.filename();
    });
    for (Study& other : study.below) anchor_data(other, file);
}

Study with_data_recorded(Study study, const std::filesystem::path& file, const Plan* fitted) {
    std::map<std::size_t, Overrides> records;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        if (const Resolved values = study.resolved(k); files_of(values.task()) != nullptr)
            records[k] = record_of(values, fitted);
    }
    forget_data_records(study);
    for (const auto& [curve, record] : records) {
        const bool as_first = record == records.begin()->second;
        (as_first ? study.settings : study.curves[curve].settings).insert(record.begin(), record.end());
    }
    const std::filesystem::path folder = folder_of(file);
    change_paths(study, [&](const std::filesystem::path& path) {
        // Data that shares only the root folder with the study, such as a package's, will not move with it, so its path
        // stays absolute.
        const auto shared =
            std::distance(folder.begin(), std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first);
        return shared > 1 || folder == folder.root_path() ? path.lexically_proximate(folder) : path;
    });
    for (std::size_t k = 0; k < study.below.size(); ++k)
        study.below[k] = with_data_recorded(std::move(study.below[k]), file, plan_below(fitted, k));
    return study;
}

Study for_publication(Study study, const std::filesystem::path& file, const Plan* fitted) {
    study = with_data_recorded(without_unread_data(std::move(study)), file, fitted);
    // Two files with the same name in different folders must stay two files.
    std::set<std::filesystem::path> taken;
    change_all_paths(study, [&](const std::filesystem::path& path) { return *taken.insert(path).first; });
    std::map<std::filesystem::path, std::filesystem::path> names;
    change_all_paths(study, [&](const std::filesystem::path& path) {
        if (!is_private(path)) return path;
        const auto [entry, is_new] = names.try_emplace(path, path.filename());
        for (int copy = 2; is_new && !taken.insert(entry->second).second; ++copy)
            entry->second = fmt::format("{}-{}", copy, path.filename().string());
        return entry->second;
    });
    return study;
}

std::set<std::string> data_files_of(const Study& study) {
    std::set<std::string> files;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const Resolved values = study.resolved(k);
        if (const DataFiles* own = files_of(values.task()))
            std::ranges::move(own->request().options.files(), std::inserter(files, files.end()));
    }
    for (const Study& other : study.below) files.merge(data_files_of(other));
    return files;
}

std::map<std::string, std::string> published_files(const Study& study, const Study& published) {
    std::map<std::string, std::string> files;
    for (std::size_t k = 0; k < study.curves.size(); ++k) {
        const Resolved own = study.resolved(k);
        const Resolved named = published.resolved(k);
        for (const Setting& setting : settings()) {
            if (setting.kind == Setting::Kind::path && own.reads(setting) && !value_text(own[setting]).empty())
                files[value_text(named[setting])] = value_text(own[setting]);
        }
    }
    for (std::size_t k = 0; k < study.below.size(); ++k)
        files.merge(published_files(study.below[k], published.below[k]));
    return files;
}

bool is_data_of(const Study& study, const std::filesystem::path& path) {
    return std::ranges::any_of(data_files_of(study), [&](const std::string& data) { return same_file(path, data); });
}

void relocate_data(Study& study, const std::string& from, const std::filesystem::path& to) {
    change_paths(study, [&](const std::filesystem::path& path) {
        std::error_code ignored;
        const std::filesystem::path beside = to.parent_path() / path.filename();
        if (path == from) return to;
        return !std::filesystem::exists(path, ignored) && std::filesystem::exists(beside, ignored) ? beside : path;
    });
    for (Study& other : study.below) relocate_data(other, from, to);
}

void forget_data_records(Study& study) {
    for_each_layer(study, [](Overrides& layer) {
        for (const char* key : {"data_hash", "data_shape"}) layer.erase(key);
    });
}

void set_test_files(Study& study, const std::string& inputs, const std::string& labels) {
    study.force("test_data", inputs);
    study.force("test_labels", labels);
    study.force("test_sheet", std::string());
    forget_data_records(study);
}

bool data_differs(const Study& a, const Study& b) {
    for (std::size_t k = 0; a.curves.size() == b.curves.size() && k < a.curves.size(); ++k) {
        const std::string one = value_text(a.resolved(k)["data_hash"]);
        const std::string other = value_text(b.resolved(k)["data_hash"]);
        if (!one.empty() && !other.empty() && one != other) return true;
    }
    return a.below.size() == b.below.size() && !std::ranges::equal(a.below, b.below, std::not_fn(data_differs));
}

bool can_share_results(const Study& one, const Study& other) {
    const auto as_read = [](Study study) {
        for (const std::string& key : study.unread(std::nullopt)) study.settings.erase(key);
        for (std::size_t k = 0; k < study.curves.size(); ++k) {
            for (const std::string& key : study.unread(k)) study.curves[k].settings.erase(key);
        }
        return study;
    };
    if (one.same_work(other)) return true;
    // The data may have moved or changed, but not both. Rows of changed data are not mixed up: their keys have its
    // hash.
    const Study mine = as_read(one);
    const Study theirs = as_read(other);
    return std::ranges::any_of(std::array{KnownBy::path, KnownBy::contents}, [&](KnownBy known) {
        return with_data_known_by(mine, known).same_work(with_data_known_by(theirs, known));
    });
}

}  // namespace descent
