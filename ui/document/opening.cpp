#include "ui/document/opening.hpp"

#include <QMimeDatabase>

#include "core/base/errors.hpp"
#include "core/base/system/files.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/data_records.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/file_types.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

bool isOwnFile(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored);
}

/// Throws InputError, with a suggestion, if `given` has no slash or dot and names no file: it must have been meant as
/// one of the built-in `names`.
void refuseMisspeltName(const std::string& given, const char* kind, const std::vector<std::string>& names) {
    std::error_code ignored;
    if (given.find_first_of("/.") != std::string::npos || std::filesystem::exists(given, ignored)) return;
    throw InputError(std::string("there is no ") + kind + " or file named " + in_quotes(given) + "." +
                     did_you_mean(given, names));
}

/// Reads the file as a study or a lesson. If that fails because it is another kind of file altogether, such as a
/// spreadsheet, the error names that kind.
template <typename Result>
Result readAs(const std::string& path, Result (*read)(std::string_view)) {
    constexpr bool study = std::is_same_v<Result, StudyFile>;
    const std::string bytes = read_file(path);
    try {
        return read(bytes);
    } catch (const LessonGiven& error) {
        throw LessonGiven(path + ": " + error.what());
    } catch (const InputError& error) {
        const QMimeDatabase kinds;
        QMimeType kind = kinds.mimeTypeForData(QByteArray::fromStdString(bytes.substr(0, 1 << 14)));
        if (kind.inherits("text/plain") && !kind.name().startsWith("image/"))
            kind = kinds.mimeTypeForFile(qt(path), QMimeDatabase::MatchExtension);
        const bool figure =
            QStringList{"image/png", "image/svg+xml", "application/pdf", "text/html"}.contains(kind.name());
        const bool mayBeJson = kind.isDefault() || kind.inherits("application/json") ||
                               QStringList{"text/plain", "application/x-zerosize"}.contains(kind.name()) ||
                               trimmed(bytes.substr(0, 100)).starts_with('{');
        if (mayBeJson || (figure && study)) throw InputError(path + ": " + error.what());
        throw InputError(path + " is another kind of file (" + kind.comment().toStdString() + "), not a " +
                         (study ? "study" : "lesson"));
    }
}

}  // namespace

bool isPreset(const std::string& name) {
    return std::ranges::count(presetNames(), name) > 0 && !isOwnFile(name);
}

StudyFile openStudy(const std::string& nameOrPath) {
    if (isPreset(nameOrPath)) return {builtInPreset(nameOrPath)};
    std::error_code ignored;
    if (std::ranges::count(lessonNames(), nameOrPath) > 0 && !std::filesystem::exists(nameOrPath, ignored))
        throw LessonGiven(in_quotes(nameOrPath) + " is a lesson: open it with --lesson");
    if (qt(nameOrPath).endsWith(lessonEnding, Qt::CaseInsensitive))
        throw LessonGiven(nameOrPath + " is a lesson: open it with --lesson");
    refuseMisspeltName(nameOrPath, "preset", presetNames());
    return loadStudy(nameOrPath);
}

StudyFile loadStudy(const std::string& path) {
    StudyFile file = readAs(path, read_study);
    anchor_data(file.study, path);
    return file;
}

Lesson openLesson(const std::string& nameOrPath) {
    if (std::ranges::count(lessonNames(), nameOrPath) > 0 && !isOwnFile(nameOrPath)) return builtInLesson(nameOrPath);
    refuseMisspeltName(nameOrPath, "lesson", lessonNames());
    Lesson lesson = readAs(nameOrPath, read_lesson);
    for (LessonStep& step : lesson.steps) anchor_data(step.study, nameOrPath);
    return lesson;
}

}  // namespace descent
