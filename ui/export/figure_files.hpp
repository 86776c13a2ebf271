// A figure as a file, at the physical size that its study's view gives.
#pragma once

#include <filesystem>

#include "core/plot/figure/figure.hpp"
#include "core/run/plan.hpp"
#include "ui/document/background_task.hpp"

namespace descent {

struct Exported {
    const Figure& figure;
    const Study& study;
    const Results& results;
};

/// Throws InputError for an unknown ending, an animation in which nothing moves, or a script whose table would replace
/// a file of the user's. Throws FileError if it needs a program that is missing.
void requireFigureFormat(const std::filesystem::path& path, const Study& study);
/// Whether the study can be opened from it again.
bool carriesStudy(const std::filesystem::path& path);
/// Whether it has frames, each with a fit of its own, and so takes a while.
bool isAnimated(const std::filesystem::path& path);

/// NAME-data.csv for NAME.py, which reads its numbers from there; none for other figures.
std::optional<std::filesystem::path> tableBeside(const std::filesystem::path& path);

/// A .txt is the caption. All but that need a QApplication.
void writeFigure(
    const Exported& given, const std::filesystem::path& path, const ReportProgress& progress = [](double) {});

/// As PNG, SVG and image at once, so that each program takes the best that it knows.
void copyFigure(const Exported& given);

}  // namespace descent
