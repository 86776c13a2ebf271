#include "core/views/inspector/fit_panel.hpp"

#include <fmt/format.h>

#include <numbers>

#include "core/learning/learner.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/plot/panels/sweep_view.hpp"
#include "core/quantities/quantities.hpp"
#include "core/tasks/data/data_task.hpp"
#include "core/tasks/data/dataset.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/views/inspector/class_panels.hpp"
#include "core/views/inspector/decision_map.hpp"

namespace descent {
namespace {

using Kind = Mark::Kind;
using std::numbers::pi;

constexpr Index most_dots = 500;
constexpr Index most_kinks = 300;

struct FitPlot {
    Axis x;
    Axis y = {"y"};
    Mark learned;
    std::optional<Mark> truth;
    std::vector<Mark> others;
    std::optional<Mark> band;
    bool against_u = false;  ///< Whether x is the first coordinate of a formula's inputs.
};

Mark learned_line(const InspectedFit& run, const Vector& x, const Vector& y) {
    return mark_of(Kind::line, {run.colour, 0, 1.3}, "Learned", x, y);
}

/// If the fit is the mean of a Gaussian process: two of its standard deviations to either side of the learned line,
/// whose points are at the inputs x.
std::optional<Mark> process_band(const InspectedFit& run, const Mark& learned, const Points& x) {
    if (!run.fit.variance || run.problem().n > most_samples_for_variance) return std::nullopt;
    const Vector deviations = run.fit.variance(x).cwiseSqrt();
    Mark band{
        .kind = Kind::band, .stroke = {run.colour, 0, 1, 0.16}, .label = "Gaussian process, ±2 standard deviations"};
    for (Index k = 0; k < deviations.size(); ++k) {
        band.points.push_back({learned.points[k].x, learned.points[k].y - 2 * deviations[k]});
        band.upper.push_back(learned.points[k].y + 2 * deviations[k]);
    }
    return band;
}

Mark learned_dots(const InspectedFit& run, const Vector& x) {
    return mark_of(Kind::dots, {run.colour, 0, 0.9, 0.7}, "Learned", x, run.fit.test);
}

Mark true_line(const Vector& x, const Vector& y, const std::string& label = "Truth") {
    return mark_of(Kind::line, {ink, 1, 0.7}, label, x, y);
}

Sample first_samples(const Sample& sample) {
    const Index count = std::min(most_dots, sample.x.rows());
    return {sample.x.topRows(count), sample.truth.head(count), sample.noise.head(count)};
}

Mark sample_dots(const InspectedFit& run, const Sample& shown, const Vector& at) {
    const bool many = shown.x.rows() > 100;
    return mark_of(Kind::dots,
                   {ink, 0,
                    many                  ? 0.7
                    : shown.x.rows() > 40 ? 1.1
                                          : 1.6,
                    many ? 0.35 : 0.8},
                   shown.x.rows() < run.data.train().x.rows() ? fmt::format("First {} samples", most_dots) : "Samples",
                   at, run.trial.targets(shown) + shown.noise);
}

std::string kink_label(const FitInternals& internals, const std::string& which) {
    return internals.kinks_moved ? which + " at the start" : which;
}

/// The angles at which each neuron's input v·x crosses zero on the circle.
Vector circle_kinks(const Points& neurons, bool bias) {
    std::vector<double> angles;
    for (Index j = 0; j < std::min(neurons.rows(), most_kinks); ++j) {
        const auto v = neurons.row(j);
        const double cosine = bias ? -v[2] / (std::numbers::sqrt2 * std::hypot(v[0], v[1])) : 0;
        if (std::abs(cosine) > 1) continue;
        for (const double side : {-1, 1})
            angles.push_back(std::remainder(std::atan2(v[1], v[0]) + side * std::acos(cosine), 2 * pi));
    }
    return Vector::Map(angles.data(), std::ssize(angles));
}

bool learns_link(const InspectedFit& run) {
    return run.problem().has_link() && !run.fit.own_truth;
}

/// Shades the parts of that axis in which there are test inputs but no training inputs.
void shade_beyond_training(Panel& panel, const InspectedFit& run, const InputSpace& space) {
    const double reach = space.law->reach(space.d);
    for (const auto& [from, to] : {std::pair(panel.x.low, -reach), {reach, panel.x.high}}) {
        if (from >= to || !run.task().test_shift().moves()) continue;
        const double far = 1e6 * (1 + std::max(std::abs(panel.y.low), std::abs(panel.y.high)));
        panel.marks.insert(
            panel.marks.begin(),
            {Kind::band, {muted, 0, 1, 0.12}, {{from, -far}, {to, -far}}, {far, far}, "Beyond the training inputs"});
    }
}

FitPlot along_direction(const InspectedFit& run) {
    const FitInternals& internals = run.fit.internals;
    Axis axis = input_axis(run.problem());
    axis.label = "Input along the learned direction";
    const Vector u = Vector::LinSpaced(241, axis.low, axis.high);
    FitPlot out{.x = axis, .learned = learned_line(run, u, run.fit.predict(u * internals.direction.transpose()))};
    if (learns_link(run)) out.truth = true_line(u, run.problem().truth()->along_u((internals.mirrored ? -1 : 1) * u));
    if (const Sample shown = first_samples(run.data.train()); run.spec.learner().trains_on_samples)
        out.others.push_back(sample_dots(run, shown, shown.x * internals.direction));
    if (const Vector kinks = internals.kinks.head(std::min(internals.kinks.size(), most_kinks)); kinks.size() > 0)
        out.others.push_back(mark_of(Kind::rug, {run.colour}, kink_label(internals, "Kinks"), kinks, kinks));
    return out;
}

FitPlot around_circle(const InspectedFit& run) {
    const Sample shown = first_samples(run.data.train());
    // The samples' own angles are drawn too, so that an exact fit is seen to pass through them.
    const Vector at = angles_of(shown.x);
    Vector angles(361 + at.size());
    angles << Vector::LinSpaced(361, -pi, pi), at;
    std::sort(angles.data(), angles.data() + angles.size());
    const Points x = on_circle(angles);
    FitPlot out{.x = {"θ", false, -pi, pi},
                .learned = learned_line(run, angles, run.fit.predict(x)),
                .truth = true_line(angles, true_values(run, x)),
                .others = {sample_dots(run, shown, at)}};
    out.band = process_band(run, out.learned, x);
    if (const FitInternals& internals = run.fit.internals; internals.neurons.rows() > 0 && run.spec.members() == 1) {
        const Vector kinks = circle_kinks(internals.neurons, run.spec.learner().bias);
        const std::string which =
            internals.neurons.rows() > most_kinks ? fmt::format("Kinks of the first {} neurons", most_kinks) : "Kinks";
        out.others.push_back(mark_of(Kind::rug, {run.colour, 0, 1, 0.6}, kink_label(internals, which), kinks, kinks));
    }
    return out;
}

FitPlot against_u(const InspectedFit& run) {
    const Sample shown = first_samples(run.data.train());
    const Axis axis = input_axis(run.problem());
    const Vector u = Vector::LinSpaced(241, axis.low, axis.high);
    return {.x = axis,
            .learned = learned_dots(run, run.data.test().x.col(0)),
            .truth = true_line(u, run.problem().truth()->along_u(u)),
            .others = {sample_dots(run, shown, shown.x.col(0))},
            .against_u = true};
}

/// For a fit that is a function of u alone.
FitPlot along_u(const InspectedFit& run, const InputSpace& space) {
    const Sample shown = first_samples(run.data.train());
    const Axis axis = input_axis(run.problem());
    Vector u(481 + shown.x.rows());
    u << Vector::LinSpaced(481, axis.low, axis.high), shown.x.col(0);
    std::sort(u.data(), u.data() + u.size());
    Points x = Points::Zero(u.size(), space.d);
    x.col(0) = u;
    FitPlot out{.x = axis,
                .learned = learned_line(run, u, run.fit.predict(x)),
                .others = {sample_dots(run, shown, shown.x.col(0))},
                .against_u = true};
    out.band = process_band(run, out.learned, x);
    if (run.fit.own_truth || learns_link(run))
        out.truth = true_line(u, run.fit.own_truth ? run.fit.own_truth(x) : run.problem().truth()->along_u(u));
    return out;
}

FitPlot predicted_against_true(const InspectedFit& run) {
    const Vector truth = run.trial.targets(first_samples(run.data.test()));
    FitPlot out{.x = {"True value"}, .y = {"Predicted value"}, .learned = learned_dots(run, truth)};
    span_axis(out.x, to_list(truth));
    const Vector ends = Eigen::Vector2d(out.x.low, out.x.high);
    out.others = {true_line(ends, ends, "A perfect fit")};
    return out;
}

/// The name of the file's target column; "target" if its columns have only numbers, or if there is no file.
std::string target_name(const Task& task) {
    const Dataset* dataset = dataset_of(task);
    if (dataset == nullptr) return "target";
    const std::string& name = dataset->targets().name;
    const bool numbered = name.find_first_not_of("0123456789") == std::string::npos;
    return numbered && dataset->table().columns.front().name.empty() ? "target" : name;
}

/// For a task without a truth, in the targets' own units: the fitted curve if there is one input, and otherwise the
/// predicted values against the true ones.
FitPlot without_truth(const InspectedFit& run) {
    const Sample shown = first_samples(run.data.train());
    const Vector u = Vector::LinSpaced(481, shown.x.minCoeff() - 0.2, shown.x.maxCoeff() + 0.2);
    FitPlot out = shown.x.cols() > 1 ? predicted_against_true(run)
                                     : FitPlot{.x = {"Input, after preprocessing", false, u[0], u[u.size() - 1]},
                                               .learned = learned_line(run, u, run.fit.predict(u)),
                                               .others = {sample_dots(run, shown, shown.x.col(0))}};
    const std::string name = target_name(run.task());
    const double mean = run.data.values_of(Vector::Zero(1)).front();  // What an encoding subtracts from the targets.
    const double across = shown.x.cols() > 1 ? mean : 0;
    for (Mark* mark : {&out.learned, &out.others.front()}) {
        for (Point& point : mark->points) point = {point.x + across, point.y + mean};
    }
    if (shown.x.cols() == 1) out.band = process_band(run, out.learned, u);
    out.x = {shown.x.cols() > 1 ? "True " + name : out.x.label, false, out.x.low + across, out.x.high + across};
    out.y.label = shown.x.cols() > 1 ? "Predicted " + name : name;
    return out;
}

/// Two classes and one input: the output, with the samples at their labels.
FitPlot classes_along_input(const InspectedFit& run) {
    const Sample shown = first_samples(run.data.train());
    const Encoding* encoding = run.data.encoding();
    const auto [name, centre, unit] = encoding != nullptr ? encoding->meaning_of(0) : Encoding::InputMeaning{"x"};
    Axis reach;
    span_axis(reach, to_list(side_by_side({run.data.test().x.transpose(), shown.x.transpose()}).reshaped()));
    const Vector u = Vector::LinSpaced(481, reach.low, reach.high);
    FitPlot out{.x = {name, false, centre + unit * reach.low, centre + unit * reach.high},
                .y = {"Output"},
                .learned = learned_line(run, centre + unit * u.array(), run.data.class_scores(run.fit.predict(u))),
                .others = {sample_dots(run, shown, centre + unit * shown.x.col(0).array())}};
    const Vector labels = run.data.class_scores(shown.labels());
    for (Index k = 0; k < labels.size(); ++k) out.others.front().points[k].y = labels[k];
    if (run.task().truth() != nullptr) out.truth = true_line(u, to_outputs(from_outputs(true_values(run, u), 2), 2));
    return out;
}

FitPlot fit_plot_of(const InspectedFit& run) {
    if (run.task().classes() > 0) return classes_along_input(run);
    const InputSpace* space = run.problem().space();
    if (space == nullptr) return without_truth(run);
    // Shifted inputs leave the sphere, and no one coordinate then shows the truth.
    if (space->law->on_sphere && run.task().test_shift().moves()) return predicted_against_true(run);
    if (shows_direction(run)) return along_direction(run);
    if (space->circle()) return around_circle(run);
    if (space->d == 1 || run.spec.learner().features == FeatureKind::polynomials) return along_u(run, *space);
    return learns_link(run) ? against_u(run) : predicted_against_true(run);
}

/// Sets the y range to cover the truth and the samples. It grows only a little for a learned function that goes far
/// beyond them.
void fit_range_to(Axis& axis, const std::vector<Mark>& steady_marks, const Mark& learned) {
    const std::vector<double> steady = heights_of(steady_marks);
    std::vector<double> all = heights_of({learned});
    Axis widest;
    span_axis(widest, steady, 0.6);
    span_axis(axis, steady, 0.15);
    for (double& value : all) value = std::clamp(value, widest.low, widest.high);
    all.insert(all.end(), {axis.low, axis.high});
    span_axis(axis, all, 0);
}

}  // namespace

Axis input_axis(const Problem& problem) {
    const InputSpace& space = *problem.space();
    const double reach = space.law->reach(space.d);
    Axis axis{space.d == 1 ? "x" : "u", false, -reach, reach};
    axis.widen_to(test_range(problem, reach));
    for (const NumberRows::Row& own : problem.samples.rows()) axis.widen_to({.low = own[0], .high = own[0]});
    return axis;
}

double training_error(const InspectedFit& run) {
    const double error = run.fit.metrics[metric::train_mse];
    return error <= rounding_share * run.data.square_error(run.data.train().labels()) ? 0 : error;
}

Mark mark_of(Kind kind, const Stroke& stroke, const std::string& label, const Vector& x, const Vector& y) {
    Mark mark{.kind = kind, .stroke = stroke, .label = label};
    for (Index k = 0; k < (kind == Kind::dots ? std::min(x.size(), most_dots) : x.size()); ++k)
        mark.points.push_back({x[k], y[k]});
    return mark;
}

bool shows_direction(const InspectedFit& run) {
    return run.fit.internals.direction.size() > 0 && run.spec.members() == 1;
}

bool fit_shows_samples(const Problem& problem) {
    return problem.task->classes() == 0 || has_decision_map(problem) || (problem.d() == 1 && problem.outputs() == 1);
}

Panel fit_panel(const InspectedFit& run, Labelled labelled) {
    if (!fit_shows_samples(run.problem())) return confusion_panel(run);
    if (has_decision_map(run.problem())) return decision_map(run);
    FitPlot plot = fit_plot_of(run);
    Panel panel{.x = plot.x, .y = plot.y, .marks = std::move(plot.others)};
    for (Mark& mark : panel.marks) {
        if (labelled == Labelled::curves) mark.label.clear();
    }
    if (plot.truth) panel.marks.insert(panel.marks.begin(), *plot.truth);
    fit_range_to(panel.y, panel.marks, plot.learned);
    plot.learned.learned = true;
    panel.marks.insert(panel.marks.begin(), plot.learned);
    if (plot.band) panel.marks.insert(panel.marks.begin(), *plot.band);
    if (plot.against_u) shade_beyond_training(panel, run, *run.problem().space());
    return panel;
}

}  // namespace descent
