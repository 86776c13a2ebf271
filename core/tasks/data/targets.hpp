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
    std::vector<double> class_values;  ///< What the table stores for each class.
    /// Over all rows: the error of predicting their mean, or with `standardize` off of predicting zero. No fit uses it.
    double null_risk = 0;
    /// The share of all rows that are in the largest class. No fit uses it.
    double commonest_share = NAN;

private:
    void make_classes(const Table& table);
};

/// The share of the values in each of that many classes.
Vector class_shares(const std::vector<double>& values, std::size_t classes);

}  // namespace descent
