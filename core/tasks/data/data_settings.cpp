#include "core/tasks/data/data_settings.hpp"

#include <algorithm>

namespace descent {
namespace {

// The words of each choice, in the order of the matching enumeration.
const std::vector<std::string>& words_of(const std::string& key) {
    static const std::map<std::string, std::vector<std::string>> words = {
        {"header", {"auto", "yes", "no"}},
        {"decimal", {"auto", "point", "comma"}},
        {"task", {"auto", "regression", "classes"}},
        {"standardize", {"auto", "columns", "together", "off"}}};
    return words.at(key);
}

template <typename Enumeration>
Enumeration chosen(const SettingReader& read, const std::string& key) {
    return static_cast<Enumeration>(std::ranges::find(words_of(key), read.word(key)) - words_of(key).begin());
}

}  // namespace

std::vector<Setting> data_settings() {
    using enum Setting::Kind;
    using Group = Setting::Group;
    constexpr Setting::Stated never = Setting::Stated::never;
    const std::string none;
    const std::vector<std::string> nothing;
    // clang-format off
    return {
        {.key = "data", .name = "Data file",
         .help = "The data file. Its path starts from the study file, or for --set from the working folder.",
         .kind = path, .group = Group::file, .fallback = none},
        {.key = "labels", .name = "Labels file", .help = "A second file, with a target for each row of the first.",
         .kind = path, .group = Group::file, .fallback = none},
        {.key = "target", .name = "Target",
         .help = "The column to predict, by name or by number from 1. By default, the last.",
         .kind = text, .group = Group::file, .fallback = none},
        {.key = "ignore", .name = "Left out", .help = "Columns to leave out.",
         .kind = names, .group = Group::file, .fallback = nothing},
        {.key = "categories", .name = "Categories",
         .help = "Columns to treat as categories, even if they hold numbers.",
         .kind = names, .group = Group::file, .fallback = nothing},
        {.key = "numbers", .name = "Numbers", .help = "Columns to use as inputs, even if they look like row numbers.",
         .kind = names, .group = Group::file, .fallback = nothing},
        {.key = "header", .name = "Header", .help = "Whether the first row names the columns.",
         .kind = choice, .group = Group::file, .fallback = "auto", .words = words_of("header")},
        {.key = "decimal", .name = "Decimal mark",
         .help = "The decimal mark, for ambiguous numbers such as 1.234 or 1,234.",
         .kind = choice, .group = Group::file, .fallback = "auto", .words = words_of("decimal")},
        {.key = "not_missing", .name = "Not missing",
         .help = "Texts that do not mean a missing value, such as NA for Namibia, or a dash for 0.",
         .kind = names, .group = Group::file, .fallback = nothing},
        {.key = "task", .name = "Task",
         .help = "Regression or classification. With classes, a formula's sign is the label. auto decides by the "
                 "data's target.",
         .kind = choice, .group = Group::file, .fallback = "auto", .words = words_of("task")},
        {.key = "standardize", .name = "Standardize",
         .help = "Centres the data, and scales each column, or all together, to variance 1. auto scales images "
                 "together.",
         .kind = choice, .group = Group::file, .fallback = "auto", .words = words_of("standardize")},
        {.key = "components", .name = "Components",
         .help = "The number of principal components to keep. 0 keeps the inputs as they are.",
         .kind = whole, .group = Group::data, .fallback = 0.0, .range = {0, 5000}, .usual = {1, 100},
         .logarithmic = true},
        {.key = "label_noise", .name = "Wrong labels",
         .help = "The share of training labels that are changed to another class.",
         .kind = real, .group = Group::data, .fallback = 0.0, .range = {0, 1}, .usual = {0, 0.5},
         .of_random_samples = true},
        {.key = "sheet", .name = "Sheet",
         .help = "A workbook's sheet, by name or number. For an .npz file, a word in the arrays' names.",
         .kind = text, .group = Group::file, .fallback = none},
        {.key = "test_data", .name = "Test file",
         .help = "A separate test file. Every run tests on all of its rows.",
         .kind = path, .group = Group::file, .fallback = none},
        {.key = "test_labels", .name = "Test labels file", .help = "Like labels, for test_data.",
         .kind = path, .group = Group::file, .fallback = none},
        {.key = "test_sheet", .name = "Test sheet", .help = "Like sheet, for test_data.",
         .kind = text, .group = Group::file, .fallback = none},
        {.key = "class_names", .name = "Class names", .help = "The names of the classes, in order.",
         .kind = names, .group = Group::file, .fallback = nothing, .stated = never},
        {.key = "data_note", .name = "Data note", .help = "A message to show if the data file is missing.",
         .kind = text, .group = Group::file, .fallback = none, .stated = never},
        {.key = "data_hash", .name = "Data hash", .help = "Written when saving: each file's XXH3 hash.",
         .kind = text, .group = Group::file, .fallback = none, .stated = never},
        {.key = "data_shape", .name = "Data shape",
         .help = "Written when saving: the data's size, so that results can be shown without it.",
         .kind = text, .group = Group::file, .fallback = none, .stated = never},
    };
    // clang-format on
}

DataRequest read_data_request(const SettingReader& read) {
    return {
        .options = {.data = read.word("data"),
                    .labels = read.word("labels"),
                    .text = {chosen<TextOptions::Header>(read, "header"), chosen<TextOptions::Decimal>(read, "decimal"),
                             read.names("not_missing"), read.word("sheet")},
                    .target = read.word("target"),
                    .ignore = read.names("ignore"),
                    .categories = read.names("categories"),
                    .numbers = read.names("numbers"),
                    .task = chosen<DataOptions::Kind>(read, "task"),
                    .scaling = chosen<DataOptions::Scaling>(read, "standardize"),
                    .test_data = read.word("test_data"),
                    .test_labels = read.word("test_labels"),
                    .test_sheet = read.word("test_sheet")},
        .components = read.whole("components"),
        .class_names = read.names("class_names"),
        .note = read.word("data_note"),
        .saved_hash = read.word("data_hash"),
        .saved_shape = read.word("data_shape")};
}

}  // namespace descent
