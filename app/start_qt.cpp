// Starts Qt for the window, and for the commands that draw.
#include <QApplication>
#include <array>

#include "app/commands.hpp"
#include "ui/charts/fonts.hpp"

namespace descent {

void start_qt(const Arguments& arguments, bool offscreen) {
    if (offscreen) qputenv("QT_QPA_PLATFORM", platform_without_display());
    // Qt's warning about a missing runtime folder would end up among the progress lines.
    if (offscreen) qputenv("QT_LOGGING_RULES", "default.warning=false");
    static int count = 1;
    // Qt finds the program's folder from this word.
    static std::string name = arguments.program;
    static std::array<char*, 2> words = {name.data(), nullptr};
    static const QApplication application(count, words.data());
    QApplication::setOrganizationName("descent-lab");
    QApplication::setApplicationName("descent-lab");
    QApplication::setDesktopFileName("descent-lab");
    loadBundledFonts();
}

}  // namespace descent
