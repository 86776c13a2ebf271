// The steps of a handout, computed, and the two ways to set them.
#pragma once

#include <QString>

#include "core/views/inspector/animation.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

/// Its words are HTML, and empty where it has none.
struct HandoutStep {
    QString heading;
    QString words;
    QString answer;
    /// There is a question, and its answer is left to the reader.
    bool open = false;
    Study study;
    std::string caption;
    /// On paper, each has one frame.
    std::vector<Film> films;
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
