#include "ui/export/lesson_page.hpp"

#include <QPointF>

#include "core/io/data_records.hpp"
#include "core/io/study_file.hpp"
#include "core/lessons/diagram.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "ui/export/computed_step.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

QString diagramSvg(const Diagram& diagram) {
    const auto node = [&](std::size_t layer, int k) {
        const auto [across, down] = diagram.place_of(layer, k);
        return QPointF(18 + 284 * across, 100 * down);
    };
    const auto text = [](const QPointF& at, const std::string& words) {
        return QString("<text x='%1' y='%2'>%3</text>").arg(at.x()).arg(at.y()).arg(qt(words).toHtmlEscaped());
    };
    QString links;
    QString nodes;
    for (std::size_t layer = 0; layer < diagram.layers.size(); ++layer) {
        const auto& [count, name, weights, trained] = diagram.layers[layer];
        const int countAfter = layer + 1 < diagram.layers.size() ? diagram.layers[layer + 1].nodes : 0;
        for (int k = 0; k < count; ++k) {
            const QPointF at = node(layer, k);
            for (int to = 0; to < countAfter; ++to)
                links += QString("<path class='%1' d='M%2 %3 %4 %5'/>")
                             .arg(trained ? "trained" : "frozen")
                             .arg(at.x())
                             .arg(at.y())
                             .arg(node(layer + 1, to).x())
                             .arg(node(layer + 1, to).y());
            nodes += QString("<circle cx='%1' cy='%2' r='8.5'/>").arg(at.x()).arg(at.y());
            nodes += name.empty() ? QString("<path d='M%1 %2h5l5-6'/>").arg(at.x() - 5).arg(at.y() + 2.5)
                                  : text(at + QPointF(0, 4), name);
        }
        if (countAfter > 0) links += text({(node(layer, 0).x() + node(layer + 1, 0).x()) / 2, 114}, weights);
    }
    return "<svg class='diagram' viewBox='0 0 320 120' role='img' aria-label='" + qt(diagram.help) + "'>" + links +
           nodes + "</svg>";
}

void addTexts(WebStep& out, const Lesson& lesson, const LessonStep& step, Answers answers) {
    // A guess's title waits for the curve, and the student's copy does not have it at all.
    const QString guessFirst = QObject::tr("Guess first");
    QString title = step.guess && answers == Answers::withheld ? guessFirst : lineHtml(lesson, step.title);
    if (step.guess)
        title = "<span class='while-concealed'>" + guessFirst + "</span><span class='once-shown'>" + title + "</span>";
    out.heading = stepHeading(lesson, step, title);
    out.words = stepWords(lesson, step);
    if (!step.diagram.empty()) out.words += diagramSvg(diagram_named(step.diagram));
    if (&step == lesson.steps.data())
        out.heading.prepend("<div class='note'>" + passageHtml(lesson, lesson.summary) + "</div>");
    out.after = passageHtml(lesson, step.attempt, QObject::tr("Try."));
    if (answers == Answers::given && !step.answer.empty())
        out.after += "<details class='answer'><summary>" + QObject::tr("Answer") + "</summary>" +
                     passageHtml(lesson, step.answer) + "</details>";
    out.after = "<div class='task once-shown'>" + out.after + "</div>";
}

WebStep webStep(const Lesson& lesson, const LessonStep& step, const HandoutOptions& options,
                const std::filesystem::path& path, Runner& runner, const ReportProgress& progress) {
    const bool toGuess = step.guess && options.answers == Answers::withheld;
    const ComputedStep computed = computeStep(lesson, step, options.answers, runner, progress);
    const Study published = for_publication(computed.study, path, computed.results.plan.get());
    std::vector<std::string> controls = step.controls;
    // The pad for the truth stands among the controls, and cannot be enlarged.
    if (step.large == "truth") controls.emplace_back("truth");
    WebStep out{.caption = toGuess ? "" : caption(computed.study, computed.results, computed.plot),
                .page = {.start = {.study = published,
                                   .curve = step.curve,
                                   .inspector = step.large == "plot" ? "" : step.inspector,
                                   .concealed = step.guess},
                         .controls = controls,
                         .shows_plot = step.large != "inspector" || step.guess,
                         .saved = toGuess ? "" : study_text(published, computed.results)},
                .files = published_files(computed.study, published)};
    // A published study has an absolute path only for the data sets of packages, whose rows are no secret.
    const bool showsRows = options.data == PageData::included || published.view.animation.data_rows ||
                           std::ranges::all_of(out.files, [](const auto& file) { return file.first.starts_with('/'); });
    out.stills = runInBackground<Stills>(
        [page = out.page, computed, showsRows](const std::stop_token& stop, const ReportProgress& /*report*/) {
            return stills_of(page, computed.study, computed.results, computed.plot, showsRows, stop);
        },
        [&](double /*share*/) { progress(0.9); });
    if (toGuess) out.stills.fit.reset();
    addTexts(out, lesson, step, options.answers);
    return out;
}

}  // namespace

std::string lessonPage(const Lesson& lesson, const HandoutOptions& options, const std::filesystem::path& path,
                       Runner& runner, const ReportProgress& progress) {
    WebPage page{.name = path.stem().string(),
                 .plainTitle = qt(plain_title(lesson)),
                 .heading = lineHtml(lesson, lesson.title),
                 .closing = closingHtml(lesson, options.answers),
                 .data = options.data};
    forEachStep(lesson, progress, [&](const LessonStep& step, const ReportProgress& ofStep) {
        page.steps.push_back(webStep(lesson, step, options, path, runner, ofStep));
    });
    return htmlOf(std::move(page));
}

}  // namespace descent
