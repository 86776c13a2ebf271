// Writes a lesson as a file to hand out.

#include "app/commands.hpp"
#include "core/base/system/files.hpp"
#include "core/run/process_setup.hpp"
#include "ui/document/opening.hpp"
#include "ui/export/figure_files.hpp"
#include "ui/export/handout.hpp"
#include "ui/export/web_engine.hpp"

namespace descent {

int handout_command(const Arguments& arguments) {
    const Lesson lesson = openLesson(arguments.lesson);
    if (same_file(arguments.out, arguments.input())) refuse_overwriting(arguments.out);
    start_qt(arguments, true);
    static Runner runner(set_up_process());  // Never destroyed: see exit_now().
    if (isWebPage(arguments.out) && !missingEngineNote().isEmpty()) say(missingEngineNote().toStdString());
    const HandoutOptions options{arguments.no_answers ? Answers::withheld : Answers::given,
                                 arguments.with_data ? PageData::included : PageData::left_out};
    writeHandout(lesson, options, arguments.out, runner, [](double) {});
    return 0;
}

}  // namespace descent
