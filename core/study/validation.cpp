// Checks a study, as far as that needs no computing.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/study.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {
namespace {

void require(bool condition, const std::string& message) {
    if (!condition) throw InputError(message);
}

void validate_sweep(const Sweep& sweep) {
    const Setting& setting = setting_named(sweep.over);
    require(setting.numeric(), fmt::format("a sweep needs a numeric setting, and {} is not one", sweep.over));
    const std::string limit = fmt::format("a sweep must have from 1 to {} points", most_sweep_points);
    require(std::ssize(sweep.values) <= most_sweep_points, limit);
    for (const double value : sweep.values) (void)setting.checked(value);
    if (!sweep.values.empty()) return;
    require(sweep.points >= 1 && sweep.points <= most_sweep_points, limit);
    for (const double end : {sweep.from, sweep.to}) (void)setting.checked(end);
    require(sweep.from <= sweep.to, fmt::format("the sweep's start, {}, lies above its end, {}", sweep.from, sweep.to));
    require(!sweep.logarithmic || sweep.from > 0, "a sweep on a log scale must start above 0");
}

void validate_links(const Study& study) {
    if (study.sweeps.empty()) return;
    const std::vector<double> second = study.sweeps.size() > 1 ? study.sweeps[1].grid() : std::vector<double>{NAN};
    for (const double along : study.sweeps[0].grid()) {
        for (const double across : second) {
            for (std::size_t k = 0; k < study.curves.size(); ++k) {
                if (along <= study.curves[k].sweep_to.value_or(INFINITY))
                    (void)study.spec(k, point_of(study, {along, across}));
            }
        }
    }
}

void validate_axis(const AxisView& axis) {
    require_choice(scales, axis.scale, "an axis's scale");
    require(axis.label.size() <= longest_text, "an axis label is too long");
    for (const auto& end : {axis.from, axis.to})
        require(std::abs(end.value_or(0)) <= 1e300, "an axis must end within ±1e300");
    require(!axis.from || !axis.to || *axis.from < *axis.to, "an axis must start below its end");
}

void validate_anchor(const PlotAnchor& anchor) {
    if (!anchor.plot.empty() && anchor.plot != fit_anchor) quantity_named(anchor.plot);
}

void validate_colour(const std::string& colour) {
    require(colour.empty() || (colour.size() == 7 && colour[0] == '#' &&
                               colour.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos),
            "a colour is written #rrggbb, not " + in_quotes(colour));
}

void validate_line(const Line& line) {
    require(line.label.size() <= 2 * longest_text, "a line's label is too long");
    require(line.x.size() == line.y.size(), fmt::format("the line {} has {} values of x, but {} of y",
                                                        in_quotes(line.label), line.x.size(), line.y.size()));
    require(line.x.size() <= most_line_points, fmt::format("a line may have at most {} points", most_line_points));
    require(line.formula.empty() != line.x.empty(), "a line needs either a formula, or x and y");
    if (!line.formula.empty()) read_line_formula(line.formula);
    validate_anchor(line.anchor);
}

void validate_additions(const View& view) {
    require(view.lines.size() <= most_own_lines, fmt::format("a view may have at most {} lines", most_own_lines));
    std::ranges::for_each(view.lines, validate_line);
    require(view.marks.size() <= most_marks, fmt::format("a view may have at most {} marks", most_marks));
    for (const UserMark& mark : view.marks) {
        require_choice(mark_kinds, mark.kind, "a mark's kind");
        require(mark.text.size() <= longest_text, "a mark's text is too long");
        require(mark.panel >= 0, "a mark's panel counts from 0");
        validate_anchor(mark.anchor);
    }
    require(view.pins.size() <= most_pins, fmt::format("a view may have at most {} pins", most_pins));
    for (const Pin& pin : view.pins) {
        for (const PinnedCurve& pinned : pin) {
            validate_line(pinned.line);
            validate_colour(pinned.colour);
            require(pinned.curve >= -1 && pinned.dash >= 0, "a pin's curve and dash count from 0");
        }
    }
}

void validate_view(const View& view) {
    validate_additions(view);
    if (!view.facet.empty()) setting_named(view.facet);
    require(view.extra_rows.size() <= most_plots, fmt::format("a view may have at most {} extra rows", most_plots));
    require(view.animation.curve >= 0 && view.animation.run >= 0, "an animation's curve and run count from 0");
    require(view.plots.size() <= most_plots, fmt::format("a view may have at most {} plots", most_plots));
    for (const PlotView& plot : view.plots) {
        require(!plot.show.empty() && plot.show.size() <= quantities().size(),
                "a plot must show at least one quantity, each once");
        for (const std::string& key : plot.show) quantity_named(key);
        validate_axis(plot.y);
    }
    validate_axis(view.x);
    require_choice(summaries, view.summary, "summary");
    for (const std::string& key : view.overlays) overlay_named(key);
    require_choice(dot_modes(), view.dots, "dots");
    require_choice(x_measures, view.x_measure, "x_measure");
    require_choice(legend_places, view.legend, "legend");
    require(view.x_power >= 0 && view.x_power <= 10, "x_power must be from 0 to 10");
    require(view.recovered_above >= 0 && view.recovered_above <= 1, "recovered_above must be from 0 to 1");
    require(!view.slope || view.slope->first < view.slope->second, "the slope's range must start below its end");
    const Page& page = view.page;
    require_choice(page_themes, page.theme, "the page's theme");
    require_choice(page_fonts, page.font, "the page's font");
    require(std::min(page.width_mm, page.height_mm) >= 30 && std::max(page.width_mm, page.height_mm) <= 1200,
            "a figure's sides must be from 30 to 1200 mm");
    require(page.dpi >= 30 && page.dpi <= 1200, "dpi must be from 30 to 1200");
    require(page.font_pt >= 4 && page.font_pt <= 72, "font_pt must be from 4 to 72");
    require(page.width_mm * page.height_mm * page.dpi * page.dpi <= 1e8 * 25.4 * 25.4,
            "a figure may have at most 100 million pixels: lower its size or dpi");
}

}  // namespace

