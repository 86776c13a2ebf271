#include "app/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "app/commands.hpp"
#include "app/saved_run.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/report/inherited_titles.hpp"
#include "core/report/warnings.hpp"
#include "core/tasks/data/data_settings.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/opening.hpp"
#include "ui/document/own_data.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/help/about.hpp"

namespace descent {
namespace {

constexpr const char* examples = R"(Examples:
  descent-lab                                     open the window
  descent-lab --lesson double-descent             start a lesson
  descent-lab handout textbook --out sheet.pdf    write a lesson as a PDF handout
  descent-lab run ntk-noise --figure noise.pdf    compute a preset and save its figure
  descent-lab run noise.pdf --csv -               recompute the study in that figure, and print CSV
  descent-lab run --set truth='sin(2*theta)' --set n=200 --set p=1e4
  descent-lab run single-index-paper --shard 0/8 --save part0.descent
  descent-lab analyze --set truth='u^3'
  descent-lab wine.csv                            show double descent on your own data
  descent-lab run --set data=wine.csv --set target=quality --set model=kernel --set ridge=best

A study is one experiment: its settings, its curves, the setting that is swept along the x axis, and its plots.
A preset is a built-in study. A run is one repeat of the experiment, on new random data.

Exit status: 0 success, 1 a file could not be read or written, 2 bad input, 130 interrupted.)";

constexpr const char* runs_help = "How many times to repeat the experiment at each point of the sweep";
constexpr const char* with_data_help =
    "Embed your data files in a .html page; anyone who gets the page then has the data";

int whole_number(const std::string& name, const std::string& text, int least, int most) {
    const double number = read_number(text).value_or(NAN);
    if (number >= least && number <= most && number == std::floor(number)) return static_cast<int>(number);
    throw InputError(
        fmt::format("{} must be a whole number from {} to {}, not {}", name, least, most, in_quotes(text)));
}

template <typename Target>
void add_whole(CLI::App& app, const std::string& name, Target& target, int least, int most, const std::string& help) {
    const auto read = [=, &target](const std::string& text) { target = whole_number(name, text, least, most); };
    app.add_option_function<std::string>(name, read, help)->type_name("N");
}

Shard read_shard(const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw InputError("--shard is written I/N, as in 0/4, not " + in_quotes(text));
    const int count = whole_number("N in --shard I/N", text.substr(slash + 1), 1, 100000);
    return {whole_number("I in --shard I/N", text.substr(0, slash), 0, count - 1), count};
}

/// Adds an option that may be given several times. Each value is taken whole: by default, CLI11 would split [1, 2] at
/// its comma.
void add_repeatable(CLI::App& app, const std::string& name, const std::string& type, std::vector<std::string>& target,
                    const std::string& help) {
    app.add_option(name, target, help)->type_name(type)->allow_extra_args(false);
}

void add_study(CLI::App& app, Arguments& out) {
    app.add_option(
           "study", out.study,
           "A study file, an exported figure, a preset's name, or - for standard input. The window also opens a "
           "lesson or a data file")
        ->type_name("STUDY");
    add_repeatable(app, "--set", "KEY=VALUE", out.sets,
                   "Change a setting in every curve (repeatable); `list --settings` shows the keys");
    app.add_option_function<std::string>(
           "--seed", [&out](const std::string& text) { out.seed = read_seed(text); },
           "The random seed; the same seed gives the same results")
        ->type_name("S");
}

StudyFile piped_study() {
    try {
        return read_study(read_standard_input());
    } catch (const InputError& error) {
        throw InputError(std::string("standard input: ") + error.what());
    }
}

void add_run(CLI::App& run, Arguments& out) {
    add_study(run, out);
    add_whole(run, "--runs", out.runs, 1, most_runs, runs_help);
    add_whole(run, "--threads", out.threads, 1, 1024, "Number of threads that fit models (default: one for each core)");
    add_repeatable(run, "--plot", "A[,B…]", out.plots,
                   "Plot these quantities, such as test_mse,train_mse, instead of the study's plots (repeatable)");
    run.add_option("--csv", out.csv, "Write a CSV with a row for each run; - is standard output")->type_name("FILE");
    run.add_option("--summary", out.summary, "Write a CSV with a row for each plotted point; - is standard output")
        ->type_name("FILE");
    run.add_option("--theory", out.theory, "Write a CSV of the theory curves on the plots; - is standard output")
        ->type_name("FILE");
    run.add_option("--arrays", out.arrays, "Write each run's test-set predictions as a NumPy .npz file")
        ->type_name("FILE");
    add_repeatable(run, "--below", "STUDY", out.below,
                   "Add another study's plots as a new row of the figure, reusing its saved results (repeatable)");
    add_repeatable(run, "--figure", "FILE", out.figures,
                   "Write the figure as .png, .svg, .pdf, .tex, .py, .gif, .mp4 or .html, or its caption as .txt");
    run.add_flag("--data-rows", out.data_rows, "Allow a .gif, .mp4 or .html to show individual rows of your data");
    run.add_flag("--with-data", out.with_data, with_data_help);
    run.add_option("--save", out.save, "Save the study and its results while computing; if FILE exists, resume from it")
        ->type_name("FILE");
    run.add_option_function<std::string>(
           "--shard", [&out](const std::string& text) { out.shard = read_shard(text); },
           "Split the fits into N parts and compute only part I (0 to N-1); `merge` joins the parts")
        ->type_name("I/N");
}

}  // namespace

