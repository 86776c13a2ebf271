// Opens a study or a lesson by path or by built-in name. If a file has a built-in name, the file is opened.
#pragma once

#include "core/io/study_file.hpp"
#include "core/lessons/lesson.hpp"

namespace descent {

/// Whether the name is that of a preset, and not of an existing file.
bool isPreset(const std::string& name);
/// Opens a preset, a study file or an exported figure. Throws InputError, FileError, and LessonGiven for a lesson.
StudyFile openStudy(const std::string& nameOrPath);
/// Like openStudy, but never takes the path for a preset's name.
StudyFile loadStudy(const std::string& path);
Lesson openLesson(const std::string& nameOrPath);

}  // namespace descent
