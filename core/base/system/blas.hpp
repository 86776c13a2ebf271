// Keeps OpenBLAS on our threads, and within the process's memory.
#pragma once

namespace descent {

/// Under a limit on address space, takes BLAS's buffers for this many threads before matrices fill it. Throws
/// InputError if not even one has room.
void reserve_blas_buffers(int threads);

/// Keeps BLAS on the calling thread, so that no thread pool runs inside ours.
void use_one_blas_thread();

/// For every thread that computes: one BLAS thread, and a priority that lets the window go first.
void become_worker_thread();

/// How many threads may be inside OpenBLAS at once.
int most_blas_callers();

}  // namespace descent
