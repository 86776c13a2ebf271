#include "ui/export/web_engine.hpp"

#include <QCoreApplication>
#include <QFile>

#include "core/base/system/files.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

QString enginePath() {
    // Where a package has it, where a macOS bundle has it, and where it lies in a checkout.
    for (const char* folder : {"/../share/descent-lab", "/../Resources/descent-lab", "/../../engine"}) {
        const QString path = QCoreApplication::applicationDirPath() + folder + "/web-engine.html";
        if (QFile::exists(path)) return path;
    }
    return {};
}

}  // namespace

QString webEngine() {
    const QString path = enginePath();
    return path.isEmpty() ? QString() : qt(read_file(path.toStdString(), SIZE_MAX));
}

QString missingEngineNote() {
    if (!enginePath().isEmpty()) return {};
    return QObject::tr(
        "The web page has finished pictures only. For a page that computes, build the engine with ./dev web engine, or "
        "install a package of Descent Lab.");
}

}  // namespace descent
