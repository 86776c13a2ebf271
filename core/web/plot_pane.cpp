#include "core/web/plot_pane.hpp"

#include <fmt/format.h>

#include "core/io/figure_stamp.hpp"
#include "core/io/study_file.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/views/inspector/chosen_views.hpp"

namespace descent {
namespace {

/// Three digits are as exact as a sketch, and keep the page's link short.
Point rounded_for_link(const Point& point) {
    return {rounded_to_digits(point.x, 3), rounded_to_digits(point.y, 3)};
}

}  // namespace

void PlotPane::follow(const PageJob& job) {
    if (std::exchange(plan_, job.results().plan) != job.results().plan) of_last_plan_ = figure_;
    Figure figure = study_figure(job.study(), job.results(), job.theory(), fits_);
    steady_axes(figure, figure_, job.complete());
    if (!job.complete()) keep_old_curves(figure, of_last_plan_);
    figure_ = std::move(figure);
}

void PlotPane::fit_chosen_runs(const PageJob& job) {
    if (job.results().plan) fits_ = fit_panels(job.study(), job.results(), fits_);
}

Json PlotPane::draw(const PageJob& job, const StepState& state, const Room& room, const FontWidths& font) {
    Figure figure = state.concealed ? concealed(figure_) : figure_;
    add_guess(figure, state.guess, state.concealed);
    const Plan* plan = job.results().plan.get();
    if (const Cell* cell =
            plan != nullptr && !state.concealed ? cell_at_cursor(job.study(), plan->cells_of(state.curve)) : nullptr) {
        const SweepView view(job.study(), job.results());
        for (Panel& panel : figure.panels) add_cursor(panel, view, *cell);
    }
    picture_.lay_out(std::move(figure), room, font);
    return picture_.message("plot", picture_.svg(font, {}, state.concealed));
}

std::string PlotPane::file(const PageJob& job, const StepState& state, const FontWidths& font) const {
    Figure figure = study_figure(job.study(), job.results(), job.theory(), fits_);
    note_unfinished(figure, job.done(), job.total());
    add_guess(figure, state.guess, false);
    const Page& page = job.study().view.page;
    return svg_of(figure, lay_out(figure, sheet_of(page), font.measure()), font,
                  {page.dark(), fmt::format(R"(width="{}mm" height="{}mm")", page.width_mm, page.height_mm),
                   "<desc>" + study_stamp(job.study()) + "</desc>"});
}

void PlotPane::sketch(StepState& state, const Point& pixel, bool starts_stroke) {
    if (starts_stroke) sketched_on_ = picture_.panel_at(pixel);
    if (!sketched_on_ || *sketched_on_ >= picture_.figure().panels.size()) return;
    std::vector<Point>& points = state.guess[*sketched_on_];
    if (starts_stroke) points.push_back({NAN, NAN});
    const Point last =
        starts_stroke || points.empty() ? Point{NAN, NAN} : picture_.pixel_of(*sketched_on_, points.back());
    if (!(std::hypot(last.x - pixel.x, last.y - pixel.y) < 6))
        points.push_back(rounded_for_link(picture_.value_at(*sketched_on_, pixel)));
}

void PlotPane::sketch_by_key(StepState& state, const std::string& key) const {
    if (picture_.figure().panels.empty()) return;
    const Panel& panel = picture_.figure().panels.front();
    std::vector<Point>& points = state.guess[0];
    Point place = points.empty() || std::isnan(points.back().x) ? Point{0, 0.5} : panel.clamped_place(points.back());
    if (key == "ArrowRight" && !points.empty()) place.x = std::min(1.0, place.x + 0.1);
    if (key != "ArrowRight" && !points.empty()) points.pop_back();
    if (key == "ArrowLeft") return;
    place.y = std::clamp(place.y + (key == "ArrowUp" ? 0.05 : key == "ArrowDown" ? -0.05 : 0), 0.0, 1.0);
    points.push_back(rounded_for_link({panel.x.value_at(place.x), panel.y.value_at(place.y)}));
}

}  // namespace descent
