// Keeps OpenBLAS from starting threads of its own when the program is loaded.
#pragma once

namespace descent {

/// A program that links this starts on one core, and must call it before it starts a thread.
void take_back_cores();

}  // namespace descent
