#include "core/io/study_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/figure_stamp.hpp"
#include "core/io/results_json.hpp"
#include "core/io/study_json.hpp"

namespace descent {

StudyFile read_study(std::string_view bytes) {
    const Json json = is_figure(bytes) ? read_json(carried_study(bytes)) : read_json(bytes);
    StudyFile file{.study = study_from_json(json), .fingerprint = fingerprint_of(bytes)};
    if (const Json* results = Fields(json, "").find("results")) read_results(*results, file);
    return file;
}

std::shared_ptr<const RowStore> joined_rows(const RowStore* first, const RowStore* second) {
    auto out = std::make_shared<RowStore>();
    for (const RowStore* store : {first, second}) {
        if (store == nullptr) continue;
        for (const auto& [key, runs] : store->entries()) {
            for (const auto& [run, row] : runs) {
                const RowStore::Runs* held = out->find(key);
                const Row* old = held != nullptr && held->contains(run) ? &held->at(run) : nullptr;
                out->insert(key, run, old != nullptr ? old->joined_with(row) : row);
            }
        }
    }
    return out;
}

StudyFile load_study(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    try {
        StudyFile file = read_study(bytes);
        anchor_data(file.study, path);
        return file;
    } catch (const InputError& error) {
        throw InputError(path.string() + ": " + error.what());
    }
}

std::string study_text(const Study& study) {
    return json_text(study_to_json(study), 2) + "\n";
}

std::string study_text(const Study& study, const Results& results, const Shard& shard, const RowStore* earlier) {
    std::string text = study_text(study);
    if (!results.plan) return text;
    text.resize(text.rfind("\n}"));
    text += ",\n  \"results\": " + results_text(results, shard, earlier) + "\n}\n";
    if (text.size() > largest_file) {
        throw FileError(fmt::format("the results would exceed the limit of {} MiB for a study file; save them as CSV",
                                    largest_file >> 20));
    }
    return text;
}

std::size_t fingerprint_of(std::string_view bytes) {
    return std::hash<std::string_view>{}(bytes);
}

std::uint64_t read_seed(const std::string& text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error == std::errc{} && end == text.data() + text.size()) return seed;
    const double number = read_number(text).value_or(-1);
    if (number >= 0 && number <= 0x1p53 && number == std::floor(number)) return static_cast<std::uint64_t>(number);
    throw InputError(fmt::format("seed must be a whole number from 0 to {}, not {}", UINT64_MAX, in_quotes(text)));
}

}  // namespace descent
