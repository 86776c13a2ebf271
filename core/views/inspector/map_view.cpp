// The truth, the learned function and their difference over two inputs, with the samples on them.
#include <algorithm>
#include <set>

#include "core/base/text/spelling.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/views/inspector/decision_map.hpp"
#include "core/views/inspector/input_plane.hpp"

namespace descent {

namespace {

constexpr Index most_mapped_samples = 200;
/// Both stand out from every colour of the map, and from each other.
const std::array<std::string, 2> sample_colours = {"#ff8c1a", "#56c1f5"};

Axis scale_over(const std::string& label, const Vector& values) {
    Axis scale{label};
    span_axis(scale, to_list(values), 0);
    return scale;
}

Panel map_panel(const InputPlane& plane, const std::string& title, const Vector& values, const Axis& scale) {
    return {.title = title,
            .x = plane.axes()[0],
            .y = plane.axes()[1],
            .heat = HeatMap{scale, plane.tiles(values)},
            .square = true};
}

/// Adds the training samples as dots, with these names in the legend. If there are two names, a sample has the second
/// where its entry in `second` is positive.
void add_samples(Panel& panel, const InputPlane& plane, const InspectedFit& run, const std::vector<std::string>& names,
                 const Vector& second = {}) {
    if (!run.spec.learner().trains_on_samples) return;
    const Points& x = run.data.train().x;
    const Index count = std::min(most_mapped_samples, x.rows());
    const double size = count > 100 ? 0.55 : 0.9;
    std::vector<Mark> marks = {{Mark::Kind::dots, {black, 0, 1.45 * size}}};
    for (std::size_t k = 0; k < names.size(); ++k)
        marks.push_back({.kind = Mark::Kind::dots, .stroke = {sample_colours.at(k), 0, size}, .label = names[k]});
    for (Index row = 0; row < count; ++row) {
        for (const int mark : {0, names.size() == 2 && second[row] > 0 ? 2 : 1})
            marks[mark].points.push_back(plane.projection_of(x, row));
    }
    panel.marks.insert(panel.marks.end(), marks.begin(), marks.end());
}

void add_boundary(Panel& panel, const std::vector<Point>& line) {
    panel.marks.push_back({.stroke = {black, 0, 1.7}, .points = line});
    panel.marks.push_back({.stroke = {"#e8384f"}, .points = line, .label = "Learned boundary"});
}

std::vector<Panel> maps_with_truth(const InspectedFit& run, const InputPlane& plane) {
    const Vector truth = plane.values_of([&](const Points& x) { return true_values(run, x); });
    const Vector learned = plane.values_of(run.fit.predict);
    const Vector difference = learned - truth;
    Vector both(2 * truth.size());
    both << truth, learned;
    // The truth and the fit share a colour scale, unless the fit's range is so wide that the truth would have a single
    // colour.
    const auto spread = [](const Vector& values) { return values.maxCoeff() - values.minCoeff(); };
    const bool wild = spread(both) > 2.5 * spread(truth);
    const double reach = difference.cwiseAbs().maxCoeff();
    std::vector<Panel> panels = {
        map_panel(plane, "Truth", truth, scale_over("", wild ? truth : both)),
        map_panel(plane, wild ? "Learned (own scale)" : "Learned", learned, scale_over("", both)),
        map_panel(plane, "Learned − truth", difference, scale_over("", Eigen::Vector2d(-reach, reach)))};

    const std::vector<double> tested = to_list(run.trial.targets(run.data.test()));
    const std::set<double> levels(tested.begin(), tested.end());
    const Sample& train = run.data.train();
    std::vector<std::string> names = {"Samples"};
    const double middle = (*levels.begin() + *levels.rbegin()) / 2;
    if (levels.size() == 2) {
        names = {"Class " + short_number(*levels.begin()), "Class " + short_number(*levels.rbegin())};
        const std::vector<Point> boundary = plane.level_line(learned, middle);
        for (Panel& panel : panels) add_boundary(panel, boundary);
    }
    const Vector above = (run.trial.targets(train) + train.noise).array() - middle;
    for (Panel& panel : panels) add_samples(panel, plane, run, names, above);
    return panels;
}

/// The one map of a task without a truth.
Panel learned_map(const InspectedFit& run, const InputPlane& plane) {
    const Encoding* encoding = run.data.encoding();
    const std::vector<double> found = run.data.values_of(plane.values_of(run.fit.predict));
    const Vector values = Vector::Map(found.data(), std::ssize(found));
    Panel panel =
        map_panel(plane, "Learned", values, scale_over(encoding != nullptr ? encoding->targets().name : "", values));
    add_samples(panel, plane, run, {"Samples"});
    return panel;
}

Figure map_figure(const InspectedFit& run) {
    const InputPlane plane(run);
    const bool classes = run.task().classes() > 0;
    Figure figure{.panels = classes                         ? std::vector{decision_map(run)}
                            : run.task().truth() != nullptr ? maps_with_truth(run, plane)
                                                            : std::vector{learned_map(run, plane)}};
    const Index most_samples = classes ? most_classified_samples : most_mapped_samples;
    std::vector<std::string> remarks;
    if (plane.averages()) remarks.emplace_back("The other inputs are averaged over.");
    if (run.data.train().x.rows() > most_samples && run.spec.learner().trains_on_samples)
        remarks.push_back(first_samples_note(most_samples));
    if (!remarks.empty()) figure.notes = {joined(remarks, " ")};
    return figure;
}

std::string why_no_map(const FitSpec& spec) {
    if (!plane_coordinates(spec.problem()).empty()) return {};
    return "A map needs two inputs, two principal components of data, or a truth that depends on only two inputs.";
}

}  // namespace

InspectorView map_view() {
    return {.key = "map",
            .name = "Two inputs",
            .help = "The truth, what was learned and their difference, over two inputs; for classes, the decision map.",
            .why_not = why_no_map,
            .repeats_first = [](const FitSpec& spec) { return has_decision_map(spec.problem()); },
            .shows_samples = true,
            .show = drawing_finished_fit(map_figure)};
}

}  // namespace descent
