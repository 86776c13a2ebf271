// What a lesson's PDF and its web page share: computing a step, and its words.
#pragma once

#include <QString>

#include "core/plot/figure/figure.hpp"
#include "ui/export/handout.hpp"

namespace descent {

struct ComputedStep {
    /// If the answers are withheld, without whatever would give them away.
    Study study;
    Results results;
    Figure plot;
};

/// Throws FileError if the step's data is not there.
ComputedStep computeStep(const Lesson& lesson, const LessonStep& step, Answers answers, Runner& runner,
                         const ReportProgress& progress);

/// Gives each step its share of the progress. An InputError gets the number of its step.
void forEachStep(const Lesson& lesson, const ReportProgress& progress,
                 const std::function<void(const LessonStep&, const ReportProgress&)>& work);

/// These return HTML. The words are the step's text, its equation and its question.
QString stepHeading(const Lesson& lesson, const LessonStep& step, const QString& title);
QString stepWords(const Lesson& lesson, const LessonStep& step);
/// What was learned; empty if the answers are withheld.
QString closingHtml(const Lesson& lesson, Answers answers);

}  // namespace descent
