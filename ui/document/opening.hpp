// From a name or a path that the user gives to a study or a lesson. A file wins over a built-in name.
#pragma once

#include "core/io/study_file.hpp"
#include "core/lessons/lesson.hpp"

namespace descent {

bool isPreset(const std::string& name);
/// A preset's name, a study file or an exported figure. Throws InputError, LessonGiven and FileError.
StudyFile openStudy(const std::string& nameOrPath);
/// Only a file.
StudyFile loadStudy(const std::string& path);
Lesson openLesson(const std::string& nameOrPath);

}  // namespace descent
