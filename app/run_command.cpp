// run: computes a study without a window, saving as it goes if asked.
#include <fmt/format.h>

#include <atomic>
#include <csignal>

#include "app/commands.hpp"
#include "core/errors.hpp"
#include "core/figure/study_figure.hpp"
#include "core/figure/tables.hpp"
#include "core/study/runner.hpp"
#include "core/study/theory_curves.hpp"
#include "core/system/files.hpp"
#include "ui/export/figure_files.hpp"

namespace descent {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

void check_outputs(const Arguments& arguments) {
    for (const std::string& path : arguments.figures) requireFigureFormat(path);
    if (arguments.csv == "-" && arguments.summary == "-")
        throw InputError("--csv and --summary cannot both go to standard output");
    struct Output {
        std::filesystem::path path;
        bool may_replace_input = false;  ///< It carries the study, so nothing would be lost.
    };
    std::vector<Output> outputs;
    for (const std::string& table : {arguments.csv, arguments.summary}) {
        if (!is_standard_output(table)) outputs.push_back({table});
    }
    outputs.push_back({arguments.save, true});
    for (const std::filesystem::path figure : arguments.figures) {
        outputs.push_back({figure, isPainted(figure)});
        if (figure.extension() == ".py")
            outputs.push_back({figure.parent_path() / (figure.stem().string() + "-data.csv")});
    }
    std::set<std::filesystem::path> taken;
    for (const auto& [path, may_replace_input] : outputs) {
        if (path.empty()) continue;
        std::error_code ignored;
        const bool replaces_input = !may_replace_input && std::filesystem::equivalent(path, arguments.study, ignored);
        const bool repeated =
            !taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored)).second;
        if (replaces_input || (repeated && !names_device(path))) {
            throw InputError(path.string() + " is named for two purposes, and one would overwrite the other");
        }
        require_writable(path);
    }
}

/// Rows that are there already: the study file's own, and those of an earlier call with this --save.
std::shared_ptr<const RowStore> known_rows(const StudyFile& file, const Arguments& arguments) {
    const auto note_outdated = [](const StudyFile& which, const std::string& name) {
        if (which.outdated)
            fmt::print(stderr, "the results in {} come from another version of the numerics, and are computed again\n",
                       name);
    };
    note_outdated(file, arguments.study);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(arguments.save, ignored) ||
        std::filesystem::file_size(arguments.save, ignored) == 0)
        return file.results;
    const StudyFile earlier = load_study(arguments.save);
    if (!earlier.study.same_work(file.study))
        throw InputError(arguments.save + " holds another study; choose another name, or remove it");
    note_outdated(earlier, arguments.save);
    auto both = std::make_shared<RowStore>();
    for (const auto& store : {file.results, earlier.results}) {
        if (!store) continue;
        for (const auto& [key, runs] : store->entries()) {
            for (const auto& [run, row] : runs) both->insert(key, run, row);
        }
    }
    return both;
}

class ProgressLine {
public:
    void show(const Progress& progress) {
        if (Clock::now() < next_ || progress.total == 0) return;
        next_ = Clock::now() + (terminal_ ? 200ms : 5000ms);
        fmt::print(stderr, "{} of {} fits, about {:.0f} s left{}", progress.done, progress.total,
                   std::ceil(progress.seconds_left), terminal_ ? "\033[K\r" : "\n");
    }
    void clear() const {
        if (terminal_) fmt::print(stderr, "\033[K");
    }

private:
    bool terminal_ = standard_error_is_terminal();
    Clock::time_point next_ = Clock::now() + 500ms;
};

void write_outputs(const Arguments& arguments, const Study& study, const Results& results) {
    if (!arguments.csv.empty()) write_output(arguments.csv, runs_csv(study, results));
    if (!arguments.summary.empty()) write_output(arguments.summary, summary_csv(study, results));
    if (!arguments.figures.empty()) {
        if (std::ranges::any_of(arguments.figures, [](const std::string& path) { return isPainted(path); }))
            start_qt(true);
        Figure figure = study_figure(study, results, study_theory(study, results.plan));
        if (std::ranges::any_of(results.rows, [](const auto& row) { return !row; }))
            figure.notes.emplace_back("Only one shard was computed.");
        for (const std::string& aside : figure.asides) fmt::print(stderr, "{}\n", aside);
        for (const std::string& path : arguments.figures) writeFigure({figure, study, results}, path);
    } else if (arguments.csv.empty() && arguments.summary.empty() && arguments.save.empty()) {
        write_output("-", summary_table(study, results));
    }
    const std::vector<std::string> labels = study.labels();
    const std::vector<std::string> troubles = curve_troubles(study, results);
    for (std::size_t curve = 0; curve < labels.size(); ++curve) {
        if (!troubles[curve].empty()) fmt::print(stderr, "{}: {}\n", labels[curve], troubles[curve]);
    }
}

}  // namespace

int run_command(const Arguments& arguments) {
    const StudyFile file = arguments.open();
    const Study& study = file.study;
    check_outputs(arguments);
    const JobOptions options = {.saved = known_rows(file, arguments), .shard = arguments.shard};
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });

    static Runner runner(arguments.threads);  // Never destroyed: see leave().
    auto job = runner.start(study, options);
    Results results;
    ProgressLine line;
    bool unsaved = false;
    auto next_save = Clock::now() + 500ms;
    while (!job->progress().finished && !interrupted) {
        job->wait(40ms);
        unsaved = job->collect(results) || unsaved;
        line.show(job->progress());
        if (arguments.save.empty() || !unsaved ||
            (Clock::now() < next_save && !job->progress().finished && !interrupted))
            continue;
        const auto began = Clock::now();
        write_file(arguments.save, study_text(study, results, arguments.shard));
        unsaved = false;
        next_save = Clock::now() + std::max<Clock::duration>(1s, 20 * (Clock::now() - began));
    }
    const Progress progress = job->progress();
    job.reset();
    line.clear();
    if (progress.finished) {
        std::signal(SIGINT, [](int) { std::_Exit(130); });
        std::signal(SIGTERM, SIG_DFL);
        write_outputs(arguments, study, results);
    } else {
        if (unsaved && !arguments.save.empty()) write_file(arguments.save, study_text(study, results, arguments.shard));
        fmt::print(stderr, "interrupted{}\n", arguments.save.empty() ? "" : "; the same command resumes");
    }
    fmt::print(stderr, "computed {} of {} fits\n", progress.computed, progress.total);
    return progress.finished ? 0 : 130;
}

}  // namespace descent
