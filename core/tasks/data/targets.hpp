// What is to be learned from a table: a number or a class for each row.
#pragma once

#include <string>
#include <vector>

#include <cmath>
#include "core/math/matrix.hpp"
#include "core/tasks/data/data_options.hpp"

namespace descent {

struct Targets {
    /// Throws InputError.
    Targets(const Table& table, const DataOptions& options);

    std::string name;  ///< The column's name, or else its number.
    std::size_t column;
    std::vector<std::string> remarks;  ///< What the user should know about the column.
    /// The rows of the table that have a target, and the number or the class of each.
    std::vector<std::size_t> rows;
    std::vector<double> values;
    /// None for regression.
    std::vector<std::string> classes;
    /// Over all rows: the error of predicting their mean, or with `standardize` off of predicting zero. No fit uses it.
    double null_risk = 0;
    /// The share of all rows that are in the largest class. No fit uses it.
    double commonest_share = NAN;

private:
    void make_classes(const Table& table);
};

}  // namespace descent
