// run: computes a study without a window, saving as it goes if asked.
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <functional>
#include <iostream>

#include "app/commands.hpp"
#include "app/saved_run.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/system/machine.hpp"
#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/result_arrays.hpp"
#include "core/io/result_tables.hpp"
#include "core/plot/marks/overlay_values.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/report/warnings.hpp"
#include "core/run/process_setup.hpp"
#include "core/run/runner.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/web_engine.hpp"

namespace descent {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

/// Throws, before any work is done, if an output cannot be written or would replace an input or another output.
void check_outputs(const Arguments& arguments, const Study& study) {
    const std::array tables = {arguments.csv, arguments.summary, arguments.theory, arguments.arrays};
    if (std::ranges::count(tables, "-") > 1)
        throw InputError("only one of --csv, --summary, --theory and --arrays can go to standard output");
    struct Output {
        std::filesystem::path path;
        bool may_replace_input = false;  ///< The output carries the study, so replacing the input loses nothing.
    };
    std::vector<Output> outputs;
    for (const std::string& table : tables) {
        if (!is_standard_output(table)) outputs.push_back({table});
    }
    if (!names_standard_output(arguments.save)) outputs.push_back({arguments.save, true});
    const bool prints =
        std::ranges::any_of(tables, [](const std::string& table) { return is_standard_output(table); }) ||
        names_standard_output(arguments.save);
    for (const std::filesystem::path figure : arguments.figures) {
        outputs.push_back({figure, carriesStudy(figure)});
        if (const auto table = tableBeside(figure)) outputs.push_back({*table});
    }
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        const std::filesystem::path& path = output->path;
        if (path.empty()) continue;
        const auto is_this = [&](const std::string& other) { return same_file(path, other); };
        const bool replaces_input = std::ranges::any_of(arguments.below, is_this) ||
                                    (!output->may_replace_input && same_file(path, arguments.input())) ||
                                    is_data_of(study, path);
        const bool taken =
            (prints && is_redirected_standard_output(path)) ||
            std::any_of(outputs.begin(), output, [&](const Output& other) { return same_file(path, other.path); });
        if (replaces_input || (taken && !is_device_or_pipe(path))) refuse_overwriting(path);
        require_writable(path);
    }
    for (const std::string& path : arguments.figures) requireFigureFormat(path, study);
}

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

/// Calls `write`, and returns whether it succeeded. An error is printed and not thrown, so that an output which cannot
/// be written does not cost the user the others.
bool try_writing(const std::function<void()>& write) {
    try {
        write();
        return true;
    } catch (const std::exception& error) {
        say(std::string("descent-lab: ") + error.what());
        return false;
    }
}

class TerminalProgress {
public:
    void show(const Progress& progress) {
        if (progress.total > 0)
            show(fmt::format("{} of {} fits, about {:.0f} s left", progress.done, progress.total,
                             std::ceil(progress.seconds_left)));
    }
    void show(const std::string& path, double share) {
        show(fmt::format("{}: {:.0f}% of the frames", path, 100 * share));
    }
    void clear() const {
        if (terminal_) std::cerr << "\033[K";
    }

private:
    void show(const std::string& text) {
        if (Clock::now() < next_) return;
        next_ = Clock::now() + (terminal_ ? 200ms : 5000ms);
        std::cerr << text << (terminal_ ? "\033[K\r" : "\n");
    }

    bool terminal_ = standard_error_is_terminal();
    Clock::time_point next_ = Clock::now() + 500ms;
};

bool writes_results(const Arguments& arguments) {
    return !arguments.csv.empty() || !arguments.summary.empty() || !arguments.save.empty() ||
           !arguments.figures.empty() || !arguments.arrays.empty();
}

bool needs_no_fits(const Arguments& arguments, const Study& study) {
    const auto has_height = [](const std::string& key) { return overlay_named(key).as<Height>() != nullptr; };
    return !arguments.theory.empty() && !writes_results(arguments) &&
           std::ranges::all_of(study.view.overlays, has_height);
}

/// Returns whether every figure was written.
bool write_figures(const Arguments& arguments, const Study& study, const Results& results) {
    Figure figure = study_figure(study, results, study_theory(study, results.plan), fit_panels(study, results));
    if (!results.complete()) figure.notes.emplace_back("Only one shard was computed.");
    for (const auto* lines : {&figure.notes, &figure.author_notes}) {
        for (const std::string& line : *lines) say(as_typed(line));
    }
    start_qt(arguments, true);
    bool ok = true;
    for (const std::string& path : arguments.figures) {
        if (isAnimated(path) && !carriesStudy(path) && study.view.page.transparent())
            say("An animation cannot be transparent, so it gets a light background.");
        if (isWebPage(path) && !missingEngineNote().isEmpty()) say(missingEngineNote().toStdString());
        TerminalProgress line;
        const auto progress = [&](double share) { line.show(path, share); };
        const PageData data = arguments.with_data ? PageData::included : PageData::left_out;
        ok &= try_writing([&] { writeFigure({figure, study, results, data}, path, progress); });
        line.clear();
    }
    return ok;
}

void write_theory(const std::string& target, const Study& study, const Results& results) {
    const Theory theory = study_theory(study, results.plan, {}, {}, Heights::all);
    write_output(target, theory_csv(study, results, theory));
    std::ranges::for_each(theory.notes, say);
    const std::vector<OverlayCurve> written = overlay_values(study, results, theory);
    for (const OverlayCurve& curve : written) {
        if (curve.estimated)
            say(curve.overlay->name + " is an estimate for " + in_quotes(study.labels()[curve.curve]) + ".");
    }
    for (const std::string& key : study.view.overlays) {
        const Overlay& overlay = overlay_named(key);
        const auto has_values = [&](const OverlayCurve& curve) {
            return curve.overlay == &overlay && !curve.values.empty();
        };
        if ((overlay.as<Rate>() != nullptr || overlay.as<Crossing>()) && std::ranges::none_of(written, has_values))
            say(overlay.why_not(study.resolved(0)));
    }
}

/// Returns whether every output was written.
bool write_outputs(const Arguments& arguments, const Study& study, const Results& results) {
    bool ok = true;
    const auto attempt = [&ok](const std::function<void()>& write) { ok = try_writing(write) && ok; };
    if (!arguments.csv.empty()) attempt([&] { write_output(arguments.csv, runs_csv(study, results)); });
    if (!arguments.summary.empty()) attempt([&] { write_output(arguments.summary, summary_csv(study, results)); });
    if (!arguments.arrays.empty()) attempt([&] { write_output(arguments.arrays, runs_npz(results)); });
    if (!arguments.theory.empty()) attempt([&] { write_theory(arguments.theory, study, results); });
    if (!arguments.figures.empty()) {
        attempt([&] { ok &= write_figures(arguments, study, results); });
    } else if (!writes_results(arguments) && arguments.theory.empty()) {
        attempt([&] { write_output("-", summary_table(study, results)); });
        for (const Quantity* quantity : study.view.shown()) {
            if (quantity->has_own_axis())
                say(quantity->name + " has its own x axis, so this table cannot show it: add --figure to plot it.");
        }
    }
    if (arguments.figures.empty() && results.complete() && (study.view.slope || study.sweeps.size() > 1)) {
        for (const std::string& line : study_figure(study, results, {}).fitted) say(as_typed(line));
    }
    for (const Warning& warning : warnings(study, results)) say(warning.text);
    return ok;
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
