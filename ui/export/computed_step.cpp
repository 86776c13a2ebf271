#include "ui/export/computed_step.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/lessons/lesson_html.hpp"

namespace descent {
namespace {

void removeAnswers(Study& study, bool toGuess) {
    // A description says what the figure shows, which is the answer.
    study.description.clear();
    if (toGuess) {
        study.title.clear();
        study.view.lines.clear();
        study.view.marks.clear();
        study.view.pins.clear();
    }
    for (Study& other : study.below) removeAnswers(other, toGuess);
}

Results resultsOf(const Study& study, Runner& runner, const ReportProgress& progress) {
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

}  // namespace

ComputedStep computeStep(const Lesson& lesson, const LessonStep& step, Answers answers, Runner& runner,
                         const ReportProgress& progress) {
    Study study = shown_study(lesson, step);
    study.view.page = {};
    if (step.study.title.empty()) study.title.clear();
    if (answers == Answers::withheld) removeAnswers(study, step.guess);
    const Results results = resultsOf(study, runner, [&](double share) { progress(share / 2); });
    return runInBackground<ComputedStep>(
        [study, results](const std::stop_token& stop, const ReportProgress& /*report*/) {
            return ComputedStep{study, results,
                                study_figure(study, results, study_theory(study, results.plan, stop),
                                             fit_panels(study, results, {}, stop))};
        },
        [&](double /*share*/) { progress(0.6); });
}

void forEachStep(const Lesson& lesson, const ReportProgress& progress,
                 const std::function<void(const LessonStep&, const ReportProgress&)>& work) {
    const auto count = static_cast<double>(lesson.steps.size());
    for (std::size_t k = 0; k < lesson.steps.size(); ++k) {
        try {
            work(lesson.steps[k], [&](double share) { progress((static_cast<double>(k) + share) / count); });
        } catch (const InputError& error) {
            throw InputError(fmt::format("step {}: {}", k + 1, error.what()));
        }
    }
}

QString stepHeading(const Lesson& lesson, const LessonStep& step, const QString& title) {
    return QString("<h2>%1. %2</h2>").arg(QString::number(&step - lesson.steps.data() + 1), title);
}

QString stepWords(const Lesson& lesson, const LessonStep& step) {
    const QString equation = equationHtml(lesson, step);
    return passageHtml(lesson, step.text) + (equation.isEmpty() ? "" : "<p align='center'>" + equation + "</p>") +
           passageHtml(lesson, step.predict, QObject::tr("Predict."));
}

QString closingHtml(const Lesson& lesson, Answers answers) {
    return answers == Answers::given ? "<h2>" + QObject::tr("What was learned") + "</h2>" + learnedHtml(lesson) : "";
}

}  // namespace descent
