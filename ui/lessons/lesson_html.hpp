// Turns a lesson's text into HTML, for the window and for both kinds of handout.
#pragma once

#include <QString>

#include "core/lessons/lesson.hpp"

namespace descent {

/// Returns the text as HTML paragraphs. Markdown (emphasis, code and lists) and mathematics are typeset if the lesson
/// turns them on. Everything else, HTML included, is escaped. `lead`, such as "Try.", comes first in bold.
QString passageHtml(const Lesson& lesson, const std::string& text, const QString& lead = {});
/// Returns HTML without paragraphs or Markdown, as for a title.
QString lineHtml(const Lesson& lesson, const std::string& text);
QString equationHtml(const Lesson& lesson, const LessonStep& step);
/// Returns why some mathematics in the step cannot be typeset, or an empty string if all of it can.
QString mathsError(const Lesson& lesson, const LessonStep& step);
/// Returns the lesson's `learned` points as a list. If it has none, the list has its steps' titles and answers.
QString learnedHtml(const Lesson& lesson);

}  // namespace descent
