// Opens the window.
#include <QApplication>
#include <QBuffer>
#include <QTimer>

#include "app/commands.hpp"
#include "core/errors.hpp"
#include "core/system/files.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/own_data.hpp"
#include "ui/text.hpp"
#include "ui/window/main_window.hpp"

namespace descent {
namespace {

/// Returns the exit status.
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

/// A double click passes a lesson as it passes a study.
std::pair<StudyFile, std::optional<Lesson>> first_shown(const Arguments& arguments) {
    try {
        if (arguments.lesson.empty()) return {arguments.open(), std::nullopt};
    } catch (const LessonGiven&) {
        if (arguments.changes_study()) throw;
    }
    const Lesson lesson = openLesson(arguments.lesson.empty() ? arguments.study : arguments.lesson);
    return {{lesson.steps.front().study}, lesson};
}

}  // namespace

void start_qt(bool offscreen) {
    if (offscreen) qputenv("QT_QPA_PLATFORM", platform_without_display());
    // Qt's warning about a missing runtime folder would end up among the progress lines.
    if (offscreen) qputenv("QT_LOGGING_RULES", "default.warning=false");
    static int count = 1;
    static std::array<char, 12> name = {"descent-lab"};
    static std::array<char*, 2> words = {name.data(), nullptr};
    static const QApplication application(count, words.data());
    QApplication::setOrganizationName("descent-lab");
    QApplication::setApplicationName("descent-lab");
    QApplication::setDesktopFileName("descent-lab");
    loadBundledFonts();
}

int window_command(const Arguments& arguments) {
    const auto [file, lesson] = first_shown(arguments);
    const bool screenshot = !arguments.screenshot.empty();
    const bool display = qEnvironmentVariableIsSet("QT_QPA_PLATFORM") || has_display();
    // A file's fault can be mended in the window; one on the command line is reported there.
    if (!arguments.sets.empty() || !display) make_plan(file.study, INFINITY);
    if (same_file(arguments.screenshot, arguments.input())) refuse_overwriting(arguments.screenshot);
    if (screenshot) require_writable(arguments.screenshot);
    if (!display && !screenshot)
        throw FileError("there is no display to open the window on; `descent-lab run` needs none");
    start_qt(!display);

    static Runner runner;  // Never destroyed: see leave().
    const bool own_file = !lesson && arguments.sets.empty() && !arguments.input().empty() &&
                          !isPreset(arguments.study) && !looksLikeData(arguments.study);
    MainWindow window(runner, file, own_file ? qt(arguments.study) : QString());
    if (lesson) window.lessons().start(*lesson, qt(arguments.input()));
    if (!screenshot) window.greet();
    window.show();
    return screenshot ? save_when_settled(window, arguments.screenshot) : QApplication::exec();
}

}  // namespace descent
