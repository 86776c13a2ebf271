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
    std::string sentence;  ///< Describes a preset. Empty for a lesson, which has a summary of its own.

    /// The path of its picture in the program's resources.
    [[nodiscard]] QString picture() const { return ":/pictures/" + QString::fromStdString(name) + ".png"; }
};

inline const std::string firstPreset = "two-descents";
/// The lesson that explains that preset.
inline const std::string lessonOnFirstPreset = "textbook";

/// Returns the contents of a file in the program's resources, such as ":/page.html". Throws FileError.
QByteArray bundledFile(const QString& path);

/// Every lesson and preset, in the order of resources/contents.json. Entries with the same question are consecutive.
const std::vector<GalleryEntry>& galleryEntries();
std::vector<std::string> presetNames();
std::vector<std::string> lessonNames();
/// The truths of resources/gallery.json, as groups with a heading each.
const std::vector<std::pair<std::string, std::vector<NamedTruth>>>& namedTruths();

/// These two read only the program's resources, even if the working folder has a file of the same name.
Study builtInPreset(const std::string& name);
Lesson builtInLesson(const std::string& name);

/// Returns the preset that has the same title or the same description as the study, or null.
std::shared_ptr<const Study> presetWithSameText(const Study& study);

/// Returns the study that is used for a dropped data file. The caller fills in the data.
Study startForOwnData();

}  // namespace descent
