// The presets, lessons and named truths that are built into the program.
#pragma once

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

const Shelves<std::string>& presetNames();
const std::vector<std::string>& lessonNames();
const Shelves<NamedTruth>& gallery();

bool isPreset(const std::string& name);
/// A preset's name, a study file or an exported figure. Throws InputError and FileError.
StudyFile openStudy(const std::string& nameOrPath);
Lesson openLesson(const std::string& nameOrPath);

/// A preset's title and description speak of its own truth and sweep, and would mislabel others.
void dropPresetWords(Study& study);

/// The version, the papers and the licences.
std::string aboutText();

}  // namespace descent
