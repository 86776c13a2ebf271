#include "core/tasks/data/data_files.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/memo.hpp"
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

using DatasetKey = std::pair<DataOptions, std::vector<FileStamp>>;

DatasetKey key_of(const DataOptions& options) {
    DatasetKey key{options, {}};
    for (const std::string& path : options.files()) key.second.push_back(stamp_of(path));
    return key;
}

Memo<DatasetKey, Dataset> held_datasets(2, /*large=*/true);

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
    } catch (const UnreadableSheet& error) {
        throw UnreadableSheet(file_name_of(path) + ": " + error.what(), *error.sheets);
    } catch (const InputError& error) {
        const std::string reason = error.what();
        throw InputError(reason.starts_with(path) ? reason : file_name_of(path) + ": " + reason);
    }
}

/// Reads the file of labels. A single column of numbers does not show whether its first row is a header. That row is
/// taken as one if there is one row too many, and either the user says there is a header or the row is 0, which is
/// pandas' name for an unnamed column.
std::shared_ptr<const Table> labels_for(const Table& table, const std::string& path, TextOptions text) {
    const bool has_header = std::exchange(text.header, TextOptions::Header::guess) == TextOptions::Header::yes;
    text.sheet.clear();
    auto labels = table_from(path, text);
    if (labels->rows != table.rows + 1 || !labels->columns.back().name.empty()) return labels;
    if (!has_header && labels->first_rows.front().back() != "0") return labels;
    text.header = TextOptions::Header::yes;
    return table_from(path, text);
}

void add_test_set(Dataset& dataset, const DataOptions& options) {
    TextOptions text = options.text;
    text.sheet = options.test_sheet;
    text.training_columns = dataset.table().columns;
    const auto table = table_from(options.test_data, text);
    text.training_columns = {dataset.labels().columns[dataset.targets().column]};
    const auto labels = options.test_labels.empty() ? table : labels_for(*table, options.test_labels, text);
    with_progress(options.test_data, [&](const ReadProgress& progress) {
        progress(1);
        dataset.test_on(TestSet(dataset, table, labels));
    });
}

}  // namespace

std::shared_ptr<const Table> table_from(const std::string& path, const TextOptions& options) {
    static Memo<std::tuple<std::string, TextOptions, FileStamp>, Table> tables(4, /*large=*/true);
    const FileStamp stamp = stamp_of(path);
    return tables.get({path, options, stamp}, [&] {
        return with_progress(path, [&](const ReadProgress& progress) {
            progress(0);
            if (stamp.first <= largest_data_file) require_room_for_data(static_cast<double>(stamp.first));
            return read_table(read_file(path, largest_data_file), options, progress);
        });
    });
}

std::shared_ptr<const Dataset> dataset_from(const DataOptions& options) {
    if (options.data.empty()) throw InputError("inputs = data needs a file: give its path as data");
    if (options.test_data.empty() && !(options.test_labels + options.test_sheet).empty())
        throw InputError("test_labels and test_sheet need the file of test inputs too: give its path as test_data");
    return held_datasets.get(key_of(options), [&] {
        const auto table = table_from(options.data, options.text);
        const auto labels = options.labels.empty() ? table : labels_for(*table, options.labels, options.text);
        Dataset dataset = with_progress(options.data, [&](const ReadProgress& progress) {
            progress(1);
            return Dataset(table, labels, options);
        });
        if (!options.test_data.empty()) add_test_set(dataset, options);
        return dataset;
    });
}

std::shared_ptr<const Dataset> dataset_if_held(const DataOptions& options) {
    return held_datasets.find(key_of(options));
}

std::string missing_file(const DataOptions& options) {
    std::error_code ignored;
    for (const std::string& path : options.files()) {
        if (!std::filesystem::exists(path, ignored)) return path;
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
