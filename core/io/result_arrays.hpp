// Every run's predictions on its test set, as a NumPy .npz file.
#pragma once

#include <string>

#include "core/run/results.hpp"

namespace descent {

/// Throws InputError if the arrays of that shard of the plan would not fit into `budget` bytes.
void require_room_for_arrays(const Plan& plan, const Shard& shard, double budget);

/// The arrays `prediction` and `truth`, with a row for each row of `runs_csv`, a column for each test point, and a
/// third axis if there are several outputs. A weighted test set adds `weight`. What a row lacks is NaN. The rows must
/// have been computed with `work::test_outputs`.
std::string runs_npz(const Results& results);

}  // namespace descent