std::optional<Arguments> read_arguments(int argc, char** argv) {
    Arguments out{.command = window_command, .program = argc > 0 ? argv[0] : ""};
    CLI::App app("Descent Lab: see why models generalise. Without a command it opens its window.", "descent-lab");
    app.set_version_flag("--version", aboutText, "Print the version, the papers and the licences");
    app.require_subcommand(0, 1);
    add_study(app, out);
    add_whole(app, "--runs", out.runs, 1, most_runs, runs_help);
    app.add_option("--lesson", out.lesson, "Start a built-in lesson or a lesson file")->type_name("NAME");
    app.add_option("--screenshot", out.screenshot, "Compute everything, save a screenshot of the window, and quit")
        ->type_name("PNG");
    const auto command = [&](const char* name, int (*which)(const Arguments&), const char* help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&out, which] { out.command = which; });
    };
    command("list", list_command, "List the built-in studies (presets) and lessons")
        .add_flag("--settings", out.list_settings, "List the settings instead, as a Markdown table");
    add_run(command("run", run_command, "Compute a study without a window; print a summary unless an output is given"),
            out);
    CLI::App& merge =
        command("merge", merge_command, "Join the files written by `run --shard I/N --save FILE` into one");
    merge.add_option("files", out.parts, "The files that the shards saved")->type_name("FILE")->required();
    merge.add_option("--save", out.save, "The study file to write, with all the results")
        ->type_name("FILE")
        ->required();
    CLI::App& inspect =
        command("inspect", inspect_command, "Write the data, weights and predictions of one run to a folder");
    add_study(inspect, out);
    add_whole(inspect, "--curve", out.curve, 0, most_curves - 1, "Which curve, counting from 0");
    add_whole(inspect, "--run", out.run, 0, INT32_MAX, "Which run, counting from 0");
    inspect.add_option("--out", out.out, "The folder to write")->type_name("DIR")->required();
    add_study(
        command("analyze", analyze_command, "Describe the ground truth or the data file as JSON, without fitting"),
        out);
    CLI::App& handout = command("handout", handout_command, "Write a lesson as a PDF or as an interactive web page");
    handout.add_option("lesson", out.lesson, "A lesson's name or file")->type_name("LESSON")->required();
    handout.add_option("--out", out.out, "The .pdf or .html to write")->type_name("FILE")->required();
    handout.add_flag("--no-answers", out.no_answers,
                     "Leave out the answers, and the curves that students should guess");
    handout.add_flag("--with-data", out.with_data, with_data_help);
    command("site", site_command, "Write the gallery, the presets and the lessons as a static website")
        .add_option("--out", out.out, "The folder to write")
        ->type_name("DIR")
        ->required();
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        // The examples are not CLI11's footer, because later versions of CLI11 would reflow them.
        write_output("-", app.help() + examples + "\n");
        return std::nullopt;
    } catch (const CLI::Success& answered) {
        app.exit(answered);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const std::string hint =
            app.get_subcommands().empty()
                ? did_you_mean(out.study, {"list", "run", "merge", "inspect", "analyze", "handout", "site"})
                : "";
        throw InputError(fmt::format("{}.{} See --help.", error.what(), hint));
    }
    if (out.command == window_command && out.study == "analyse") throw InputError("the command is spelt 'analyze'");
    if (carriesStudy(out.save))
        throw InputError("--save writes a study as JSON, not a figure: use --figure for " + in_quotes(out.save));
    if (!out.lesson.empty() && (!out.study.empty() || out.changes_study())) {
        throw InputError(
            "--lesson cannot be combined with STUDY, --set, --runs or --seed, because a lesson has its own studies");
    }
    return out;
}

std::string Arguments::input() const {
    const std::string& name = lesson.empty() ? study : lesson;
    std::error_code ignored;
    return name != "-" && std::filesystem::exists(name, ignored) ? name : std::string();
}

StudyFile Arguments::open() const {
    StudyFile file;
    file.study.view.math = true;
    if (study == "-") {
        file = piped_study();
    } else if (looksLikeData(study) && command == window_command) {
        file.study = studyOfData({study});
    } else if (!study.empty() || command == window_command) {
        file = openStudy(study.empty() ? firstPreset : study);
    }
    const Study before = file.study;
    std::set<std::string> keys;
    for (const std::string& assignment : sets) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) throw InputError("--set is written KEY=VALUE, not " + in_quotes(assignment));
        const std::string key = trimmed(assignment.substr(0, equals));
        if (key == "runs" || key == "seed")
            throw InputError(fmt::format("{0} cannot be changed with --set: use --{0}", key));
        file.study.force(key, assignment.substr(equals + 1));
        keys.insert(key);
    }
    if (std::ranges::any_of(keys,
                            [](const std::string& key) { return setting_named(key).kind == Setting::Kind::path; }))
        forget_data_records(file.study);
    if (keys.contains("data") && !keys.contains("inputs")) file.study.force("inputs", inputs_from_files);
    anchor_data(file.study);
    for (const std::string& key : keys) {
        if (!file.study.depends_on(key)) say(unread_everywhere(file.study, key));
    }
    file.study.runs = runs.value_or(file.study.runs);
    file.study.seed = seed.value_or(file.study.seed);
    if (data_rows) file.study.view.animation.data_rows = true;
    if (!plots.empty()) file.study.view.plots.clear();
    for (const std::string& plot : plots) file.study.view.plots.push_back({CLI::detail::split(plot, ',')});
    file.study.validate();
    if (const auto preset = presetWithSameText(before)) update_inherited_title(file.study, before, *preset);
    for (const std::string& name : below) {
        const StudyFile other = openStudy(name);
        note_outdated(other, name);
        file.study.add_below(other.study);
        file.results = joined_rows(file.results.get(), other.results.get());
    }
    file.study.validate();
    return file;
}

}  // namespace descent
