// The truth and a fit's residual, degree by degree.
#include <fmt/format.h>

#include "core/plot/figure/axes.hpp"
#include "core/theory/great_circles.hpp"
#include "core/theory/spectrum.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;

constexpr int shown_degree = 12;
const Axis degree_axis = {"Degree", false, -0.6, shown_degree + 0.6, true};

Mark bars_of(const std::vector<double>& values, double shift, const Stroke& stroke, const std::string& label) {
    Mark mark{.kind = Kind::bars, .stroke = stroke, .label = label, .bar_width = shift == 0 ? 0.7 : 0.38};
    for (int l = 0; l <= shown_degree && l < std::ssize(values); ++l) mark.points.push_back({l + shift, values[l]});
    return mark;
}

void shade_zero_modes(Panel& panel, const InspectedFit& run) {
    const ZeroModes modes = zero_modes_of(run.spec.learner(), run.problem());
    Mark shade{.kind = Kind::bars, .stroke = {muted, 0, 1, 0.16}, .label = "Unlearnable", .bar_width = 1};
    for (int l = 0; l <= shown_degree; ++l) {
        if (!modes.contains(l)) continue;
        shade.points.push_back({static_cast<double>(l), panel.y.high});
        if (panel.y.low < 0) shade.points.push_back({static_cast<double>(l), panel.y.low});
    }
    if (!shade.points.empty()) panel.marks.insert(panel.marks.begin(), shade);
}

/// These bars on a log axis of seven decades.
Panel power_panel(const InspectedFit& run, const std::string& y_label, std::vector<Mark> bars) {
    Panel panel{.x = degree_axis, .y = {y_label, true}, .marks = std::move(bars)};
    double top = 0;
    for (const Mark& mark : panel.marks) {
        for (const Point& point : mark.points) top = std::max(top, point.y);
    }
    const double high = std::pow(10, std::ceil(std::log10(top > 1e-200 ? top : 1) + 0.05));
    span_axis(panel.y, {high * 1e-7, high}, 0);
    shade_zero_modes(panel, run);
    return panel;
}

/// Estimates a function's coefficients in the basis from its values at the test points. `places` has each point's u, or
/// its angle on the circle.
std::vector<double> sampled_coefficients(const LineBasis& basis, const Sample& test, const Vector& places,
                                         const Vector& values) {
    std::vector<QuadratureNode> nodes;
    const auto count = static_cast<double>(places.size());
    for (Index k = 0; k < places.size(); ++k)
        nodes.push_back({places[k], (test.weights.size() > 0 ? test.weights[k] : 1) / count, values[k]});
    return basis.coefficients(nodes);
}

std::vector<double> residual_power(const InspectedFit& run, const InputSpace& space, const LineBasis& basis) {
    const auto residual = [&](const Points& x) -> Vector { return run.fit.predict(x) - true_values(run, x); };
    if (!space.circle()) return rough_degree_power(residual, space.d, shown_degree);
    const Sample& test = run.data.test();
    return basis.power_by_degree(
        sampled_coefficients(basis, test, angles_of(test.x), run.fit.test - run.trial.targets(test)));
}

Figure coefficient_figure(const InspectedFit& run, const Spectrum& spectrum, const LineBasis& basis) {
    if (spectrum.coefficients.empty() || run.fit.own_truth)
        return {.notes = {basis.name() + " coefficients need a truth that depends only on u."}};
    const Sample& test = run.data.test();
    Panel panel{.x = degree_axis, .y = {basis.name() + " coefficient"}};
    panel.marks = {bars_of(spectrum.coefficients, -0.2, {muted}, "Truth"),
                   bars_of(sampled_coefficients(basis, test, test.x.col(0), test.truth - run.fit.test), 0.2,
                           {run.colour}, "Residual (estimated)"),
                   {Kind::horizontal, {muted, 0, 0.4}, {{0, 0}}}};
    if (const auto exponent = spectrum.information_exponent) {
        const std::string label = fmt::format("Information exponent {}", *exponent);
        panel.marks.push_back({Kind::vertical, {ink, 3, 0.6}, {{*exponent - 0.5, 0}}, {}, label});
    }
    fit_y_axis(panel);
    shade_zero_modes(panel, run);
    return {.panels = {panel}};
}

Figure spectrum_figure(const InspectedFit& run) {
    const TruthOptions& options = *run.task().truth();
    const InputSpace& space = options.space;
    const LineBasis basis = space.basis(shown_degree);
    const auto spectrum = spectrum_of(options, run.data.stop());
    if (!space.law->on_sphere) return coefficient_figure(run, *spectrum, basis);
    const std::vector<double> truth =
        run.fit.own_truth ? rough_degree_power(run.fit.own_truth, space.d, shown_degree) : spectrum->degree_power;
    const Mark residual = bars_of(residual_power(run, space, basis), 0.2, {run.colour},
                                  space.circle() ? "Residual" : "Residual (estimated)");
    const Panel power = power_panel(run, "Power", {bars_of(truth, -0.2, {muted}, "Truth"), residual});
    if (!run.spec.learner().kernel) return {.panels = {power}};
    const Kernel& kernel = *run.spec.learner().kernel;
    const Mark eigenvalues = bars_of(*kernel.eigenvalues(space.d, spectrum_degree), 0, {ink, 0, 1, 0.75}, "");
    return {.panels = {power, power_panel(run, "Eigenvalue (" + kernel.kind->short_name + ")", {eigenvalues})}};
}

std::string why_no_spectrum(const FitSpec& spec) {
    if (spec.problem().task->labels_by_sign())
        return "The spectrum is for regression: a classifier learns only the sign of the truth, not its values.";
    if (spec.problem().task->test_shift().moves())
        return "The spectrum is measured on the test inputs, so they must have the same distribution as the training "
               "inputs.";
    if (spec.problem().space() != nullptr) return {};
    return "A spectrum needs an orthogonal basis, and there is none for " + spec.problem().task->name() + ".";
}

}  // namespace

InspectorView spectrum_view() {
    return {.key = "spectrum",
            .name = "Spectrum",
            .help = "The truth and the residual (what the fit misses), split by polynomial degree or frequency.",
            .why_not = why_no_spectrum,
            .show = drawing_finished_fit(spectrum_figure)};
}

}  // namespace descent
