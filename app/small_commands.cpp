// list, handout, merge, inspect and analyze.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <span>
#include <system_error>

#include "app/commands.hpp"
#include "app/saved_run.hpp"
#include "core/errors.hpp"
#include "core/inspect/run_files.hpp"
#include "core/study/data_records.hpp"
#include "core/system/cores.hpp"
#include "core/system/files.hpp"
#include "core/system/machine.hpp"
#include "core/text/spelling.hpp"
#include "core/theory/analysis.hpp"
#include "core/theory/data_analysis.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/handout.hpp"

namespace descent {
namespace {

std::string settings_table() {
    std::string text = "| Key | Meaning | Default | Accepts |\n|---|---|---|---|\n";
    for (const Setting& setting : settings()) {
        const std::string fallback = value_text(setting.fallback);
        std::string other;
        for (const auto& [model, value] : setting.model_defaults)
            other += fmt::format("; {} `{}`", model, value_text(value));
        text += fmt::format("| `{}` | {} | {}{} | {} |\n", setting.key, setting.help,
                            fallback.empty() ? "none" : "`" + fallback + "`", other, setting.rule());
    }
    return text;
}

std::string missing_shards(const std::set<int>& seen, const std::set<int>& counts, const Results& results) {
    if (counts.size() != 1) return "The parts come from different splits.";
    const int count = *counts.begin();
    const Plan& plan = *results.plan;
    std::vector<std::string> names;
    for (int index = 0; index < count; ++index) {
        if (names.size() == 50) {
            names.emplace_back("…");
            break;
        }
        const auto unfinished = [&](const Task& task) {
            return std::ranges::any_of(plan.groups[task.group].units, [&](int unit) {
                return !plan.only_twin(unit) && !results.rows[plan.slot(unit, task.run)];
            });
        };
        if (!std::ranges::any_of(tasks_of_shard(plan, {index, count}), unfinished)) continue;
        names.push_back(fmt::format("{}/{}{}", index, count, seen.contains(index) ? " (unfinished)" : ""));
    }
    return fmt::format("Missing shards: {}.", joined(names, ", "));
}

}  // namespace

void say(const std::string& line) {
    static std::set<std::string> said;
    if (said.insert(line).second) std::cerr << line + "\n";
}

void write_output(const std::string& target, std::string_view text) {
    if (!is_standard_output(target)) return write_file(target, text);
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw FileError("cannot write to standard output: " + std::generic_category().message(errno));
    }
}

int list_command(const Arguments& arguments) {
    std::string text;
    for (const auto& shelf : presetNames()) {
        for (const std::string& name : shelf.second)
            text += fmt::format("{:<24} preset  {}\n", name, builtInPreset(name).title);
    }
    for (const std::string& name : lessonNames())
        text += fmt::format("{:<24} lesson  {}\n", name, builtInLesson(name).title);
    write_output("-", arguments.list_settings ? settings_table() : text);
    return 0;
}

int handout_command(const Arguments& arguments) {
    const Lesson lesson = openLesson(arguments.lesson);
    if (same_file(arguments.out, arguments.input())) refuse_overwriting(arguments.out);
    start_qt(true);
    static Runner runner;  // Never destroyed: see leave().
    writeHandout(lesson, arguments.no_answers ? Answers::withheld : Answers::given, arguments.out, runner,
                 [](double) {});
    return 0;
}

