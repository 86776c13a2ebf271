// Writes the static site: a gallery, and a page for every lesson and for every preset that needs no outside data.

#include "app/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/maths.hpp"
#include "core/io/data_records.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/process_setup.hpp"
#include "core/views/inspector/chosen_views.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/handout.hpp"
#include "ui/export/web_engine.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

/// A preset that takes longer gets the picture of the fits so far, and its page offers to compute the rest.
constexpr auto longest_preset = std::chrono::seconds(20);

void write_preset_page(const Study& study, const std::filesystem::path& path, Runner& runner) {
    auto job = runner.start(study, {});
    job->wait(longest_preset);
    Results results;
    job->collect(results);
    const Progress progress = job->progress();
    job.reset();
    Figure figure = study_figure(study, results, study_theory(study, results.plan), fit_panels(study, results));
    note_unfinished(figure, progress.done, progress.total);
    writeFigure({figure, study, results}, path);
}

QString card_of(const GalleryEntry& entry, const QString& file, const QString& title, const QString& words) {
    return QString("<a href='%1'><img alt='' src='data:image/png;base64,%2'><h3>%3</h3>%4</a>\n")
        .arg(file, QString::fromLatin1(bundledFile(entry.picture()).toBase64()), title, words);
}

/// Writes the entry's page, and returns its card for the gallery. That is empty if the entry gets no page.
QString write_entry(const GalleryEntry& entry, const std::filesystem::path& folder, Runner& runner) {
    const std::string file = (entry.lesson ? "lesson-" : "") + entry.name + ".html";
    if (entry.lesson) {
        const Lesson lesson = builtInLesson(entry.name);
        writeHandout(lesson, {}, folder / file, runner, [](double) {});
        return card_of(entry, qt(file), lineHtml(lesson, lesson.title), passageHtml(lesson, lesson.summary));
    }
    const Study study = builtInPreset(entry.name);
    if (!data_files_of(study).empty()) return {};
    write_preset_page(study, folder / file, runner);
    return card_of(entry, qt(file), qt(as_html(typeset_study(study).study.title)), qt(entry.sentence).toHtmlEscaped());
}

}  // namespace

int site_command(const Arguments& arguments) {
    start_qt(arguments, true);
    if (!missingEngineNote().isEmpty())
        throw FileError(
            "the site needs the web engine, which is missing: run ./dev web to build the engine and the site");
    const std::filesystem::path folder = arguments.out;
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    require_writable(folder / "index.html");
    static Runner runner(set_up_process());  // Never destroyed: see exit_now().
    std::vector<std::pair<std::string, QString>> groups;
    for (const GalleryEntry& entry : galleryEntries()) {
        say(entry.name);
        const QString card = write_entry(entry, folder, runner);
        if (card.isEmpty()) continue;
        if (groups.empty() || groups.back().first != entry.question) groups.emplace_back(entry.question, "");
        groups.back().second += card;
    }
    QString body;
    for (const auto& [question, cards] : groups)
        body += QString("<h2>%1</h2><div class='cards'>%2</div>\n").arg(qt(question).toHtmlEscaped(), cards);
    write_file(
        folder / "index.html",
        filledPage(
            {{"title", "Descent Lab"},
             {"heading", "Descent Lab: see why models generalise"},
             {"body", body},
             {"footer", "Each page is one file that computes in your browser. Saved to disk, it needs no network."}}));
    return 0;
}

}  // namespace descent
