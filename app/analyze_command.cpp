// Prints what is known of the truth or the data before any fit.
#include <fmt/format.h>

#include <algorithm>

#include "app/commands.hpp"
#include "core/run/process_setup.hpp"
#include "core/theory/analysis.hpp"
#include "core/theory/task_analysis.hpp"

namespace descent {

int analyze_command(const Arguments& arguments) {
    set_up_process(1);
    const Study study = arguments.open().study;
    if (const Resolved values = study.resolved(0); !values.has_truth()) {
        const Problem problem = values.stated_problem();
        write_output("-", data_analysis_json(problem));
        std::ranges::for_each(problem.task->notes(), say);
        return 0;
    }
    Overrides point;
    if (!study.resolved(0).own_samples().empty()) {
        point["samples"] = NumberRows();
        say("the study has samples that were placed by hand; this analysis assumes random samples");
    }
    for (const Sweep& sweep : study.sweeps) {
        if (const std::vector<double> grid = sweep.grid(); grid.size() == 1) {
            point[sweep.over] = grid.front();
        } else if (sweep.over == "d" || sweep.over == "drop_below") {
            say(fmt::format("the study sweeps over {0}; this analysis is for {0} = {1}. Use --set for another value",
                            sweep.over, value_text(study.resolved(0)[sweep.over])));
        } else if (const Resolved here = study.resolved(0);
                   !here.learner().why_not_applicable(here.stated_problem()).empty()) {
            point[sweep.over] = grid.front();
            say(fmt::format("the study sweeps over {0}; this analysis is for {0} = {1}", sweep.over, grid.front()));
        }
    }
    if (study.resolved(0).learner().own_truth)
        say("this analysis is of the formula, but the first curve has pseudo_truth set and does not use the formula");
    write_output("-", analysis_json(analyse(study.resolved(0, point), study.seed, true)));
    return 0;
}

}  // namespace descent
