// The presets, lessons and named truths that are built into the program.
#pragma once

#include <QString>

#include "core/lessons/lesson.hpp"
#include "core/study/study_file.hpp"

namespace descent {

template <typename Item>
using Shelves = std::vector<std::pair<std::string, std::vector<Item>>>;

struct NamedTruth {
    std::string name;
    Overrides settings;
};

inline const std::string firstPreset = "ntk-learnable";

/// Any file of the program's resources. Throws FileError.
QByteArray bundledFile(const QString& path);

const Shelves<std::string>& presetNames();
const std::vector<std::string>& lessonNames();
const Shelves<NamedTruth>& gallery();

bool isPreset(const std::string& name);
/// A preset's name, a study file or an exported figure. Throws InputError and FileError.
StudyFile openStudy(const std::string& nameOrPath);
/// Only a file.
StudyFile loadStudy(const std::string& path);
Lesson openLesson(const std::string& nameOrPath);

/// The preset whose title or description the study has; null if there is none.
std::shared_ptr<const Study> presetWithWordsOf(const Study& study);

/// The version, the papers and the licences.
std::string aboutText();

/// The study that a dropped file starts from, still without its data.
Study startForOwnData();

}  // namespace descent
