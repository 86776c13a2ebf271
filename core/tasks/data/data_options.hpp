// What the settings say about data from files.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/tables/table.hpp"

namespace descent {

/// All that decides which inputs and targets the files give. Columns go by name, or by their number from 1.
struct DataOptions {
    enum class Kind { guess, regression, classes };
    /// `columns` gives each input mean 0 and variance 1. `together` centres each input, and divides all by one number,
    /// to a mean square of 1. Both centre the target. `off` leaves inputs and target as they are in the file.
    enum class Scaling { guess, columns, together, off };

    std::string data;
    std::string labels;
    TextOptions text;
    std::string target;
    std::vector<std::string> ignore;
    std::vector<std::string> categories;
    std::vector<std::string> numbers;
    Kind task = Kind::guess;
    Scaling scaling = Scaling::guess;
    std::string test_data;
    std::string test_labels;
    std::string test_sheet;

    /// The paths that are given, with that of the data first.
    [[nodiscard]] std::vector<std::string> files() const {
        std::vector<std::string> paths = {data, labels, test_data, test_labels};
        std::erase(paths, "");
        return paths;
    }

    bool operator==(const DataOptions&) const = default;
};

/// What must be known of a data set to show saved results when its file is missing.
struct DataShape {
    double rows = 0;
    int d = 0;
    int classes = 0;
    double null_risk = 0;
    int test_rows = 0;  ///< Of a test set from files of its own.

    [[nodiscard]] std::string text() const;
    static std::optional<DataShape> from_text(const std::string& text);
};

struct DataRequest {
    DataOptions options;
    int components = 0;
    std::vector<std::string> class_names;
    /// Shown to the user if a file is missing.
    std::string note;
    // As they were when the study was saved.
    std::string saved_hash;
    std::string saved_shape;
};

}  // namespace descent
