// The residual by frequency, replayed through training.
#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "core/learning/learner.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

constexpr Index frequency_grid = 512;
constexpr Index most_frequencies = 48;
constexpr std::size_t most_followed_frequencies = 6;

/// Splits a function into whole waves around the circle, or into half waves of the cosine over an interval.
class Waves {
public:
    explicit Waves(const InputSpace& space) : circle_(space.circle()) {
        const Vector shares = (Vector::LinSpaced(frequency_grid, 0, frequency_grid - 1).array() + 0.5) / frequency_grid;
        angles_ = (circle_ ? 2 : 1) * std::numbers::pi * shares;
        inputs = circle_ ? on_circle(angles_) : Points(space.law->reach(1) * (2 * shares.array() - 1));
    }

    /// The amplitude at each frequency, of the function with these values at `inputs`.
    [[nodiscard]] Vector amplitudes(const Vector& values) const {
        Vector out(most_frequencies + 1);
        for (Index k = 0; k < out.size(); ++k) {
            const Eigen::ArrayXd phases = static_cast<double>(k) * angles_;
            const double sine = circle_ ? (phases.sin() * values.array()).mean() : 0;
            out[k] = (k == 0 ? 1 : 2) * std::hypot((phases.cos() * values.array()).mean(), sine);
        }
        return out;
    }
    [[nodiscard]] std::string unit() const {
        return circle_ ? "Frequency" : "Frequency (half waves over the inputs' range)";
    }

    Points inputs;

private:
    bool circle_;
    Vector angles_;
};

/// The truth's strongest frequencies, in rising order.
std::vector<Index> strongest_frequencies(const Vector& truth) {
    std::vector<Index> out(truth.size());
    std::iota(out.begin(), out.end(), 0);
    std::ranges::stable_sort(out, std::greater(), [&](Index k) { return truth[k]; });
    out.resize(most_followed_frequencies);
    std::erase_if(out, [&](Index k) { return !(truth[k] > 0.02 * truth.maxCoeff()); });
    std::ranges::sort(out);
    return out;
}

Mark amplitude_bars(const Vector& amplitudes, double shift, const Stroke& stroke, const std::string& label) {
    Mark mark{.kind = Mark::Kind::bars, .stroke = stroke, .label = label, .bar_width = 0.38};
    for (Index k = 0; k < amplitudes.size(); ++k)
        mark.points.push_back({static_cast<double>(k) + shift, amplitudes[k]});
    return mark;
}

RunView show_frequencies(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    const FitSpec descent = descent_only(request, stop);
    const Waves waves(*descent.problem().space());
    RunView view{{.panels = {{.x = step_axis(descent.learner()),
                              .y = {"Share of the amplitude not yet learned", false, -0.04, 1.25}}}}};
    const auto visit = [&](int step, const InspectedFit& run) {
        const Vector values = true_values(run, waves.inputs);
        const Vector truth = waves.amplitudes(values);
        const Vector residual = waves.amplitudes(values - run.fit.predict(waves.inputs));
        const std::vector<Index> followed = strongest_frequencies(truth);
        std::vector<Mark>& lines = view.figure.panels.front().marks;
        for (int k = 0; k < std::ssize(followed); ++k) {
            if (step == 0) {
                lines.push_back({.stroke = series_stroke(k), .label = fmt::format("Frequency {}", followed[k])});
            } else {
                lines[k].points.push_back({1.0 * step, residual[followed[k]] / truth[followed[k]]});
            }
        }
        const Index last = std::clamp<Index>(followed.empty() ? 0 : followed.back() + 3, 10, most_frequencies);
        view.frames.emplace_back(step,
                                 Panel{.title = fmt::format("At step {}", step),
                                       .x = {waves.unit(), false, -0.6, static_cast<double>(last) + 0.6, true},
                                       .y = {"Amplitude", false, 0, followed.empty() ? 1 : 1.25 * truth.maxCoeff()},
                                       .marks = {amplitude_bars(truth, -0.2, {muted, 0, 1, 0.5}, "Truth"),
                                                 amplitude_bars(residual, 0.2, {ink}, "Residual")}});
    };
    replay_descent(view, request, descent, stop, publish, visit);
    return view;
}

std::string why_no_frequencies(const FitSpec& spec) {
    if (!spec.learner().steps) return needs_steps;
    const InputSpace* space = spec.problem().space();
    const bool has_waves = space != nullptr && (space->circle() || (space->d == 1 && space->law->levels == 0));
    return has_waves && spec.problem().task->classes() == 0 ? "" : needs_one_input;
}

}  // namespace

InspectorView frequencies_view() {
    return {.key = "frequencies",
            .name = "Frequencies",
            .help = "How much of each of the truth's frequencies is left to learn, as training replays.",
            .why_not = why_no_frequencies,
            .replays = true,
            .show = show_frequencies};
}

}  // namespace descent
