// Prepares the whole process for computing. Each command calls this once, before it starts a Runner or any fit.
#pragma once

namespace descent {

/// A LAPACK call cannot be stopped. While threads finish one for a dropped job, a Runner starts up to this many others.
constexpr int most_spare_threads = 8;

/// Keeps BLAS on the calling threads, reserves its buffers, tunes the allocator, and lets fits borrow idle cores.
/// `wanted` is a number of threads, or 0 for one on each core. Returns how many BLAS and the address space allow.
int set_up_process(int wanted = 0);

}  // namespace descent
