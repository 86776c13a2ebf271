#include "ui/export/export_formats.hpp"

#include "ui/controls/file_prompts.hpp"

namespace descent {

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> list = {
        {"For a paper or for print", "PDF (*.pdf)", "Vector graphics with embedded fonts, sharp at any size."},
        {"To edit in a drawing program", "SVG (*.svg)", "Lines and text that Inkscape or Illustrator can change."},
        {"For a slide or a document", "PNG (*.png)", "A bitmap image that any program can open."},
        {"For LaTeX, in its own fonts", "pgfplots (*.tex)", "pgfplots code to include in a LaTeX document."},
        {"To restyle in Python", "matplotlib script (*.py)",
         "A matplotlib script, and a CSV file with the numbers that it plots."},
        {"A moving picture for a slide", "Animation (*.gif)", "An animated GIF that plays in a loop."},
        {"A film that can be paused", "Video (*.mp4)", "An MP4 video. The program ffmpeg must be installed."},
        {"To share, for any browser", "Web page (*.html)",
         "An interactive page in a single file, which works offline."},
        {"The numbers, for a script", "Summary (*.csv)", "A CSV file with a row for each plotted point."},
        {"The numbers, for Excel", "Summary " + forExcel,
         "A CSV file with a row for each plotted point, encoded so that Excel shows symbols such as σ correctly."},
        {"The caption, as text", "Caption (*.txt)", "Describes the settings, the runs and any failed fits."}};
    return list;
}

}  // namespace descent
