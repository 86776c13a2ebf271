#include "core/tasks/data/data_files.hpp"

#include <algorithm>
#include <filesystem>
#include <list>
#include <mutex>
#include <tuple>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/tasks/data/dataset.hpp"

namespace descent {
namespace {

/// A file's size and modification time, which show whether it has changed.
using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

FileStamp stamp_of(const std::string& path) {
    std::error_code ignored;
    // A pipe can be read only once, so it never counts as changed.
    if (!std::filesystem::is_regular_file(path, ignored)) return {};
    return {std::filesystem::file_size(path, ignored), std::filesystem::last_write_time(path, ignored)};
}

/// A cache of the values that are in use and of the last few others. Unlike Memo, it builds one value at a time, so two
/// threads never read the same file at once.
template <typename Key, typename Value>
class FileCache {
public:
    std::shared_ptr<const Value> find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(entries_, key, &Entry::first);
        if (found == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, found);
        return found->second;
    }

    template <typename Build>
    std::shared_ptr<const Value> get(const Key& key, const Build& build) {
        if (auto held = find(key)) return held;
        const std::scoped_lock building(building_);
        if (auto held = find(key)) return held;
        std::shared_ptr<const Value> value = build();
        const std::scoped_lock lock(mutex_);
        // Keep two unused values. Those that a study still uses are kept too, since they stay in memory anyway.
        std::size_t spare = 0;
        entries_.remove_if([&](const Entry& entry) { return entry.second.use_count() == 1 && ++spare > 2; });
        entries_.emplace_front(key, value);
        return value;
    }

private:
    using Entry = std::pair<Key, std::shared_ptr<const Value>>;
    std::mutex building_;
    std::mutex mutex_;
    std::list<Entry> entries_;
};

using DatasetKey = std::tuple<DataOptions, FileStamp, FileStamp>;

DatasetKey key_of(const DataOptions& options) {
    return {options, stamp_of(options.data), stamp_of(options.labels)};
}

FileCache<DatasetKey, Dataset>& datasets() {
    static FileCache<DatasetKey, Dataset> cache;
    return cache;
}

std::mutex reading_mutex;
std::optional<FileReading> reading;

void publish_progress(std::optional<FileReading> now) {
    const std::scoped_lock lock(reading_mutex);
    reading = std::move(now);
}

/// Calls work(progress), with a `progress` that file_being_read() reports. Adds the file's name to any InputError.
template <typename Work>
auto with_progress(const std::string& path, const Work& work) {
    const std::unique_ptr<const std::string, void (*)(const std::string*)> ending(
        &path, [](const std::string*) { publish_progress({}); });
    try {
        return work([name = file_name_of(path)](double share) { publish_progress(FileReading{name, share}); });
    } catch (const InputError& error) {
        const std::string reason = error.what();
        throw InputError(reason.starts_with(path) ? reason : file_name_of(path) + ": " + reason);
    }
}

/// Reads the file of labels. A single column of numbers does not show whether its first row is a header. That row is
/// taken as one if there is one row too many, and either the user says there is a header or the row is 0, which is
/// pandas' name for an unnamed column.
std::shared_ptr<const Table> labels_for(const Table& table, const DataOptions& options) {
    TextOptions text = options.text;
    text.header = TextOptions::Header::guess;
    auto labels = table_from(options.labels, text);
    if (labels->rows != table.rows + 1 || !labels->columns.back().name.empty()) return labels;
    if (options.text.header != TextOptions::Header::yes && labels->first_rows.front().back() != "0") return labels;
    text.header = TextOptions::Header::yes;
    return table_from(options.labels, text);
}

}  // namespace

std::shared_ptr<const Table> table_from(const std::string& path, const TextOptions& options) {
    static FileCache<std::tuple<std::string, TextOptions, FileStamp>, Table> tables;
    const FileStamp stamp = stamp_of(path);
    return tables.get({path, options, stamp}, [&] {
        return with_progress(path, [&](const ReadProgress& progress) {
            progress(0);
            if (stamp.first <= largest_data_file) require_room_for_data(static_cast<double>(stamp.first));
            return std::make_shared<const Table>(read_table(read_file(path, largest_data_file), options, progress));
        });
    });
}

std::shared_ptr<const Dataset> dataset_from(const DataOptions& options) {
    if (options.data.empty()) throw InputError("inputs = data needs a file: give its path as data");
    return datasets().get(key_of(options), [&] {
        const auto table = table_from(options.data, options.text);
        const auto labels = options.labels.empty() ? table : labels_for(*table, options);
        return with_progress(options.data, [&](const ReadProgress& progress) {
            progress(1);
            return std::make_shared<const Dataset>(table, labels, options);
        });
    });
}

std::shared_ptr<const Dataset> dataset_if_held(const DataOptions& options) {
    return datasets().find(key_of(options));
}

std::string missing_file(const DataOptions& options) {
    std::error_code ignored;
    for (const std::string& path : {options.data, options.labels}) {
        if (!path.empty() && !std::filesystem::exists(path, ignored)) return path;
    }
    return {};
}

std::string file_name_of(const std::string& path) {
    return std::filesystem::path(path).filename().string();
}

std::optional<FileReading> file_being_read() {
    const std::scoped_lock lock(reading_mutex);
    return reading;
}

}  // namespace descent
