// Keeps OpenBLAS from starting threads of its own when the program is loaded.
#pragma once

namespace descent {

/// Restores the cores that the process was given. A program that links this file starts on one core, and must call this
/// function before it starts a thread.
void restore_cpu_affinity();

}  // namespace descent
