// Computes a study without a window. With --save, it saves the results while it computes.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>

#include "app/commands.hpp"
#include "app/run_outputs.hpp"
#include "app/saved_run.hpp"
#include "app/terminal_progress.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/system/machine.hpp"
#include "core/io/result_arrays.hpp"
#include "core/learning/probes/metrics.hpp"
#include "core/run/process_setup.hpp"
#include "core/run/runner.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

void require_room_to_save(const Plan& plan, const Shard& shard) {
    const auto limit = static_cast<double>(largest_file);
    const auto excess = [](double bytes) {
        return fmt::format(
            "would take about {:.0f} MiB, and the limit for a study file is {} MiB: ask for fewer runs or points, or "
            "write them with --csv and --summary instead of --save",
            bytes / (1 << 20), largest_file >> 20);
    };
    if (const double own = least_saved_bytes(plan, shard); own > limit) throw InputError("the results " + excess(own));
    constexpr double with_longest_numbers = 1.35;
    if (const double all = least_saved_bytes(plan, {}); all > limit) {
        say("These shards cannot be merged. Together they " + excess(all) + ".");
    } else if (all * with_longest_numbers > limit) {
        say("The results may be too large for one file. In the worst case they " + excess(all * with_longest_numbers) +
            ".");
    }
}

void require_data_for_missing_rows(const Results& results, const Shard& shard) {
    const Plan& plan = *results.plan;
    if (std::ranges::none_of(plan.units, &PlannedFit::absent)) return;
    for (const WorkItem& item : work_of_shard(plan, shard)) {
        for (const int unit : plan.groups[item.group].units) {
            if (plan.units[unit].absent && !results.rows[plan.slot(unit, item.run)])
                throw FileError(plan.units[unit].spec.problem().task->absence() +
                                " Give its location with --set data=PATH.");
        }
    }
}

/// Drops the studies below and the overlays that need reference fits, unless some output uses them.
Study study_to_compute(Study study, const Arguments& arguments) {
    if (arguments.figures.empty() && arguments.save.empty() && !std::exchange(study.below, {}).empty())
        say("The studies below this one are left out, because only --figure and --save include them.");
    if (!arguments.figures.empty() || !arguments.save.empty() || !arguments.theory.empty()) return study;
    for (const Overlay* overlay : study.reference_overlays()) study.view.overlays.erase(overlay->key);
    return study;
}

}  // namespace

int run_command(const Arguments& arguments) {
    const StudyFile file = arguments.open();
    const Study study = study_to_compute(file.study, arguments);
    check_outputs(arguments, file.study);
    if (needs_no_fits(arguments, study)) {
        set_up_process(1);
        const Results no_rows(std::make_shared<const Plan>(make_plan(study, INFINITY)));
        return write_outputs(arguments, study, no_rows) ? 0 : 1;
    }
    note_outdated(file, arguments.study);
    std::optional<SavedRun> saved;
    if (!arguments.save.empty()) saved.emplace(arguments.save, study, arguments.input());

    static Runner runner(set_up_process(arguments.threads));  // Never destroyed: see exit_now().
    on_request_to_end([](int) { interrupted = true; });
    auto job = runner.start(study, {.saved = {saved ? saved->earlier_rows() : nullptr, file.results},
                                    .shard = arguments.shard,
                                    .watched = false,
                                    .more_work = arguments.arrays.empty() ? Extras{} : Extras{work::test_outputs}});
    Results results;
    TerminalProgress line;
    const auto save = [&] { saved->write(results, arguments.shard); };
    bool unsaved = false;
    auto next_save = Clock::now() + 500ms;
    while (!job->progress().finished && !interrupted) {
        job->wait(40ms);
        const bool planned = results.plan != nullptr;
        unsaved = job->collect(results) || unsaved;
        if (!planned && results.plan) {
            require_data_for_missing_rows(results, arguments.shard);
            if (saved) require_room_to_save(*results.plan, arguments.shard);
            if (!arguments.arrays.empty()) require_room_for_arrays(*results.plan, arguments.shard, memory_budget());
            for (const Results* part : results.of_each_study()) std::ranges::for_each(part->recomputed, say);
        }
        line.show(job->progress());
        if (!saved || !saved->takes_checkpoints() || !unsaved || Clock::now() < next_save || job->progress().finished)
            continue;
        // A full disk may have room again later, so only the last save's failure counts.
        const auto began = Clock::now();
        unsaved = !try_writing(save);
        next_save = Clock::now() + std::max<Clock::duration>(1s, 20 * (Clock::now() - began));
    }
    const Progress progress = job->progress();
    job.reset();
    line.clear();

    bool ok = !saved || !unsaved || try_writing(save);
    if (progress.finished) {
        on_request_to_end([](int) { std::_Exit(130); });
        ok &= write_outputs(arguments, study, results);
    } else {
        say(saved && ok ? "interrupted; run the same command again to resume" : "interrupted");
    }
    say(fmt::format("computed {} of {} fits", progress.computed, progress.total));
    return !progress.finished ? 130 : ok ? 0 : 1;
}

}  // namespace descent
