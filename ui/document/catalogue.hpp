// The presets, lessons and named truths that are built into the program.
#pragma once

#include <QString>

#include "core/io/study_file.hpp"
#include "core/lessons/lesson.hpp"

namespace descent {

struct NamedTruth {
    std::string name;
    Overrides settings;
};

/// A preset or a lesson, as the gallery shows it.
struct GalleryEntry {
    std::string question;  ///< The heading under which it is listed.
    std::string name;
    bool lesson = false;
    std::string sentence;  ///< Of a preset; a lesson has its summary.
};

inline const std::string firstPreset = "first-curve";

/// Any file of the program's resources. Throws FileError.
QByteArray bundledFile(const QString& path);

/// Every lesson and preset, in the order of resources/contents.json. Entries with the same question are consecutive.
const std::vector<GalleryEntry>& galleryEntries();
std::vector<std::string> presetNames();
std::vector<std::string> lessonNames();
/// The truths of resources/gallery.json, as groups with a heading each.
const std::vector<std::pair<std::string, std::vector<NamedTruth>>>& gallery();

/// Whatever files lie in the working folder.
Study builtInPreset(const std::string& name);
Lesson builtInLesson(const std::string& name);

/// The preset whose title or description the study has; null if there is none.
std::shared_ptr<const Study> presetWithSameText(const Study& study);

/// The study that a dropped file starts from, still without its data.
Study startForOwnData();

}  // namespace descent
