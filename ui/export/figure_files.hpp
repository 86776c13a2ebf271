// Writes a figure to a file or the clipboard, at the physical size that its study's view gives.
#pragma once

#include <filesystem>

#include "core/plot/figure/figure.hpp"
#include "core/run/results.hpp"
#include "ui/document/background_task.hpp"
#include "ui/export/web_page.hpp"

namespace descent {

struct Exported {
    const Figure& figure;
    const Study& study;
    const Results& results;
    PageData data = PageData::left_out;
};

/// Checks that writeFigure can write this path. Throws InputError for an unknown ending, an animation in which nothing
/// moves, or a script whose table would replace a file of the user's. Throws FileError if the format needs a program
/// that is not installed.
void requireFigureFormat(const std::filesystem::path& path, const Study& study);
/// Whether a figure in this format has its study embedded, so that it can be opened as a study.
bool carriesStudy(const std::filesystem::path& path);
bool isWebPage(const std::filesystem::path& path);
/// Whether the format shows a moving fit (.gif, .mp4, .html). That needs fits of its own, so writing takes a while.
bool isAnimated(const std::filesystem::path& path);

/// For NAME.py, returns NAME-data.csv, from which the script reads its numbers. Other formats have no such table.
std::optional<std::filesystem::path> tableBeside(const std::filesystem::path& path);

/// Writes the format that the path's ending names; a .txt gets the caption. Every format but .txt needs a QApplication.
void writeFigure(
    const Exported& given, const std::filesystem::path& path, const ReportProgress& progress = [](double) {});

/// Puts the figure on the clipboard as PNG, SVG and bitmap at once, so that each program can paste the best that it
/// knows.
void copyFigure(const Exported& given);

}  // namespace descent
