#include "ui/export/handout.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "core/views/inspector/run_view.hpp"
#include "ui/export/computed_step.hpp"
#include "ui/export/handout_pages.hpp"
#include "ui/export/lesson_page.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

/// Returns the figures of a step: the plot, the inspector's view or both, as the step shows them in the window.
std::vector<Figure> figuresOf(const LessonStep& step, const ComputedStep& computed, const std::stop_token& stop) {
    const auto& [study, results, plot] = computed;
    const Cell* cell = cell_at_cursor(study, results.plan->cells_of(step.curve));
    if (cell == nullptr || !results.plan->units[cell->unit].why_not_applicable.empty()) return {plot};
    if (step.inspector.empty() || step.large == "plot") return {plot};
    const InspectorView& view = inspector_view_named(step.inspector);
    if (view.page != InspectorView::Page::figure) return {plot};

    const RunView seen =
        view_run(request_for(study, results.plan, *cell, typical_run(results).value_or(0)), view, stop);
    if (seen.figure.panels.empty()) return {plot};
    Figure figure = seen.at_frame(seen.frames.size() - 1, step.large == "inspector" && !seen.has_square_frames());
    figure.notes.push_back(fmt::format("{}{}{}.", typeset_study(study).study.labels()[step.curve],
                                       study.sweeps.empty() ? "" : ", " + point_words(study, *cell, 0),
                                       view.shows_many_runs ? "" : ", a typical run"));
    figure.of_one_run = true;
    figure.legend_place = figure.row_of_squares() ? "below" : "right";
    return step.large == "inspector" ? std::vector{figure} : std::vector{plot, figure};
}

HandoutStep printedStep(const Lesson& lesson, const LessonStep& step, Answers answers, Runner& runner,
                        const ReportProgress& progress) {
    const bool toGuess = step.guess && answers == Answers::withheld;
    const ComputedStep computed = computeStep(lesson, step, answers, runner, progress);
    const auto figures = [step, computed, toGuess](const std::stop_token& stop, const ReportProgress& /*report*/) {
        return toGuess ? std::vector{concealed(computed.plot)} : figuresOf(step, computed, stop);
    };
    return {.heading = stepHeading(lesson, step, toGuess ? QObject::tr("Guess first") : lineHtml(lesson, step.title)),
            .words = stepWords(lesson, step) +
                     (toGuess ? "" : passageHtml(lesson, step.attempt, QObject::tr("Try, in Descent Lab."))),
            .answer = answers == Answers::given ? passageHtml(lesson, step.answer) : "",
            .open = answers == Answers::withheld && !step.answer.empty(),
            .figures = runInBackground<std::vector<Figure>>(figures, [&](double /*share*/) { progress(0.9); })};
}

std::string lessonPdf(const Lesson& lesson, Answers answers, Runner& runner, const ReportProgress& progress) {
    Handout handout{.plainTitle = qt(plain_title(lesson)),
                    .opening = "<h1>" + lineHtml(lesson, lesson.title) + "</h1>" + passageHtml(lesson, lesson.summary),
                    .closing = closingHtml(lesson, answers)};
    forEachStep(lesson, progress, [&](const LessonStep& step, const ReportProgress& ofStep) {
        handout.steps.push_back(printedStep(lesson, step, answers, runner, ofStep));
    });
    return handoutPdf(handout);
}

}  // namespace

void writeHandout(const Lesson& lesson, const HandoutOptions& options, const std::filesystem::path& path,
                  Runner& runner, const ReportProgress& progress) {
    const std::string format = lower_case(path.extension().string());
    if (format != ".pdf" && format != ".html")
        throw InputError("a handout's name must end in .pdf or .html, and " + in_quotes(path.string()) + " does not");
    for (const LessonStep& step : lesson.steps) {
        if (is_data_of(step.study, path)) refuse_overwriting(path);
    }
    require_writable(path);
    write_file(path, format == ".html" ? lessonPage(lesson, options, path, runner, progress)
                                       : lessonPdf(lesson, options.answers, runner, progress));
}

}  // namespace descent
