// The memory and the cores that the work may use.
#pragma once

#include <filesystem>

namespace descent {

/// The least of RAM, the cgroup's limit and what the limit on address space leaves, in bytes.
double memory_budget();

/// The cores' worth of time that the control group allows; infinite without a quota. `system` holds proc and sys.
double cpu_quota(const std::filesystem::path& system = "/");
/// Those that this process may run on, and no more than its quota.
int usable_cores();

/// How many solver threads the address space has room for; OpenBLAS reserves a large buffer for each.
int threads_that_fit(int wanted);

/// Under a limit on address space, takes BLAS's buffers for this many threads before matrices fill it. Throws
/// InputError if not even one has room.
void reserve_blas_buffers(int threads);
/// By default each large matrix is mapped afresh and given back, and the page faults cost a tenth of a sweep.
void reuse_freed_memory();

/// For memory that has not been touched yet. Large pages save nine tenths of the time that its first use takes.
void prefer_large_pages(void* start, std::size_t bytes);

/// Keeps BLAS on the calling thread, so that no thread pool runs inside ours.
void use_one_blas_thread();

/// For every thread that computes: one BLAS thread, and a priority that lets the window go first.
void become_worker_thread();

}  // namespace descent
