// Writes the data, the weights and the predictions of one run to a folder.
#include <algorithm>

#include "app/commands.hpp"
#include "core/base/system/cores.hpp"
#include "core/run/process_setup.hpp"
#include "core/views/inspector/run_files.hpp"

namespace descent {

int inspect_command(const Arguments& arguments) {
    set_up_process();
    const CoreInUse core;
    const Study study = arguments.open().study;
    write_inspection(study, arguments.curve, arguments.run, arguments.out, arguments.input());
    std::ranges::for_each(study.resolved(arguments.curve).stated_problem().task->notes(), say);
    return 0;
}

}  // namespace descent
