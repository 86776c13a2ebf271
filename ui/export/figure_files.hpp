// A figure as a file, at the physical size that its study's view gives.
#pragma once

#include <QImage>
#include <filesystem>

#include "core/figure/figure.hpp"
#include "core/study/plan.hpp"

namespace descent {

struct Exported {
    const Figure& figure;
    const Study& study;
    const Results& results;
};

/// Throws InputError unless the name ends in .png, .svg, .pdf, .tex, .py or .txt.
void requireFigureFormat(const std::filesystem::path& path);
/// Whether the format is painted, and so needs a QApplication.
bool isPainted(const std::filesystem::path& path);

/// PNG, SVG and PDF carry the study. A .py gets its data beside it, as NAME-data.csv; a .txt is the caption.
void writeFigure(const Exported& given, const std::filesystem::path& path);

QImage figureImage(const Figure& figure, const Page& page, double dpi);
/// As PNG, SVG and image at once, so that each program takes the best that it knows.
void copyFigure(const Exported& given);

}  // namespace descent
