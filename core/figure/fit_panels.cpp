#include "core/figure/fit_panels.hpp"

#include <fmt/core.h>

#include <numbers>

#include "core/figure/axes.hpp"
#include "core/problem/ntk_kernel.hpp"
#include "core/theory/great_circles.hpp"
#include "core/theory/spectrum.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;
using std::numbers::pi;
constexpr Index most_dots = 500;
constexpr Index most_kinks = 300;
constexpr int shown_degree = 12;
const std::string warning_colour = "#d55e00";

Mark mark_of(Kind kind, const Stroke& stroke, const std::string& label, const Vector& x, const Vector& y) {
    Mark mark{.kind = kind, .stroke = stroke, .label = label};
    for (Index k = 0; k < (kind == Kind::dots ? std::min(x.size(), most_dots) : x.size()); ++k)
        mark.points.push_back({x[k], y[k]});
    return mark;
}

Points on_circle(const Vector& angles) {
    return (Points(angles.size(), 2) << angles.array().cos(), angles.array().sin()).finished();
}

/// Where a neuron's input v·x crosses zero on the circle.
Vector circle_kinks(const NamedArray& neurons, bool bias) {
    const Index first = neurons.columns[0] == "sign" ? 1 : 0;
    std::vector<double> angles;
    for (Index j = 0; j < std::min(neurons.values.rows(), most_kinks); ++j) {
        const auto v = neurons.values.row(j).tail(neurons.values.cols() - first);
        const double cosine = bias ? -v[2] / (std::numbers::sqrt2 * std::hypot(v[0], v[1])) : 0;
        if (std::abs(cosine) > 1) continue;
        for (const double side : {-1, 1})
            angles.push_back(std::remainder(std::atan2(v[1], v[0]) + side * std::acos(cosine), 2 * pi));
    }
    return Vector::Map(angles.data(), std::ssize(angles));
}

/// The range holds the truth and the samples, and follows a wild fit only a little way.
void frame_fit(Panel& panel, const std::string& learned_label) {
    std::vector<double> steady;
    std::vector<double> all;
    for (const Mark& mark : panel.marks) {
        for (const Point& point : mark.kind == Kind::rug ? std::vector<Point>{} : mark.points) {
            if (mark.label != learned_label) steady.push_back(point.y);
            all.push_back(point.y);
        }
    }
    Axis widest;
    span_axis(widest, steady, 0.6);
    span_axis(panel.y, steady, 0.15);
    for (double& value : all) value = std::clamp(value, widest.low, widest.high);
    all.insert(all.end(), {panel.y.low, panel.y.high});
    span_axis(panel.y, all, 0);
}

Panel degree_panel(const std::string& y_label, bool log) {
    return {.x = {"Degree", false, -0.6, shown_degree + 0.6, true}, .y = {y_label, log}};
}

Mark bars_of(const std::vector<double>& values, double shift, const Stroke& stroke, const std::string& label) {
    Mark mark{.kind = Kind::bars, .stroke = stroke, .label = label, .bar_width = shift == 0 ? 0.7 : 0.38};
    for (int l = 0; l <= shown_degree && l < std::ssize(values); ++l) mark.points.push_back({l + shift, values[l]});
    return mark;
}

void frame_powers(Panel& panel) {
    double top = 0;
    for (const Mark& mark : panel.marks) {
        for (const Point& point : mark.points) top = std::max(top, point.y);
    }
    const double high = std::pow(10, std::ceil(std::log10(top > 1e-200 ? top : 1) + 0.05));
    span_axis(panel.y, {high * 1e-7, high}, 0);
}

std::vector<double> residual_power(const Trial& trial, const InputSpace& space) {
    const auto residual = [&](const Points& x) -> Vector { return trial.last_fit()->predict(x) - trial.truth_at(x); };
    if (!space.circle()) return rough_degree_power(residual, space.d, shown_degree);
    const Points& x = trial.data()->test().x;
    const Vector values = trial.last_fit()->test - trial.truth_at(x);
    std::vector<QuadratureNode> nodes;
    for (Index k = 0; k < x.rows(); ++k)
        nodes.push_back({std::atan2(x(k, 1), x(k, 0)), 1.0 / static_cast<double>(x.rows()), values[k]});
    const LineBasis basis(space, shown_degree);
    const std::vector<double> coefficients = basis.coefficients(nodes);
    std::vector<double> power(shown_degree + 1);
    for (int k = 0; k < basis.size(); ++k) power[basis.degree_of(k)] += coefficients[k] * coefficients[k];
    return power;
}

