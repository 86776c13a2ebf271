#include "core/base/system/blas.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/errors.hpp"
#include "core/base/system/machine.hpp"
#include "core/base/system/process.hpp"

extern "C" {
void openblas_set_num_threads(int count);
int openblas_get_parallel();
char* openblas_get_config();
void LAPACKE_set_nancheck(int flag);
#ifdef __ELF__
// Weak symbols, which are null in builds of OpenBLAS that lack them. Only the ELF format allows that.
[[gnu::weak]] int blas_thread_shutdown_();
[[gnu::weak]] void* blas_memory_alloc(int position);
[[gnu::weak]] void blas_memory_free(void* buffer);
#endif
}

namespace descent {
namespace {

std::string megabytes(double bytes) {
    return std::to_string(std::lround(std::max(0.0, bytes) / 1e6)) + " MB";
}

}  // namespace

// OpenBLAS has a table of buffers with twice as many entries as the MAX_THREADS that it was built with, and at least
// 50. With more simultaneous callers than that, Debian's build corrupts its heap.
int most_blas_callers() {
    static const int most = [] {
        const std::string_view config = openblas_get_config();
        const std::string_view key = "MAX_THREADS=";
        int threads = 0;
        if (const std::size_t at = config.find(key); at != std::string_view::npos)
            std::from_chars(config.data() + at + key.size(), config.data() + config.size(), threads);
        return std::max(50, 2 * threads);
    }();
    return most;
}

// OpenBLAS maps one buffer for each call in progress, and keeps it for later calls. If there is no room for a buffer,
// it retries for ever, so the buffers are allocated here while there still is room.
void reserve_blas_buffers([[maybe_unused]] int threads) {
    if (std::isinf(free_address_space())) return;
    if (free_address_space() < thread_reserve) {
        throw InputError("the limit on this process's memory (ulimit) leaves " + megabytes(free_address_space()) +
                         ", and the linear algebra needs " + megabytes(thread_reserve) + " to start: raise the limit");
    }
#ifdef __ELF__
    if (blas_memory_alloc == nullptr || blas_memory_free == nullptr) return;
    std::vector<void*> buffers(threads);
    for (void*& buffer : buffers) buffer = blas_memory_alloc(0);
    for (void* buffer : buffers) blas_memory_free(buffer);
#endif
}

void use_one_blas_thread() {
    static std::once_flag once;
    std::call_once(once, [] {
        reserve_blas_buffers(1);
        openblas_set_num_threads(1);
#ifdef __ELF__
        // The pool that OpenBLAS started when it was loaded would otherwise spin on the other cores for a while.
        if (blas_thread_shutdown_ != nullptr) blas_thread_shutdown_();
#endif
        LAPACKE_set_nancheck(0);
    });
    // When OpenBLAS is built with OpenMP, the thread count is a setting of each calling thread.
    constexpr int with_openmp = 2;
    if (openblas_get_parallel() == with_openmp) openblas_set_num_threads(1);
}

void become_worker_thread() {
    use_one_blas_thread();
    lower_thread_priority();
}

}  // namespace descent
