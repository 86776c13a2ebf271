// Each neuron as a point in the plane of two hidden directions, with its trail through training.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/learning/learner.hpp"
#include "core/learning/probes/subspace.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

constexpr Index most_shown_neurons = 500;
constexpr std::size_t trail_points = 9;

struct NeuronPlane {
    Matrix directions;  ///< Two columns, on embedded inputs.
    std::array<std::string, 2> names;
};

/// "x2" for a coordinate, and otherwise "direction 2".
std::string direction_name(const Matrix& directions, Index number) {
    Index coordinate = 0;
    const bool is_coordinate = directions.col(number).maxCoeff(&coordinate) > 1 - 1e-9;
    return is_coordinate ? fmt::format("x{}", coordinate + 1) : fmt::format("direction {}", number + 1);
}

/// The plane of the truth's first two hidden directions. If it has only one, the second is a direction that it does not
/// use. If it has none, they are the two leading directions of the trained neurons, or the inputs themselves if d ≤ 2.
NeuronPlane plane_of(const RunRequest& request, const FitSpec& descent, const std::stop_token& stop) {
    const Problem& problem = descent.problem();
    const Matrix hidden = hidden_directions(problem);
    NeuronPlane out{Matrix::Identity(descent.learner().embedded_d(problem), 2)};
    if (hidden.size() == 0) {
        out.names = {"Weight on x1", problem.d() == 1 ? "Bias" : "Weight on x2"};
        Trial trial(request.seed, request.run, stop);
        if (problem.d() <= 2 || trial.fit(descent, {work::internals}).status != Status::ok) return out;
        const FitInternals& end = trial.last_fit()->internals;
        out.directions.topRows(problem.d()) = leading_directions(end.trained, end.top, problem.d(), 2);
        out.names = {"Weight on learned direction 1", "Weight on learned direction 2"};
        return out;
    }
    Index least_used = 0;
    hidden.col(0).cwiseAbs().minCoeff(&least_used);
    const Vector unused = Vector::Unit(problem.d(), least_used) - hidden(least_used, 0) * hidden.col(0);
    const Matrix plane = hidden.cols() > 1 ? hidden.leftCols(2) : side_by_side({hidden, unused.normalized()});
    out.directions.topRows(problem.d()) = plane;
    for (int k = 0; k < 2; ++k)
        out.names.at(k) =
            fmt::format("Weight on {} ({})", direction_name(plane, k), k < hidden.cols() ? "hidden" : "unused");
    return out;
}

/// The index of the neuron's colour. There are three shades for each sign of its top weight, with the weakest first so
/// that strong neurons are drawn on top. With several outputs, the largest weight counts.
std::size_t shade_of(const Matrix& top, Index neuron, double typical) {
    Index output = 0;
    const double size = top.row(neuron).cwiseAbs().maxCoeff(&output) / typical;
    return (size < 0.45 ? 0 : size < 0.95 ? 2 : 4) + (top(neuron, output) < 0 ? 1 : 0);
}

/// The neurons as dots with trails. `places` has their positions at each step that was shown so far.
std::vector<Mark> neuron_marks(const std::vector<Matrix>& places, const Matrix& top) {
    // None of these is in the curves' palette.
    const std::array<std::string, 6> colours = {"#eba3b4", "#96d0d6", "#d95f7e", "#45a9b5", "#c2184b", "#007c8a"};
    std::vector<Mark> marks;
    for (std::size_t k = 4; k < 6; ++k) marks.push_back({.stroke = {colours.at(k), 0, 0.3, 0.35}, .hairlines = true});
    for (const std::string& colour : colours)
        marks.push_back({.kind = Mark::Kind::dots, .stroke = {colour, 0, 1.3, 0.9}});
    marks[6].label = "Top weight above 0";
    marks[7].label = "Top weight below 0";
    const double typical = std::sqrt(top.rowwise().squaredNorm().mean());
    const std::size_t last = places.size() - 1;
    const std::size_t joints = std::min(last, trail_points);
    for (Index j = 0; j < places.back().rows(); ++j) {
        const auto point = [&](std::size_t visit) { return Point{places[visit](j, 0), places[visit](j, 1)}; };
        const std::size_t shade = shade_of(top, j, typical);
        marks[2 + shade].points.push_back(point(last));
        if (joints == 0) continue;
        std::vector<Point>& trail = marks[shade % 2].points;
        for (std::size_t k = 0; k <= joints; ++k) trail.push_back(point(k * last / joints));
        trail.push_back({NAN, NAN});
    }
    return marks;
}

/// Adds this step to the plot of progress: the correlation with each hidden direction, or else the test error.
void extend_progress(Panel& panel, int step, const InspectedFit& run, const Matrix& hidden, const std::string& colour) {
    const Metrics& found = run.fit.metrics;
    const Quantity& error = metric::main_error(run.problem());
    const bool correlated = !std::isnan(found[metric::correlation_of(0)]);
    const int lines = correlated ? std::min<int>(metric::most_hidden_coordinates, static_cast<int>(hidden.cols())) : 1;
    for (int k = 0; k < lines; ++k) {
        if (k == std::ssize(panel.marks))
            panel.marks.push_back({.stroke = {colour, k}, .label = correlated ? direction_name(hidden, k) : ""});
        if (step > 0)
            panel.marks[k].points.push_back({1.0 * step, found[correlated ? metric::correlation_of(k) : error]});
    }
    panel.y = correlated ? Axis{"Correlation", false, -0.03, 1.06} : Axis{error.name, error.squared_error()};
    if (!correlated) fit_y_axis(panel);
}

RunView show_neurons(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    const FitSpec descent = descent_only(request, stop);
    const NeuronPlane plane = plane_of(request, descent, stop);
    const Matrix hidden = hidden_directions(descent.problem());
    RunView view{{.panels = {{.x = step_axis(descent.learner())}}}};
    std::vector<Matrix> places;
    double reach = 3;
    const auto visit = [&](int step, const InspectedFit& run) {
        const FitInternals& now = run.fit.internals;
        const Index shown = std::min(now.trained.rows(), most_shown_neurons);
        reach = std::max(
            reach, 1.05 * places.emplace_back(now.trained.topRows(shown) * plane.directions).cwiseAbs().maxCoeff());
        const std::string which =
            shown < now.trained.rows() ? fmt::format("The first {} neurons", shown) : "The neurons";
        view.frames.emplace_back(step, Panel{.title = fmt::format("{} at step {}", which, step),
                                             .x = {plane.names[0], false, -reach, reach},
                                             .y = {plane.names[1], false, -reach, reach},
                                             .marks = neuron_marks(places, now.top),
                                             .square = true});
        extend_progress(view.figure.panels.front(), step, run, hidden, request.colour);
    };
    // Only the weights matter here, so a small test set keeps the many steps quick.
    const FitSpec quick = descent.with({{"test_points", std::min(500.0, 1.0 * descent.problem().test_points)}});
    replay_descent(view, request, quick, stop, publish, visit, 220);
    return view;
}

std::string why_no_neurons(const FitSpec& spec) {
    if (!spec.learner().trains_neurons) return needs_trained_neurons;
    return spec.learner().embedded_d(spec.problem()) < 2
               ? "This plot needs two weights for each neuron, and here each has one: turn on bias."
               : "";
}

}  // namespace

InspectorView neurons_view() {
    return {.key = "neurons",
            .name = "Neurons",
            .help = "Each neuron's weights along two directions of the input, as they change in training.",
            .why_not = why_no_neurons,
            .replays = true,
            .shows_one_member = true,
            .show = show_neurons};
}

}  // namespace descent