Figure hermite_figure(const Trial& trial, const Spectrum& spectrum, const std::string& colour) {
    if (spectrum.hermite.empty() || trial.last_fit()->own_truth)
        return {.notes = {"Hermite coefficients need a truth in u alone."}};
    const Sample& test = trial.data()->test();
    std::vector<QuadratureNode> nodes;
    for (Index k = 0; k < test.x.rows(); ++k) {
        nodes.push_back(
            {test.x(k, 0), 1.0 / static_cast<double>(test.x.rows()), test.truth[k] - trial.last_fit()->test[k]});
    }
    Panel panel = degree_panel("Hermite coefficient", false);
    panel.marks = {bars_of(spectrum.hermite, -0.2, {muted}, "Truth"),
                   bars_of(LineBasis(trial.data()->space(), shown_degree).coefficients(nodes), 0.2, {colour},
                           "Residual (estimated)"),
                   {Kind::horizontal, {muted, 0, 0.4}, {{0, 0}}}};
    if (spectrum.information_exponent) {
        panel.marks.push_back({Kind::vertical,
                               {ink, 3, 0.6},
                               {{*spectrum.information_exponent - 0.5, 0}},
                               {},
                               fmt::format("Information exponent {}", *spectrum.information_exponent)});
    }
    fit_y_axis(panel);
    return {.panels = {panel}};
}

}  // namespace

Panel fit_panel(const Trial& trial, const FitOptions& options, const std::string& colour) {
    const RunData& data = *trial.data();
    const Fit& fit = *trial.last_fit();
    const Points x = data.train().x.topRows(std::min(most_dots, data.train().x.rows()));
    const Vector y = trial.truth_at(x) + data.train().noise.head(x.rows());
    const Stroke truth_stroke = {ink, 1, 0.7};
    const Stroke samples = {ink, 0, x.rows() > 100 ? 0.7 : 1.1, x.rows() > 100 ? 0.35 : 0.8};
    const std::string sample_label =
        x.rows() < data.train().x.rows() ? fmt::format("First {} samples", most_dots) : "Samples";
    const std::string learned = "Learned";
    const bool link = data.truth().function_of_u() && !fit.own_truth;
    const bool sphere = data.space().law == InputLaw::sphere;
    const double reach = sphere ? std::min(1.0, 3.5 / std::sqrt(data.space().d)) : 3.5;
    const Vector line = Vector::LinSpaced(241, -reach, reach);
    const auto truth_over_u = [&](double sign) {
        const Vector u = sign * line;
        return mark_of(Kind::line, truth_stroke, "Truth", line,
                       data.truth().along_line(data.space().circle() ? Vector(u.array().acos()) : u));
    };

    Panel panel{.x = {"u", false, -reach, reach}, .y = {"y"}};
    if (options.model == "single-index") {
        const Vector direction = fit.arrays.at("direction").values.col(1);
        const Matrix& neurons = fit.arrays.at("neurons").values;
        panel.x.label = "Input along the learned direction";
        panel.marks = {mark_of(Kind::line, {colour}, learned, line, fit.predict(line * direction.transpose()))};
        if (link) panel.marks.push_back(truth_over_u(direction[0] < 0 && !options.index.known_link ? -1 : 1));
        if (!options.index.population)
            panel.marks.push_back(mark_of(Kind::dots, samples, sample_label, x * direction, y));
        const Vector kinks = neurons.col(0).cwiseProduct(neurons.col(1)).head(std::min(neurons.rows(), most_kinks)) /
                             (sphere ? std::sqrt(data.space().d) : 1);
        if (!options.index.known_link)
            panel.marks.push_back(mark_of(Kind::rug, {colour},
                                          options.index.train_biases ? "Kinks at the start" : "Kinks", kinks, kinks));
    } else if (data.space().circle()) {
        // The samples' own angles are drawn too, so that an exact fit is seen to pass through them.
        const Vector at = x.col(1).binaryExpr(x.col(0), [](double up, double along) { return std::atan2(up, along); });
        Vector angles = (Vector(361 + at.size()) << Vector::LinSpaced(361, -pi, pi), at).finished();
        std::sort(angles.begin(), angles.end());
        panel.x = {"θ", false, -pi, pi};
        panel.marks = {mark_of(Kind::line, {colour}, learned, angles, fit.predict(on_circle(angles))),
                       mark_of(Kind::line, truth_stroke, "Truth", angles, trial.truth_at(on_circle(angles))),
                       mark_of(Kind::dots, samples, sample_label, at, y)};
        if (const auto neurons = fit.arrays.find("neurons"); neurons != fit.arrays.end()) {
            const Vector kinks = circle_kinks(neurons->second, options.bias);
            const std::string which =
                options.p > most_kinks ? fmt::format("Kinks of the first {}", most_kinks) : "Kinks";
            panel.marks.push_back(mark_of(Kind::rug, {colour, 0, 1, 0.6},
                                          options.model == "network" ? which + " at the start" : which, kinks, kinks));
        }
    } else if (link) {
        panel.marks = {mark_of(Kind::dots, {colour, 0, 0.8, 0.5}, learned, data.test().x.col(0), fit.test),
                       truth_over_u(1), mark_of(Kind::dots, samples, sample_label, x.col(0), y)};
    } else {
        const Index count = std::min(most_dots, fit.test.size());
        const Vector truth = trial.truth_at(data.test().x.topRows(count));
        panel = {.x = {"True value"}, .y = {"Predicted value"}};
        span_axis(panel.x, to_list(truth));
        const Vector ends = Eigen::Vector2d(panel.x.low, panel.x.high);
        panel.marks = {mark_of(Kind::dots, {colour, 0, 0.8, 0.5}, learned, truth, fit.test),
                       mark_of(Kind::line, truth_stroke, "A perfect fit", ends, ends)};
    }
    frame_fit(panel, learned);
    return panel;
}

