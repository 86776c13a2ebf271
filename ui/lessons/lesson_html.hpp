// A lesson's words as HTML, which the window and both handouts share.
#pragma once

#include <QString>

#include "core/lessons/lesson.hpp"

namespace descent {

/// Paragraphs, with Markdown's emphasis, code and lists and with mathematics if the lesson asks for them. All else,
/// HTML included, stays text. The lead, such as "Try.", stands first in bold.
QString passageHtml(const Lesson& lesson, const std::string& text, const QString& lead = {});
/// For a title: one line, with no Markdown.
QString lineHtml(const Lesson& lesson, const std::string& text);
QString equationHtml(const Lesson& lesson, const LessonStep& step);
/// Why some of its mathematics stays text; empty if none does.
QString mathsError(const Lesson& lesson, const LessonStep& step);
/// As a list. A lesson that does not say has its steps' titles and answers.
QString learnedHtml(const Lesson& lesson);

}  // namespace descent
