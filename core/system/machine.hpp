// The memory and the cores that the work may use.
#pragma once

namespace descent {

/// The least of RAM, the cgroup's limit and what the limit on address space leaves, in bytes.
double memory_budget();

/// Those that this process may run on.
int usable_cores();

/// How many solver threads the address space has room for; OpenBLAS reserves a large buffer for each.
int threads_that_fit(int wanted);

/// By default each large matrix is mapped afresh and given back, and the page faults cost a tenth of a sweep.
void reuse_freed_memory();

/// Keeps BLAS on the calling thread, so that no thread pool runs inside ours.
void use_one_blas_thread();

/// For every thread that computes: one BLAS thread, and a priority that lets the window go first.
void become_worker_thread();

}  // namespace descent