Figure spectrum_figure(const Trial& trial, const FitOptions& options, const std::string& colour) {
    const InputSpace& space = options.problem.space();
    const auto spectrum = spectrum_of(options.problem.truth, trial.data()->stop());
    if (space.law == InputLaw::gaussian) return hermite_figure(trial, *spectrum, colour);

    Panel power = degree_panel("Power", true);
    const std::vector<double> truth = trial.last_fit()->own_truth
                                          ? rough_degree_power(trial.last_fit()->own_truth, space.d, shown_degree)
                                          : spectrum->degree_power;
    power.marks = {
        bars_of(truth, -0.2, {muted}, "Truth"),
        bars_of(residual_power(trial, space), 0.2, {colour}, space.circle() ? "Residual" : "Residual (estimated)")};
    frame_powers(power);
    Panel kernel = degree_panel("NTK eigenvalue", true);
    kernel.marks = {bars_of(*ntk_eigenvalues(space.d, options.bias, spectrum_degree), 0, {ink, 0, 1, 0.75}, "")};
    frame_powers(kernel);
    if (!options.bias && options.model != "fourier" && options.model != "linear" && options.model != "single-index") {
        for (Panel* panel : {&power, &kernel}) {
            Mark shade{
                .kind = Kind::bars, .stroke = {warning_colour, 0, 1, 0.16}, .label = "Unlearnable", .bar_width = 1};
            for (int l = 3; l <= shown_degree; l += 2) shade.points.push_back({static_cast<double>(l), panel->y.high});
            panel->marks.insert(panel->marks.begin(), shade);
        }
    }
    return {.panels = {power, kernel}};
}

Figure conditioning_figure(const Trial& trial, const FitOptions& options, const std::string& colour) {
    const Vector& values = trial.last_fit()->singular_values;
    if (values.size() == 0)
        return {.notes = {"This model is trained by descent on its own weights, and inverts no feature matrix."}};
    const double n = options.problem.n;
    const double largest = values[0] > 0 ? values[0] : 1;
    const double cutoff = options.ridge > 0 ? std::sqrt(options.penalty()) : options.cutoff * largest;
    const Index rank = (values.array() > cutoff).count();
    Panel panel{.x = {"Singular value's number", false, 0, 1.02 * n + 0.5, true}, .y = {"Singular value", true}};
    span_axis(panel.y,
              {std::max(1e-17 * largest, std::min(cutoff, values.minCoeff()) / 30), 10 * std::max(largest, cutoff)}, 0);
    const Vector numbers = Vector::LinSpaced(values.size(), 1, static_cast<double>(values.size()));
    panel.marks = {mark_of(values.size() > 200 ? Kind::line : Kind::dots, {colour}, "Singular values", numbers, values),
                   {Kind::horizontal,
                    {ink, 1, 0.6},
                    {{0, cutoff}},
                    {},
                    options.ridge > 0 ? "√(n·λ), below which ridge damps" : "Cutoff"},
                   {Kind::vertical, {muted, 3, 0.7}, {{n, 0}}, {}, "n"}};
    panel.marks[0].curve = 0;  // Exact zeros then show as arrowheads.
    panel.title = fmt::format("Rank {} of n = {}", rank, n);
    if (options.ridge > 0) {
        panel.title = fmt::format("{} of n = {} directions are stronger than the ridge", rank, n);
    } else if (rank > 0) {
        panel.title +=
            fmt::format("; the weakest direction amplifies noise {}-fold", short_number(1 / values[rank - 1]));
    }
    return {.panels = {panel}};
}

}  // namespace descent
