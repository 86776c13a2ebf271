// Writes out one run.
#include <algorithm>

#include "app/commands.hpp"
#include "core/inspect/run_files.hpp"
#include "core/system/blas.hpp"
#include "core/system/cores.hpp"
#include "core/system/machine.hpp"

namespace descent {

int inspect_command(const Arguments& arguments) {
    const int cores = threads_that_fit(std::min(usable_cores(), most_blas_callers()));
    reserve_blas_buffers(cores);
    allow_cores(cores);
    const CoreInUse core;
    const Study study = arguments.open().study;
    write_inspection(study, arguments.curve, arguments.run, arguments.out, arguments.input());
    std::ranges::for_each(study.resolved(arguments.curve).stated_problem().source->notes(), say);
    return 0;
}

}  // namespace descent