int merge_command(const Arguments& arguments) {
    std::optional<Study> study;
    Results results;
    std::set<int> seen;
    std::set<int> counts;
    std::list<std::shared_ptr<const RowStore>> stores;
    for (const std::string& path : arguments.parts) {
        const StudyFile part = loadStudy(path);
        if (!study) {
            study = part.study;
            results = Results(std::make_shared<const Plan>(make_plan(*study, INFINITY)));
        }
        if (recorded_hashes(part.study) != recorded_hashes(*study) && part.study.curves.size() == study->curves.size())
            throw InputError(fmt::format("{} and {} were computed on different data", arguments.parts.front(), path));
        if (!part.study.shares_results_with(*study))
            throw InputError(fmt::format("{} and {} are parts of different studies", arguments.parts.front(), path));
        if (!part.results)
            throw InputError(
                path + (part.outdated ? " was computed by another version of the numerics" : " holds no results"));
        seen.insert(part.shard.index);
        counts.insert(part.shard.count);
        stores.push_front(part.results);
    }
    const Study recorded = with_data_recorded(*study, arguments.save);
    if (recorded_hashes(recorded) != recorded_hashes(*study))
        throw InputError("the data has changed since " + arguments.parts.front() + " was computed");
    // Of two rows for one fit the later part's counts, so that a rerun replaces a failure.
    for (const auto& store : stores) results.fill_from(*store, Results::Lacking::kept);
    const Plan& plan = *results.plan;
    // The first release saved no twins, and its shards must still join.
    const auto of_cells = std::span(results.rows).first(plan.slot(plan.units_of_cells, 0));
    if (const auto lacking = std::ranges::count(of_cells, false, &std::optional<Row>::has_value); lacking > 0) {
        throw InputError(fmt::format("the parts lack {} of {} fits. {}", lacking, of_cells.size(),
                                     missing_shards(seen, counts, results)));
    }
    SavedRun saved(arguments.save, *study);
    if (saved.earlier_rows()) results.fill_from(*saved.earlier_rows(), Results::Lacking::kept);
    saved.write(study_text(recorded, results));

    std::size_t left = 0;
    for (std::size_t slot = 0; slot < results.rows.size(); ++slot) {
        const auto& row = results.rows[slot];
        if (!row || row->failed_by_machine() || plan.was_wrong(static_cast<int>(slot / plan.runs), *row)) ++left;
    }
    if (left > 0)
        say(fmt::format("{} fits are still to do, or to do again: `descent-lab run {} --save {}` adds them", left,
                        arguments.save, arguments.save));
    say(fmt::format("merged {} fits from {} files", plan.fits() - left, arguments.parts.size()));
    return 0;
}

int inspect_command(const Arguments& arguments) {
    const int cores = threads_that_fit(usable_cores());
    reserve_blas_buffers(cores);
    allow_cores(cores);
    const CoreInUse core;
    const Study study = arguments.open().study;
    write_inspection(study, arguments.curve, arguments.run, arguments.out, arguments.input());
    std::ranges::for_each(study.resolved(arguments.curve).stated_problem().source->notes(), say);
    return 0;
}

int analyze_command(const Arguments& arguments) {
    use_one_blas_thread();
    const Study study = arguments.open().study;
    if (const Resolved values = study.resolved(0); values.on_data()) {
        const Problem problem = values.stated_problem();
        write_output("-", data_analysis_json(problem));
        std::ranges::for_each(problem.source->notes(), say);
        return 0;
    }
    Overrides point;
    for (const Sweep& sweep : study.sweeps) {
        if (const std::vector<double> grid = sweep.grid(); grid.size() == 1) {
            point[sweep.over] = grid.front();
        } else if (sweep.over == "d" || sweep.over == "drop_below") {
            say(fmt::format("the study sweeps over {0}; this is for {0} = {1}, which --set changes", sweep.over,
                            value_text(study.resolved(0)[sweep.over])));
        } else if (const Resolved here = study.resolved(0); !here.learner().obstacle(here.stated_problem()).empty()) {
            point[sweep.over] = grid.front();
            say(fmt::format("the study sweeps over {0}; this is for {0} = {1}", sweep.over, grid.front()));
        }
    }
    if (study.resolved(0).learner().own_truth)
        say("the first curve learns a pseudo truth; this is for the formula, which it ignores");
    write_output("-", analysis_json(analyse(study.resolved(0, point), study.seed, true)));
    return 0;
}

}  // namespace descent
