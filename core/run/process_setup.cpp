#include "core/run/process_setup.hpp"

#include <algorithm>
#include "core/base/system/blas.hpp"
#include "core/base/system/cores.hpp"
#include "core/base/system/machine.hpp"

namespace descent {

int set_up_process(int wanted) {
    // The spare threads, the planner and the window's background work call OpenBLAS too.
    constexpr int other_callers = most_spare_threads + 16;
    const int threads =
        threads_that_fit(std::min(wanted > 0 ? wanted : usable_cores(), most_blas_callers() - other_callers));
    reserve_blas_buffers(threads);
    use_one_blas_thread();
    reuse_freed_memory();
    allow_cores(threads);
    return threads;
}

}  // namespace descent
