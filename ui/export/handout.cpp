#include "ui/export/handout.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/report/theory_curves.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "core/views/inspector/run_view.hpp"
#include "ui/export/handout_pages.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

Results computed(const Study& study, Runner& runner, const ReportProgress& progress) {
    const auto job = runner.start(study, {.watched = false});
    Results results;
    while (!job->progress().finished) {
        job->wait(std::chrono::milliseconds(20));
        job->collect(results);
        progress(static_cast<double>(job->progress().done) / static_cast<double>(job->progress().total + 1));
    }
    for (const PlannedFit& unit : results.plan->units) {
        if (unit.absent) throw FileError(unit.spec.problem().task->absence());
    }
    return results;
}

AnimationClip stillOf(Figure figure) {
    return {{{std::move(figure), ""}}};
}

/// Returns the figures of a step: the plot, the inspector's view or both, as the step shows them in the window.
/// With `animated` they may move, as they can on a web page.
std::vector<AnimationClip> clipsOf(const LessonStep& step, Study study, const Results& results, const Figure& plot,
                                   bool animated, const std::stop_token& stop) {
    const auto cells = results.plan->cells_of(step.curve);
    const Cell* cell = cell_at_cursor(study, {cells.begin(), cells.end()});
    if (cell == nullptr || !results.plan->units[cell->unit].why_not_applicable.empty()) return {stillOf(plot)};
    const int run = typical_run(results).value_or(0);
    // Single rows of a data file appear in the handout only if the step itself shows the fit.
    const bool showsFit =
        !step.inspector.empty() && step.large != "plot" && inspector_view_named(step.inspector).draws_fit;
    study.view.animation = {"", step.curve, run, showsFit};
    // An animated plot already has the inspector's first view, the fit, beside it, so that view is not added again
    // below.
    const bool slides = animated && !study.sweeps.empty();
    std::vector<AnimationClip> clips = {slides ? make_animation(study, results, plot, stop) : stillOf(plot)};
    if (step.inspector.empty() || step.large == "plot") return clips;
    const InspectorView& view = inspector_view_named(step.inspector);
    if (view.page != InspectorView::Page::figure || (slides && &view == inspector_views().data())) return clips;

    const RunView seen = view_run(request_for(study, results.plan, *cell, run), view, stop);
    if (seen.figure.panels.empty()) return clips;
    if (step.large == "inspector") clips.clear();
    if (animated && !seen.frames.empty()) {
        study.view.animation.replay = view.key;
        clips.push_back(make_animation(study, results, plot, stop));
        return clips;
    }
    Figure figure = seen.at_frame(seen.frames.size() - 1, step.large == "inspector" && !seen.has_square_frames());
    figure.notes.push_back(fmt::format("{}{}{}.", typeset_study(study).study.labels()[step.curve],
                                       study.sweeps.empty() ? "" : ", " + point_words(study, *cell, 0),
                                       view.shows_many_runs ? "" : ", a typical run"));
    figure.of_one_run = true;
    figure.legend_place = figure.row_of_squares() ? "below" : "right";
    clips.push_back(stillOf(figure));
    return clips;
}

HandoutStep handoutStep(const Lesson& lesson, const LessonStep& step, Answers answers, bool animated, Runner& runner,
                        const ReportProgress& progress) {
    const bool toGuess = step.guess && answers == Answers::withheld;
    Study study = shown_study(lesson, step);
    study.view.page = {};
    if (toGuess || step.study.title.empty()) study.title.clear();
    // A description says what the figure shows, which is the answer.
    if (answers == Answers::withheld) study.description.clear();
    if (toGuess) {
        study.view.lines.clear();
        study.view.marks.clear();
        study.view.pins.clear();
    }
    const Results results = computed(study, runner, [&](double share) { progress(share / 2); });
    HandoutStep out = runInBackground<HandoutStep>(
        [step, study, results, animated, toGuess](const std::stop_token& stop, const ReportProgress& /*report*/) {
            const Figure plot = study_figure(study, results, study_theory(study, results.plan, stop),
                                             fit_panels(study, results, {}, stop));
            if (toGuess) return HandoutStep{.study = study, .clips = {stillOf(concealed(plot))}};
            return HandoutStep{.study = study,
                               .caption = caption(study, results, plot),
                               .clips = clipsOf(step, study, results, plot, animated, stop)};
        },
        [&](double /*share*/) { progress(0.75); });

    const QString equation = equationHtml(lesson, step);
    out.heading = QString("<h2>%1. %2</h2>")
                      .arg(QString::number(&step - lesson.steps.data() + 1),
                           toGuess ? QObject::tr("Guess first") : lineHtml(lesson, step.title));
    out.words = passageHtml(lesson, step.text) + (equation.isEmpty() ? "" : "<p align='center'>" + equation + "</p>") +
                passageHtml(lesson, step.predict, QObject::tr("Predict.")) +
                (toGuess ? "" : passageHtml(lesson, step.attempt, QObject::tr("Try, in Descent Lab.")));
    if (answers == Answers::given) out.answer = passageHtml(lesson, step.answer);
    out.open = answers == Answers::withheld && !step.answer.empty();
    return out;
}

}  // namespace

void writeHandout(const Lesson& lesson, Answers answers, const std::filesystem::path& path, Runner& runner,
                  const ReportProgress& progress) {
    const std::string format = lower_case(path.extension().string());
    if (format != ".pdf" && format != ".html")
        throw InputError("a handout's name must end in .pdf or .html, and " + in_quotes(path.string()) + " does not");
    for (const LessonStep& step : lesson.steps) {
        if (is_data_of(step.study, path)) refuse_overwriting(path);
    }
    require_writable(path);
    const bool animated = format == ".html";
    Handout handout{.plainTitle = qt(plain_title(lesson)),
                    .opening = "<h1>" + lineHtml(lesson, lesson.title) + "</h1>" + passageHtml(lesson, lesson.summary)};
    if (answers == Answers::given)
        handout.closing = "<h2>" + QObject::tr("What was learned") + "</h2>" + learnedHtml(lesson);
    const double computing = animated ? 0.6 : 0.95;
    for (const LessonStep& step : lesson.steps) {
        const auto done = static_cast<double>(handout.steps.size());
        try {
            handout.steps.push_back(handoutStep(lesson, step, answers, animated, runner, [&](double share) {
                progress(computing * (done + share) / static_cast<double>(lesson.steps.size()));
            }));
        } catch (const InputError& error) {
            throw InputError(fmt::format("step {}: {}", done + 1, error.what()));
        }
    }
    write_file(path, animated ? handoutHtml(handout, [&](double share) { progress(std::lerp(computing, 1, share)); })
                              : handoutPdf(handout));
}

}  // namespace descent
