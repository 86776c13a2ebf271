// The network as a diagram in which each neuron shows its own function, replayed through training.
#include <fmt/format.h>

#include "core/learning/learner.hpp"
#include "core/math/statistics.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/input_plane.hpp"

namespace descent {
namespace {

constexpr Index most_drawn_neurons = 8;
constexpr std::size_t most_drawn_layers = 5;
/// The diagram is a square grid of cells, in which each neuron has a box.
constexpr int diagram_cells = 256;
constexpr int box_cells = 26;

/// The inputs, one hidden layer or the outputs.
struct DiagramColumn {
    std::string name;
    /// Each drawn neuron's values on the grid of inputs, as a column.
    Matrix values;
    /// Their weights on the previous column. Empty if the layer that feeds them is not drawn.
    Matrix weights;
};

/// `on_grid` evaluates a function on the grid of inputs.
std::vector<DiagramColumn> diagram_columns(const InspectedFit& run,
                                           const std::function<Matrix(const Predictor&)>& on_grid) {
    const FitInternals& network = run.fit.internals;
    const std::size_t depth = network.connections.size() - 1;
    const Index width = std::min(most_drawn_neurons, network.connections.front().rows());
    const Matrix hidden = on_grid([&](const Points& x) -> Vector {
        Matrix all(x.rows(), width * static_cast<Index>(depth));
        for (Index k = 0; const Matrix& layer : network.neuron_outputs(x))
            all.middleCols(width * k++, width) = layer.leftCols(width);
        return all.reshaped();
    });
    std::vector<DiagramColumn> out = {{"In", on_grid([](const Points& x) -> Vector { return x.reshaped(); })}};
    for (std::size_t k = 0; k < depth; ++k) {
        const bool last = k + 1 == depth;
        if (k + 1 >= most_drawn_layers && !last) continue;
        const bool joined = !last || depth <= most_drawn_layers;
        out.push_back(
            {std::to_string(k + 1), hidden.middleCols(width * static_cast<Index>(k), width),
             joined ? Matrix(network.connections[k].topLeftCorner(width, out.back().values.cols())) : Matrix()});
    }
    Matrix outputs = on_grid(run.fit.predict);
    if (run.task().classes() > 0) outputs = run.data.class_scores(outputs.reshaped());
    const Index count = std::min(most_drawn_neurons, outputs.cols());
    out.push_back({"Out", outputs.leftCols(count), network.connections.back().topLeftCorner(count, width)});
    return out;
}

/// The median size of the values that are not 0. The largest lie in the corners, and would leave the rest pale.
double typical_size(const Vector& values) {
    std::vector<double> sizes = to_list(values.cwiseAbs());
    std::erase(sizes, 0);
    return sizes.empty() ? 1 : median_and_quartiles(sizes).centre;
}

class DiagramDrawing {
public:
    explicit DiagramDrawing(std::vector<DiagramColumn> columns) : columns_(std::move(columns)) {}

    /// The boxes and the connections.
    [[nodiscard]] Panel frame() const {
        Panel panel{.x = {.label = "Layer", .low = -0.5, .high = static_cast<double>(columns_.size()) - 0.5},
                    .y = {.names = {""}},
                    .square = true};
        for (const DiagramColumn& column : columns_) panel.x.names.push_back(column.name);
        panel.marks = connections();
        Mark boxes{.stroke = {muted, 0, 0.45}};
        for_each_neuron([&](std::size_t column, Index neuron, const Vector& /*values*/) {
            for (const auto& [x, y] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}, {0, 0}})
                boxes.points.push_back(in_box(column, neuron, x, y));
            boxes.points.push_back({NAN, NAN});
        });
        panel.marks.push_back(std::move(boxes));
        return panel;
    }

    /// Each neuron's function of one input.
    [[nodiscard]] Mark graphs() const {
        Mark lines{.stroke = {ink, 0, 0.8}};
        for_each_neuron([&](std::size_t column, Index neuron, const Vector& values) {
            const auto last = static_cast<double>(values.size() - 1);
            const double height = 0.45 / std::max(values.cwiseAbs().maxCoeff(), 1e-300);
            for (Index k = 0; k < values.size(); ++k)
                lines.points.push_back(in_box(column, neuron, static_cast<double>(k) / last, 0.5 + height * values[k]));
            lines.points.push_back({NAN, NAN});
        });
        return lines;
    }

