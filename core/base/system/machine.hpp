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

/// What the limits on address space and on data left when the program started, in bytes; infinite without any.
double free_address_space();
/// Address space for one thread's stack, malloc arena and BLAS buffer.
constexpr double thread_reserve = 220e6;
/// How many solver threads the address space has room for.
int threads_that_fit(int wanted);

/// By default each large matrix is mapped afresh and given back, and the page faults cost a tenth of a sweep.
void reuse_freed_memory();

/// For memory that has not been touched yet. Large pages save nine tenths of the time that its first use takes.
void prefer_large_pages(void* start, std::size_t bytes);

}  // namespace descent
