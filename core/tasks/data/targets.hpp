// What is to be learned from a table: a number or a class for each row.
#pragma once

#include <string>
#include <vector>

#include "core/math/matrix.hpp"
#include "core/tasks/data/data_options.hpp"

namespace descent {

/// A class's output is its indicator, and the outputs stand one class after another in one vector. Two classes have one
/// output, ±1/√2, which gives the same squared errors as their two indicators.
struct Targets {
    /// Throws InputError.
    Targets(const Table& table, const DataOptions& options);

    std::string name;  ///< The column's, or its number.
    std::size_t column;
    std::vector<std::string> remarks;  ///< As a column's are.
    /// The rows of the table that have one, and the number or the class of each.
    std::vector<std::size_t> rows;
    std::vector<double> values;
    /// None for regression.
    std::vector<std::string> classes;
    /// Over all rows: the error of predicting their mean, or with `standardize` off of predicting zero. No fit uses it.
    double null_risk = 0;

    /// For these numbers or classes. They are not centred: a run's Encoding does that.
    [[nodiscard]] Vector outputs_of(const std::vector<double>& given) const;
    /// The way back: each row's number, or the class of its largest output.
    [[nodiscard]] std::vector<double> values_of(const Vector& outputs) const;

private:
    void make_classes(const Table& table);
};

constexpr int outputs_for(int classes) {
    return classes > 2 ? classes : 1;
}

}  // namespace descent
