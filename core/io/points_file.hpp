// A table of the user's own points, as lines for the view.
#pragma once

#include "core/study/additions.hpp"

namespace descent {

struct PointsFile {
    std::vector<Line> lines;
    /// What was left out or assumed, as clauses.
    std::vector<std::string> remarks;
};
/// x is the column of that name, or else the first column of numbers. Each other column of numbers gives a line, sorted
/// by x. Throws InputError, which names the row and the column of a value that is not a number.
PointsFile read_points(std::string bytes, const std::string& x_name);

}  // namespace descent
