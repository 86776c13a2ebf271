// Typesets the computed steps of a handout as a PDF.
#pragma once

#include <QString>

#include "core/plot/figure/figure.hpp"

namespace descent {

/// One computed step. The heading, words and answer are HTML, and are empty if the step has none.
struct HandoutStep {
    QString heading;
    QString words;
    QString answer;
    /// Whether to leave room for the reader's own answer.
    bool open = false;
    std::vector<Figure> figures;
};

struct Handout {
    QString plainTitle;
    QString opening;
    std::vector<HandoutStep> steps;
    QString closing;
};

std::string handoutPdf(const Handout& handout);

}  // namespace descent
