#include "ui/document/catalogue.hpp"

#include <QFile>

#include "core/base/errors.hpp"
#include "core/io/study_json.hpp"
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

std::vector<std::string> entryNames(bool lessons) {
    std::vector<std::string> names;
    for (const GalleryEntry& entry : galleryEntries()) {
        if (entry.lesson == lessons) names.push_back(entry.name);
    }
    return names;
}

}  // namespace

QByteArray bundledFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw FileError("the program lacks its resource " + path.toStdString());
    return file.readAll();
}

const std::vector<GalleryEntry>& galleryEntries() {
    static const std::vector<GalleryEntry> entries = [] {
        std::vector<GalleryEntry> out;
        const Json contents = read_json(bundled("contents"));
        for (const Json& name : contents.at("course"))
            out.push_back({"The course: lessons, in order", name.get<std::string>(), true});
        for (const auto& question : contents.at("presets").items()) {
            for (const auto& preset : question.value().items())
                out.push_back({question.key(), preset.key(), false, preset.value().get<std::string>()});
        }
        return out;
    }();
    return entries;
}

std::vector<std::string> presetNames() {
    return entryNames(false);
}

std::vector<std::string> lessonNames() {
    return entryNames(true);
}

const std::vector<std::pair<std::string, std::vector<NamedTruth>>>& namedTruths() {
    static const auto grouped = [] {
        std::vector<std::pair<std::string, std::vector<NamedTruth>>> out;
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
    return grouped;
}

Study builtInPreset(const std::string& name) {
    return newStudyFrom("presets/" + name);
}

Lesson builtInLesson(const std::string& name) {
    return read_lesson(bundled("lessons/" + name));
}

Study startForOwnData() {
    return newStudyFrom("own-data");
}

std::shared_ptr<const Study> presetWithSameText(const Study& study) {
    for (const std::string& name : presetNames()) {
        const std::string text = bundled("presets/" + name);
        // Only the JSON is parsed for the comparison: reading each preset as a study would slow down every start.
        if (const Json file = Json::parse(text);
            file.at("title") == study.title || file.at("description") == study.description)
            return std::make_shared<const Study>(read_study(text).study);
    }
    return nullptr;
}

}  // namespace descent
