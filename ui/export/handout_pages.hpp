// Typesets the computed steps of a handout as PDF or HTML.
#pragma once

#include <QString>

#include "core/views/inspector/animation.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

/// One computed step. The heading, words and answer are HTML, and are empty if the step has none.
struct HandoutStep {
    QString heading;
    QString words;
    QString answer;
    /// Whether to leave room for the reader's own answer.
    bool open = false;
    Study study;
    std::string caption;
    /// The step's figures. For a PDF, each has a single frame.
    std::vector<AnimationClip> clips;
};

struct Handout {
    QString plainTitle;
    QString opening;
    std::vector<HandoutStep> steps;
    QString closing;
};

std::string handoutPdf(const Handout& handout);
std::string handoutHtml(const Handout& handout, const ReportProgress& progress);

}  // namespace descent
