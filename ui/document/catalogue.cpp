#include "ui/document/catalogue.hpp"

#include <QFile>
#include <QMimeDatabase>

#include "core/errors.hpp"
#include "core/study/data_records.hpp"
#include "core/study/study_json.hpp"
#include "core/system/files.hpp"
#include "core/text/spelling.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

std::string bundled(const std::string& path) {
    return bundledFile(":/" + qt(path) + ".json").toStdString();
}

Study newStudyFrom(const std::string& path) {
    Study study = read_study(bundled(path)).study;
    study.view.math = true;
    return study;
}

std::vector<std::string> namesOn(const std::vector<Exhibit>& shelf, bool lessons) {
    std::vector<std::string> names;
    for (const Exhibit& exhibit : shelf) {
        if (exhibit.lesson == lessons) names.push_back(exhibit.name);
    }
    return names;
}

std::vector<std::string> allPresets() {
    std::vector<std::string> names;
    for (const auto& shelf : presetNames()) names.insert(names.end(), shelf.second.begin(), shelf.second.end());
    return names;
}

bool isOwnFile(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored);
}

/// A bare word that names no file was meant as a built-in name.
void refuseMisspeltName(const std::string& given, const char* kind, const std::vector<std::string>& names) {
    std::error_code ignored;
    if (given.find_first_of("/.") != std::string::npos || std::filesystem::exists(given, ignored)) return;
    throw InputError(std::string("there is no ") + kind + " or file named " + in_quotes(given) + "." +
                     did_you_mean(given, names));
}

/// If it cannot be read because it is another kind of file altogether, the message says which.
template <typename Result>
Result readAs(const std::string& wanted, const std::string& path, Result (*read)(std::string_view)) {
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
        if (mayBeJson || (figure && wanted == "study")) throw InputError(path + ": " + error.what());
        throw InputError(path + " is another kind of file (" + kind.comment().toStdString() + "), not a " + wanted);
    }
}

}  // namespace

QByteArray bundledFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw FileError("the program lacks its resource " + path.toStdString());
    return file.readAll();
}

const Shelves<Exhibit>& exhibits() {
    static const Shelves<Exhibit> shelves = [] {
        Shelves<Exhibit> out;
        const Json contents = read_json(bundled("contents"));
        for (const auto& question : contents.items()) {
            auto& shelf = out.emplace_back(question.key(), std::vector<Exhibit>{}).second;
            for (const Json& name : question.value().at("lessons")) shelf.push_back({name.get<std::string>(), true});
            for (const auto& preset : question.value().at("presets").items())
                shelf.push_back({preset.key(), false, preset.value().get<std::string>()});
        }
        return out;
    }();
    return shelves;
}

const Shelves<std::string>& presetNames() {
    static const Shelves<std::string> shelves = [] {
        Shelves<std::string> out;
        for (const auto& [question, shelf] : exhibits()) out.emplace_back(question, namesOn(shelf, false));
        return out;
    }();
    return shelves;
}

const std::vector<std::string>& lessonNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> out;
        for (const auto& shelf : exhibits()) std::ranges::copy(namesOn(shelf.second, true), std::back_inserter(out));
        return out;
    }();
    return names;
}

const Shelves<NamedTruth>& gallery() {
    static const Shelves<NamedTruth> shelves = [] {
        Shelves<NamedTruth> out;
        const Json groups = read_json(bundled("gallery"));
        for (const auto& group : groups.items()) {
            auto& truths = out.emplace_back(group.key(), std::vector<NamedTruth>{}).second;
            for (const Json& entry : group.value()) {
                Overrides settings = overrides_from_json(entry.at("settings"), "gallery");
                for (const char* key : {"truth_as", "drop_below", "normalize"})
                    settings.try_emplace(key, setting_named(key).fallback);
                truths.push_back({entry.at("name").get<std::string>(), settings});
            }
        }
        return out;
    }();
    return shelves;
}

Study builtInPreset(const std::string& name) {
    return newStudyFrom("presets/" + name);
}

Lesson builtInLesson(const std::string& name) {
    return read_lesson(bundled("lessons/" + name));
}

bool isPreset(const std::string& name) {
    return std::ranges::count(allPresets(), name) > 0 && !isOwnFile(name);
}

StudyFile openStudy(const std::string& nameOrPath) {
    if (isPreset(nameOrPath)) return {builtInPreset(nameOrPath)};
    std::error_code ignored;
    if (std::ranges::count(lessonNames(), nameOrPath) > 0 && !std::filesystem::exists(nameOrPath, ignored))
        throw LessonGiven(in_quotes(nameOrPath) + " is a lesson: open it with --lesson");
    refuseMisspeltName(nameOrPath, "preset", allPresets());
    return loadStudy(nameOrPath);
}

Study startForOwnData() {
    return newStudyFrom("own-data");
}

StudyFile loadStudy(const std::string& path) {
    StudyFile file = readAs("study", path, read_study);
    anchor_data(file.study, path);
    return file;
}

Lesson openLesson(const std::string& nameOrPath) {
    if (std::ranges::count(lessonNames(), nameOrPath) > 0 && !isOwnFile(nameOrPath)) return builtInLesson(nameOrPath);
    refuseMisspeltName(nameOrPath, "lesson", lessonNames());
    Lesson lesson = readAs("lesson", nameOrPath, read_lesson);
    for (LessonStep& step : lesson.steps) anchor_data(step.study, nameOrPath);
    return lesson;
}

std::shared_ptr<const Study> presetWithWordsOf(const Study& study) {
    for (const std::string& name : allPresets()) {
        const std::string text = bundled("presets/" + name);
        // To read each as a study would slow every start.
        if (const Json file = read_json(text);
            file.at("title") == study.title || file.at("description") == study.description)
            return std::make_shared<const Study>(read_study(text).study);
    }
    return nullptr;
}

}  // namespace descent
