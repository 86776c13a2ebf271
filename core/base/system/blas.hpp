// Keeps OpenBLAS from using threads of its own, and from exceeding a limit on the process's memory.
#pragma once

namespace descent {

/// If the address space is limited (ulimit), allocates OpenBLAS's buffers for this many threads before matrices fill
/// the space. Throws InputError if there is no room even for one thread.
void reserve_blas_buffers(int threads);

/// Makes BLAS compute on the calling thread only, so that its thread pool does not run inside ours.
void use_one_blas_thread();

/// Every thread that computes calls this first. It selects single-threaded BLAS, and lowers the thread's priority below
/// that of the window.
void become_worker_thread();

/// How many threads may be inside OpenBLAS at once.
int most_blas_callers();

}  // namespace descent
