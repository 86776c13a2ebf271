// The memory and the cores that the work may use.
#pragma once

#include <filesystem>

namespace descent {

/// Returns the bytes that the work may use: the least of the RAM, the control group's limit, and the free address
/// space.
double memory_budget();

/// Returns the CPU time that the control group allows, in cores, or infinity without a quota. `system` is the folder
/// that contains proc and sys.
double cpu_quota(const std::filesystem::path& system = "/");
/// Returns how many cores this process may run on, capped by its CPU quota.
int usable_cores();

/// Returns the bytes that the limits on address space and on data left when the program started, or infinity if there
/// are no limits.
double free_address_space();
/// The bytes of address space that one thread needs for its stack, malloc arena and BLAS buffer.
constexpr double thread_reserve = 220e6;
/// Returns how many solver threads the address space has room for, between 1 and `wanted`.
int threads_that_fit(int wanted);

/// Makes malloc keep freed memory for reuse. By default it maps each large matrix afresh and returns it to the system,
/// and the resulting page faults take a tenth of a sweep's time.
void reuse_freed_memory();

/// Asks the system for huge pages for memory that has not been touched yet. They save nine tenths of the time that the
/// memory's first use takes.
void prefer_large_pages(void* start, std::size_t bytes);

}  // namespace descent
