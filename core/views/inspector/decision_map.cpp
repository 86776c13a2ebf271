#include "core/views/inspector/decision_map.hpp"

#include "core/math/statistics.hpp"
#include "core/plot/figure/shading.hpp"
#include "core/views/inspector/class_panels.hpp"
#include "core/views/inspector/input_plane.hpp"

namespace descent {
namespace {

constexpr std::size_t most_named_classes = 12;
constexpr const char* learned_boundary = "Learned boundary";

/// The outputs, scaled so that the labels of two classes are ±1.
Matrix scaled_scores(const InspectedFit& run, const Vector& outputs) {
    return run.data.class_scores(outputs) / run.data.class_scores(run.data.test().truth).cwiseAbs().maxCoeff();
}

/// The colour scale covers 90% of the test outputs. It ends at ±3 at most, so that a fit with huge outputs still shows
/// its boundary.
Axis output_scale(const InspectedFit& run) {
    std::vector<double> sizes = to_list(scaled_scores(run, run.fit.test).cwiseAbs());
    std::ranges::sort(sizes);
    const double usual = quantile(sizes, 0.9);
    const double reach = usual > 0 ? std::min(1.2 * usual, 3.0) : 1;
    return {"Output", false, -reach, reach};
}

void add_boundaries(Panel& panel, const InspectedFit& run, const InputPlane& plane, const Matrix& scores) {
    const auto add = [&](const Stroke& stroke, const std::string& label, const Vector& values, double level) {
        panel.marks.push_back({.stroke = stroke,
                               .points = plane.level_line(values, level),
                               .label = label,
                               .learned = label == learned_boundary});
    };
    if (run.task().truth() != nullptr)
        add({muted, 1, 0.8}, "True boundary", plane.values_of([&](const Points& x) { return true_values(run, x); }), 0);
    for (const double level : {-1, 1}) {
        if (scores.cols() == 1 && !run.fit.support.empty()) add({ink, 3, 0.7}, "Output ±1", scores, level);
    }
    if (scores.cols() == 1) return add({ink, 0, 0.9}, learned_boundary, scores, 0);
    for (Index own = 0; own < scores.cols(); ++own) {
        Matrix others = scores;
        others.col(own).setConstant(-INFINITY);
        add({ink, 0, 0.7}, learned_boundary, scores.col(own) - others.rowwise().maxCoeff(), 0);
    }
}

void add_classified_samples(Panel& panel, const InspectedFit& run, const InputPlane& plane) {
    if (!run.spec.learner().trains_on_samples) return;
    const Sample& train = run.data.train();
    const std::vector<double> labels = run.data.values_of(train.labels());
    const std::vector<double> truths = run.data.values_of(train.truth);
    const Index count = std::min(most_classified_samples, train.x.rows());
    const double size = count > 250 ? 1.1 : count > 80 ? 1.3 : count > 30 ? 1.6 : 2;
    const auto dots = [](const Stroke& stroke, const std::string& label = {}) {
        return Mark{.kind = Mark::Kind::dots, .stroke = stroke, .label = label};
    };
    const std::vector<std::string> names = class_names(run.task());
    std::vector<Mark> classes;
    for (const std::string& name : names) {
        const bool numbered = name.find_first_not_of("0123456789.+-−") == std::string::npos;
        classes.push_back(dots({class_colour(static_cast<int>(classes.size())), 0, size},
                               names.size() > most_named_classes ? "" : (numbered ? "Class " : "") + name));
    }
    Mark rims = dots({paper, 0, size + 0.3});
    Mark wrong = dots({ink, 0, 1.15 * size, 1, Symbol::plus}, "Wrong label");
    Mark support = dots({ink, 0, size + 0.1, 0.8, Symbol::circle}, "Support vector");
    for (Index row = 0; row < count; ++row) {
        const Point place = rims.points.emplace_back(plane.projection_of(train.x, row));
        classes[static_cast<std::size_t>(labels[row])].points.push_back(place);
        if (labels[row] != truths[row]) wrong.points.push_back(place);
        if (std::ranges::binary_search(run.fit.support, row)) support.points.push_back(place);
    }
    panel.marks.push_back(std::move(rims));
    std::ranges::move(classes, std::back_inserter(panel.marks));
    for (Mark* mark : {&wrong, &support}) {
        if (!mark->points.empty()) panel.marks.push_back(std::move(*mark));
    }
}

}  // namespace

bool has_decision_map(const Problem& problem) {
    return problem.task->ready() && problem.task->classes() > 0 && problem.d() == 2;
}

Panel decision_map(const InspectedFit& run) {
    const InputPlane plane(run, 96);
    const int classes = run.task().classes();
    const Matrix scores = scaled_scores(run, plane.values_of(run.fit.predict).reshaped());
    const std::vector<double> shades = classes == 2 ? to_list(scores) : from_outputs(scores.reshaped(), classes);
    const Axis scale = classes == 2 ? output_scale(run) : Axis{"Class", false, -0.5, classes - 0.5};
    Panel panel{.x = plane.axes()[0],
                .y = plane.axes()[1],
                .heat = HeatMap{.scale = scale, .shading = std::make_shared<Shading>(plane.shading(shades, classes))},
                .square = true};
    add_boundaries(panel, run, plane, scores);
    add_classified_samples(panel, run, plane);
    return panel;
}

}  // namespace descent
