// The files and tables that `run` writes once it has computed a study.
#pragma once

#include "app/arguments.hpp"
#include "core/run/results.hpp"

namespace descent {

/// Throws, before any work is done, if an output cannot be written or would replace an input or another output.
void check_outputs(const Arguments& arguments, const Study& study);
/// Whether the only output is --theory, and none of the overlays depends on results.
bool needs_no_fits(const Arguments& arguments, const Study& study);
/// Writes every output but --save, and prints the warnings. Returns whether every output was written.
bool write_outputs(const Arguments& arguments, const Study& study, const Results& results);

}  // namespace descent
