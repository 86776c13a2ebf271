// The tangent kernel as a picture, at the start of the training and at its end.
#include <fmt/format.h>

#include <numeric>

#include "core/learning/learner.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

constexpr Index most_pictured_samples = 60;

struct SampleOrder {
    std::vector<Index> samples;
    std::string name;
};

/// Puts similar samples side by side, so that the picture shows what the kernel takes to be alike.
SampleOrder order_of(const InspectedFit& run, Index count) {
    const Sample& train = run.fit.trained_on(run.data);
    const Points x = train.x.topRows(count);
    const bool classes = run.task().classes() > 0;
    const bool by_place = !classes && (x.cols() == 1 || run.problem().on_circle());
    const Vector places = x.cols() == 2 ? angles_of(x) : Vector(x.col(0));
    const std::vector<double> labels = run.data.values_of(train.labels());
    SampleOrder out{std::vector<Index>(count), classes         ? "class"
                                               : !by_place     ? "label"
                                               : x.cols() == 1 ? "input"
                                                               : "angle"};
    std::iota(out.samples.begin(), out.samples.end(), 0);
    std::ranges::sort(out.samples, {}, [&](Index k) { return std::tuple(by_place ? 0 : labels[k], places[k], k); });
    return out;
}

/// K(x, x′)/√(K(x, x)·K(x′, x′)). Without this, a few inputs of large norm would decide the range of the colour bar.
Matrix cosines_of(const Matrix& kernel) {
    const Vector factors = kernel.diagonal().cwiseMax(1e-300).cwiseSqrt().cwiseInverse();
    return factors.asDiagonal() * kernel * factors.asDiagonal();
}

Panel kernel_panel(const std::string& title, const Matrix& values, const std::string& order, const Axis& scale) {
    const Axis samples = {"Samples, sorted by " + order, false, 0.5, static_cast<double>(values.rows()) + 0.5, true};
    HeatMap heat{scale};
    for (Index row = 0; row < values.rows(); ++row) {
        for (Index column = 0; column < values.cols(); ++column) {
            const Point at = {static_cast<double>(column + 1), static_cast<double>(row + 1)};
            heat.tiles.push_back({{at.x - 0.5, at.y - 0.5}, {at.x + 0.5, at.y + 0.5}, at, values(row, column)});
        }
    }
    return {.title = title, .x = samples, .y = samples, .heat = std::move(heat), .square = true};
}

Figure kernel_figure(const InspectedFit& run) {
    const Index count = std::min<Index>(most_pictured_samples, run.problem().member_n());
    const auto [samples, order] = order_of(run, count);
    const Matrix start = cosines_of(run.fit.tangent_kernel(count, true))(samples, samples);
    const Matrix now = cosines_of(run.fit.tangent_kernel(count, false))(samples, samples);
    Axis scale{"Normalised kernel K(x, x′)"};
    span_axis(scale, {std::min({start.minCoeff(), now.minCoeff(), 0.99}), std::max(start.maxCoeff(), now.maxCoeff())},
              0);
    const Metrics& found = run.fit.metrics;
    const double steps = std::fmin(found[metric::chosen("steps")], run.spec.learner().steps.value());
    Figure figure{.panels = {kernel_panel("At the start", start, order, scale),
                             kernel_panel(fmt::format("At step {:.0f}", steps), now, order, scale)}};
    if (!std::isnan(found[metric::kernel_change] + found[metric::kernel_alignment])) {
        figure.notes = {fmt::format("The kernel's relative change is {}. Its alignment with the labels is {}.",
                                    short_number(found[metric::kernel_change]),
                                    short_number(found[metric::kernel_alignment]))};
    }
    return figure;
}

std::string why_no_moving_kernel(const FitSpec& spec) {
    return spec.learner().kernel_moves ? "" : "This model has no tangent kernel that changes in training.";
}

}  // namespace

InspectorView tangent_kernel_view() {
    return {.key = "tangent_kernel",
            .name = "Kernel",
            .help = "The tangent kernel on some training samples, before and after training.",
            .why_not = why_no_moving_kernel,
            .shows_one_member = true,
            .show = drawing_finished_fit(kernel_figure, {work::tangent_kernel})};
}

}  // namespace descent
