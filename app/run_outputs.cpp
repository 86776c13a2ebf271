#include "app/run_outputs.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "app/commands.hpp"
#include "app/terminal_progress.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/io/result_arrays.hpp"
#include "core/io/result_tables.hpp"
#include "core/plot/marks/overlay_values.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/report/warnings.hpp"
#include "core/theory/overlays/overlay.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/web_engine.hpp"

namespace descent {
namespace {

bool writes_results(const Arguments& arguments) {
    return !arguments.csv.empty() || !arguments.summary.empty() || !arguments.save.empty() ||
           !arguments.figures.empty() || !arguments.arrays.empty();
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

}  // namespace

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

bool needs_no_fits(const Arguments& arguments, const Study& study) {
    const auto has_height = [](const std::string& key) { return overlay_named(key).as<Height>() != nullptr; };
    return !arguments.theory.empty() && !writes_results(arguments) &&
           std::ranges::all_of(study.view.overlays, has_height);
}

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

}  // namespace descent
