// Opens the window.
#include <QApplication>
#include <QBuffer>
#include <QTimer>

#include "app/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/run/process_setup.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/file_types.hpp"
#include "ui/document/opening.hpp"
#include "ui/document/own_data.hpp"
#include "ui/text.hpp"
#include "ui/window/main_window.hpp"

namespace descent {
namespace {

/// Waits until all is computed and drawn, saves a screenshot of the window, and returns the exit status.
int save_when_settled(MainWindow& window, const std::string& path) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (window.settled()) QApplication::exit();
    });
    watch.start(20);
    QApplication::exec();
    if (!window.computation().error().isEmpty()) throw InputError(window.computation().error().toStdString());
    QBuffer buffer;
    window.grab().save(&buffer, "PNG");
    write_file(path, buffer.data().toStdString());
    return 0;
}

struct FirstShown {
    StudyFile file;
    std::optional<Lesson> lesson;
    std::string problem;  ///< Why the file could not be opened, if the first preset is shown in its place.
};

/// Returns the study or the lesson that the arguments name. STUDY may be a lesson, because a double click on a file
/// passes it that way.
FirstShown asked_for(const Arguments& arguments) {
    try {
        if (arguments.lesson.empty()) return {arguments.open()};
    } catch (const LessonGiven&) {
        if (arguments.changes_study())
            throw InputError(
                arguments.study +
                " is a lesson, which has its own studies: it cannot be combined with --set, --runs or --seed");
    }
    const Lesson lesson = openLesson(arguments.lesson.empty() ? arguments.study : arguments.lesson);
    return {{lesson.steps.front().study}, lesson};
}

/// Like asked_for, but if a double-clicked file cannot be opened, returns the first preset and the reason. Nobody reads
/// standard error after a double click, so the window must show the error.
FirstShown first_shown(const Arguments& arguments) {
    try {
        return asked_for(arguments);
    } catch (const std::runtime_error& error) {
        const bool clicked = hasOwnEnding(qt(arguments.study)) && has_display() && !standard_error_is_terminal();
        if (!clicked || arguments.changes_study() || !arguments.screenshot.empty()) throw;
        say_error(error.what());
        return {.file = {builtInPreset(firstPreset)}, .problem = error.what()};
    }
}

}  // namespace

int window_command(const Arguments& arguments) {
    const auto [file, lesson, problem] = first_shown(arguments);
    const bool screenshot = !arguments.screenshot.empty();
    const bool display = qEnvironmentVariableIsSet("QT_QPA_PLATFORM") || has_display();
    // An error in a file can be corrected in the window. An error in --set is reported on the command line, by planning
    // the study here.
    if (!arguments.sets.empty() || !display) make_plan(file.study, INFINITY);
    if (same_file(arguments.screenshot, arguments.input())) refuse_overwriting(arguments.screenshot);
    if (screenshot) require_writable(arguments.screenshot);
    if (!display && !screenshot)
        throw FileError("there is no display to open the window on; `descent-lab run` works without one");
    start_qt(arguments, !display);

    static Runner runner(set_up_process());  // Never destroyed: see exit_now().
    const bool own_file = !lesson && problem.empty() && arguments.sets.empty() && !arguments.input().empty() &&
                          !isPreset(arguments.study) && !looksLikeData(arguments.study);
    MainWindow window(runner, file, own_file ? qt(arguments.study) : QString());
    if (lesson) window.lessons().start(*lesson, qt(arguments.input()));
    if (!screenshot) window.restoreSession();
    if (!problem.empty()) emit window.files().failed(qt(problem));
    window.show();
    return screenshot ? save_when_settled(window, arguments.screenshot) : QApplication::exec();
}

}  // namespace descent
