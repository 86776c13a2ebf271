// The plot of a web page, with its cursor and the reader's guess.
#pragma once

#include "core/plot/panels/shown_fits.hpp"
#include "core/web/page_contents.hpp"
#include "core/web/page_job.hpp"
#include "core/web/picture.hpp"

namespace descent {

class PlotPane {
public:
    /// Makes the figure again from the job's results.
    void follow(const PageJob& job);
    /// Fits the runs that the study shows under its plots, unless they are known.
    void fit_chosen_runs(const PageJob& job);
    /// Forgets the ranges and curves of the last study.
    void clear() { *this = {}; }

    /// Returns the message that shows the figure.
    Json draw(const PageJob& job, const StepState& state, const Room& room, const FontWidths& font);
    [[nodiscard]] const Picture& picture() const { return picture_; }
    /// An SVG file at the size that the study gives, with the guess. It carries the study.
    [[nodiscard]] std::string file(const PageJob& job, const StepState& state, const FontWidths& font) const;

    /// Adds the point under the pointer to the guess.
    void sketch(StepState& state, const Point& pixel, bool starts_stroke);
    /// Draws on with an arrow key: right takes a step, left takes it back, and up and down move the last point.
    void sketch_by_key(StepState& state, const std::string& key) const;

private:
    Figure figure_;
    Figure of_last_plan_;
    std::shared_ptr<const Plan> plan_;
    FitPanels fits_;
    Picture picture_;
    std::optional<std::size_t> sketched_on_;
};

}  // namespace descent