    /// Each neuron's function of two inputs. The plane must have `box_cells` tiles a side.
    [[nodiscard]] HeatMap maps(const InputPlane& plane) const {
        Shading all{{-0.5, 0},
                    {static_cast<double>(columns_.size()) - 0.5, 1},
                    diagram_cells,
                    2,
                    std::vector<float>(std::size_t{diagram_cells} * diagram_cells, NAN)};
        for_each_neuron([&](std::size_t column, Index neuron, const Vector& values) {
            const Shading own = plane.shading(to_list(values / typical_size(values)), 2);
            const auto [left, bottom] = corner_of(column, neuron);
            for (Index row = 0; row < box_cells; ++row)
                std::copy_n(own.values.begin() + row * box_cells, box_cells,
                            all.values.begin() + (bottom + row) * diagram_cells + left);
        });
        return {.scale = {"Neuron's output, scaled", false, -1, 1},
                .shading = std::make_shared<Shading>(std::move(all))};
    }

private:
    void for_each_neuron(
        const std::function<void(std::size_t column, Index neuron, const Vector& values)>& visit) const {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            for (Index neuron = 0; const auto values : columns_[column].values.colwise())
                visit(column, neuron++, values);
        }
    }

    /// The cell at the bottom left of a neuron's box.
    [[nodiscard]] std::pair<Index, Index> corner_of(std::size_t column, Index neuron) const {
        constexpr Index pitch = diagram_cells / most_drawn_neurons;
        const auto middle = static_cast<Index>((2 * column + 1) * diagram_cells / (2 * columns_.size()));
        return {middle - box_cells / 2,
                (diagram_cells + pitch * (columns_[column].values.cols() - 1 - 2 * neuron) - box_cells) / 2};
    }

    /// x and y run from 0 to 1 across the box.
    [[nodiscard]] Point in_box(std::size_t column, Index neuron, double x, double y) const {
        const auto [left, bottom] = corner_of(column, neuron);
        return {
            (static_cast<double>(left) + x * box_cells) / diagram_cells * static_cast<double>(columns_.size()) - 0.5,
            (static_cast<double>(bottom) + y * box_cells) / diagram_cells};
    }

    /// There are three strengths for each sign, by the weight's share of the largest in its layer.
    [[nodiscard]] std::vector<Mark> connections() const {
        std::vector<Mark> marks;
        for (const auto& [width, opacity] : {std::pair(0.25, 0.25), {0.5, 0.55}, {0.9, 0.9}}) {
            for (const int sign : {1, 0}) marks.push_back({.stroke = {class_colour(sign), 0, width, opacity}});
        }
        marks[4].label = "Weight above 0";
        marks[5].label = "Weight below 0";
        for (std::size_t column = 1; column < columns_.size(); ++column) {
            const Matrix& weights = columns_[column].weights;
            for (Index entry = 0; entry < weights.size(); ++entry) {
                const Index to = entry % weights.rows();
                const Index from = entry / weights.rows();
                const double share = std::abs(weights(to, from)) / weights.cwiseAbs().maxCoeff();
                const std::size_t strength = share > 0.65 ? 2 : share > 0.3 ? 1 : 0;
                std::vector<Point>& line = marks[2 * strength + (weights(to, from) < 0 ? 1 : 0)].points;
                line.insert(line.end(), {in_box(column - 1, from, 1, 0.5), in_box(column, to, 0, 0.5), {NAN, NAN}});
            }
        }
        return marks;
    }

    std::vector<DiagramColumn> columns_;
};

Panel diagram_panel(const InspectedFit& run) {
    if (run.problem().d() == 2) {
        const InputPlane plane(run, box_cells);
        const DiagramDrawing drawing(
            diagram_columns(run, [&](const Predictor& function) { return plane.values_of(function); }));
        Panel panel = drawing.frame();
        panel.heat = drawing.maps(plane);
        return panel;
    }
    const Points& seen = run.data.test().x;
    const Points line = Vector::LinSpaced(48, seen.minCoeff(), seen.maxCoeff());
    const DiagramDrawing drawing(diagram_columns(run, [&](const Predictor& function) -> Matrix {
        return function(line).reshaped(line.rows(), Eigen::AutoSize);
    }));
    Panel panel = drawing.frame();
    panel.marks.push_back(drawing.graphs());
    return panel;
}

/// Says which neurons are left out, if any are.
std::vector<std::string> diagram_notes(const FitInternals& network) {
    std::vector<std::string> notes = {
        "Each box shows one neuron's output as a function of the inputs. A blank box means 0 everywhere."};
    if (const Index p = network.connections.front().rows(); p > most_drawn_neurons)
        notes.push_back(fmt::format("The first {} of each layer's {} neurons are shown.", most_drawn_neurons, p));
    if (const std::size_t depth = network.connections.size() - 1; depth > most_drawn_layers)
        notes.push_back(
            fmt::format("Of the {} hidden layers, the first {} and the last are shown.", depth, most_drawn_layers - 1));
    return notes;
}

RunView show_diagram(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    const FitSpec descent = descent_only(request, stop);
    const Quantity& error = metric::main_error(descent.problem());
    RunView view{{.panels = {{.x = step_axis(descent.learner()), .marks = {{.stroke = {ink}, .label = error.name}}}}}};
    const auto visit = [&](int step, const InspectedFit& run) {
        view.frames.emplace_back(step, diagram_panel(run)).second.title = fmt::format("The network at step {}", step);
        view.figure.notes = diagram_notes(run.fit.internals);
        Panel& progress = view.figure.panels.front();
        if (step > 0) progress.marks.front().points.push_back({1.0 * step, run.fit.metrics[error]});
        progress.y = {error.name, error.squared_error()};
        fit_y_axis(progress);
    };
    replay_descent(view, request, descent, stop, publish, visit);
    return view;
}

std::string why_no_diagram(const FitSpec& spec) {
    if (!spec.learner().trains_neurons) return needs_trained_neurons;
    return spec.problem().task->ready() && spec.problem().d() <= 2
               ? ""
               : "A neuron's function can be drawn for one or two inputs only.";
}

}  // namespace

InspectorView diagram_view() {
    return {.key = "diagram",
            .name = "Network",
            .help = "The layers as a diagram in which each neuron shows its own function, as it changes in training.",
            .why_not = why_no_diagram,
            .replays = true,
            .shows_one_member = true,
            .show = show_diagram};
}

}  // namespace descent