void Study::validate() const {
    require(std::ssize(curves) <= most_curves, fmt::format("a study may have at most {} curves", most_curves));
    require(runs >= 1 && runs <= most_runs, fmt::format("runs must be from 1 to {}, not {}", most_runs, runs));
    const std::string too_long = fmt::format("a title, description or label may have at most {} bytes", longest_text);
    require(title.size() <= longest_text && description.size() <= longest_text, too_long);
    for (const Overrides* values : {&settings, &cursor}) {
        for (const auto& [key, value] : *values) (void)setting_named(key).checked(value);
    }
    std::size_t shown_fits = 0;
    for (const Curve& curve : curves) {
        for (const auto& [key, value] : curve.settings) (void)setting_named(key).checked(value);
        require(curve.label.size() <= longest_text, too_long);
        if (!curve.summary.empty()) require_choice(summaries, curve.summary, "summary");
        validate_colour(curve.colour);
        shown_fits += curve.fits.size();
        for (const ShownFit& fit : curve.fits) {
            for (const auto& entry : fit.at) setting_named(entry.first);
            require(fit.run >= 0, "a fit's run counts from 0");
        }
    }
    require(shown_fits <= most_shown_fits, fmt::format("a figure may show at most {} fits", most_shown_fits));
    require(sweeps.size() <= 2, "a study has at most two sweeps");
    require(sweeps.size() < 2 || sweeps[0].over != sweeps[1].over, "sweep and sweep2 must go over different settings");
    auto points = static_cast<double>(curves.size());
    Overrides first_point;
    for (const Sweep& sweep : sweeps) {
        validate_sweep(sweep);
        const std::vector<double> grid = sweep.grid();
        points *= static_cast<double>(grid.size());
        first_point[sweep.over] = grid.front();
    }
    for (std::size_t k = 0; k < curves.size(); ++k) (void)spec(k, first_point);
    require(points <= most_grid_points,
            fmt::format("the study has {} points (curves × sweep), and the limit is {}", points, most_grid_points));
    require(
        points * runs <= most_fits,
        fmt::format("the study has {} fits (curves × sweep × runs), and the limit is {}", points * runs, most_fits));
    validate_view(view);
    require(below.size() <= most_studies_below,
            fmt::format("a figure may have at most {} further studies", most_studies_below));
    std::ranges::for_each(below, &Study::validate);
    if (!linked().empty()) validate_links(*this);
}

}  // namespace descent
