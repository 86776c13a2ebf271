// A fit's coefficients: as lines along the sweep, such as the lasso's path, or as bars if there is no sweep.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/base/system/machine.hpp"
#include "core/math/statistics.hpp"
#include "core/plot/figure/axes.hpp"
#include "core/run/memory.hpp"
#include "core/tasks/data/encoding.hpp"
#include "core/views/inspector/class_panels.hpp"
#include "core/views/inspector/refit.hpp"

namespace descent {
namespace {

constexpr std::size_t most_named_coefficients = 8;
constexpr std::size_t most_drawn_coefficients = 200;
constexpr std::size_t most_coefficient_bars = 12;

/// A coefficient is known by its feature and its output.
using CoefficientId = std::pair<Index, Index>;

struct Coefficients {
    Matrix values;                               ///< A row for each feature, and a column for each output.
    std::map<CoefficientId, std::string> names;  ///< Of the largest ones.
    std::string axis_label;
    std::string failure;  ///< If set, there are no values.

    [[nodiscard]] double at(const CoefficientId& id) const {
        return !failure.empty()                                        ? NAN
               : id.first < values.rows() && id.second < values.cols() ? values(id.first, id.second)
                                                                       : 0;
    }
};

std::string feature_name(FeatureKind kind, const Encoding* encoding, Index feature) {
    switch (kind) {
        case FeatureKind::coordinates:
            return encoding != nullptr ? encoding->meaning_of(feature).name : fmt::format("x{}", feature + 1);
        case FeatureKind::polynomials: return fmt::format("Degree {}", feature);
        case FeatureKind::basis_functions:
            return feature == 0 ? "Constant"
                                : fmt::format("{} {}θ", feature % 2 == 1 ? "cos" : "sin", (feature + 1) / 2);
        case FeatureKind::other: break;
    }
    return fmt::format("Weight {}", feature + 1);
}

std::string coefficient_name(const Learner& learner, const RunData& data, const CoefficientId& id) {
    const auto [feature, output] = id;
    const std::string name = feature_name(learner.features, data.encoding(), feature);
    return data.problem().outputs() == 1 ? name : name + ", class " + class_names(*data.problem().task)[output];
}

/// The coefficients that are not 0, by falling size, and at most `count` of them.
std::vector<CoefficientId> largest_of(const Matrix& values, std::size_t count) {
    std::vector<Index> places;
    for (Index k = 0; k < values.size(); ++k) {
        if (values(k) != 0) places.push_back(k);
    }
    const auto end = places.begin() + static_cast<std::ptrdiff_t>(std::min(count, places.size()));
    std::ranges::partial_sort(places, end, {}, [&](Index k) { return std::pair(-std::abs(values(k)), k); });
    std::vector<CoefficientId> ids;
    for (const Index k : std::span(places.begin(), end)) ids.emplace_back(k % values.rows(), k / values.rows());
    return ids;
}

Coefficients coefficients_of(Trial& trial, const FitSpec& spec) {
    if (const std::string shortfall = memory_shortfall(spec, memory_budget()); !shortfall.empty())
        return {.failure = "This fit " + shortfall + "."};
    const Row row = trial.fit(spec, {work::internals});
    if (row.status != Status::ok) return {.failure = failure_note(row)};
    const Fit& fit = *trial.last_fit();
    const RunData& data = *trial.data();
    // A model whose weights are not its coefficients gives those as a table.
    const auto table = fit.internals.arrays.find("coefficients");
    Coefficients out{table != fit.internals.arrays.end()
                         ? table->second.values
                         : Matrix(fit.parameters().reshaped(Eigen::AutoSize, data.problem().outputs()))};
    for (const CoefficientId& id : largest_of(out.values, most_drawn_coefficients))
        out.names[id] = coefficient_name(spec.learner(), data, id);
    const bool scaled = spec.learner().features == FeatureKind::coordinates && data.problem().task->standardizes();
    out.axis_label = scaled ? "Coefficient (standardised inputs)" : "Coefficient";
    return out;
}

std::string nonzero_words(const Coefficients& found) {
    return fmt::format("{} of {} coefficients are not 0", (found.values.array() != 0).count(), found.values.size());
}

Figure coefficient_bars(const Coefficients& found, const std::string& colour) {
    if (!found.failure.empty()) return {.notes = {found.failure}};
    std::vector<CoefficientId> ids = largest_of(found.values, most_coefficient_bars);
    if (ids.empty()) return {.notes = {"All coefficients are 0."}};
    Mark bars{.kind = Mark::Kind::bars, .stroke = {colour}};
    std::vector<std::string> names;
    for (const CoefficientId& id : ids) {
        bars.points.push_back({static_cast<double>(names.size()), found.at(id)});
        names.push_back(found.names.at(id));
    }
    Panel panel{.title = nonzero_words(found),
                .x = named_axis("Features with the largest coefficients", names),
                .y = {found.axis_label},
                .marks = {bars, {Mark::Kind::horizontal, {muted, 0, 0.4}, {{0, 0}}}}};
    span_axis(panel.y, {std::min(0.0, found.values.minCoeff()), std::max(0.0, found.values.maxCoeff())}, 0.06);
    return {.panels = {panel}};
}

/// `found` has the first points of the sweep.
Figure coefficient_paths(const SweepOfRun& sweep, const std::vector<Coefficients>& found) {
    // Coefficients are ranked by their summed sizes along the sweep. Each size is divided by the largest at its point,
    // so that a peak does not decide the ranking.
    std::map<CoefficientId, double> shares;
    std::map<CoefficientId, std::string> names;
    std::vector<double> heights = {0};
    std::vector<double> sizes;
    Panel panel{.x = sweep.axis, .y = {"Coefficient"}};
    for (const Coefficients& point : found) {
        if (point.names.empty()) continue;
        const double largest = sizes.emplace_back(point.values.cwiseAbs().maxCoeff());
        heights.insert(heights.end(), {point.values.minCoeff(), point.values.maxCoeff()});
        for (const auto& [id, name] : point.names) shares[id] += std::abs(point.at(id)) / largest;
        names.insert(point.names.begin(), point.names.end());
        panel.y.label = point.axis_label;
    }
    if (shares.empty())
        return {.notes = {found.back().failure.empty() ? "All coefficients are 0." : found.back().failure}};
    std::vector<std::pair<CoefficientId, double>> ranked(shares.begin(), shares.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.second; });
    ranked.resize(std::min(ranked.size(), most_drawn_coefficients));

    Mark others{.stroke = {muted, 0, 0.35, 0.6}, .label = "Others", .hairlines = true};
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        const CoefficientId& id = ranked[rank].first;
        Mark& line = rank >= most_named_coefficients
                         ? others
                         : panel.marks.emplace_back(Mark{
                               .stroke = series_stroke(static_cast<int>(rank)), .label = names.at(id), .curve = 0});
        for (std::size_t k = 0; k < found.size(); ++k) line.points.push_back({sweep.points[k].x, found[k].at(id)});
        if (&line == &others) line.points.push_back({NAN, NAN});
    }
    if (!others.points.empty()) panel.marks.insert(panel.marks.begin(), std::move(others));
    panel.marks.push_back({Mark::Kind::vertical, {ink, 0, 0.6, 0.55}, {{sweep.points[sweep.own].x, 0}}});
    // Near a peak the coefficients can be thousands of times their usual size, and are cut off.
    const double limit = 5 * median_and_quartiles(sizes).centre;
    for (double& height : heights) height = std::clamp(height, -limit, limit);
    span_axis(panel.y, heights, 0.06);
    if (sweep.own < found.size() && found[sweep.own].failure.empty())
        panel.title = "At the vertical line, " + nonzero_words(found[sweep.own]);
    Figure figure{.panels = {panel}};
    if (shares.size() > ranked.size())
        figure.notes = {fmt::format("Only the {} largest coefficients are drawn.", ranked.size())};
    return figure;
}

RunView show_coefficients(const RunRequest& request, const std::stop_token& stop, const Publish& publish) {
    std::optional<Trial> trial(std::in_place, request.seed, request.run, stop);
    const SweepOfRun sweep = request.sweep ? request.sweep() : SweepOfRun{};
    if (sweep.points.size() < 2) return {coefficient_bars(coefficients_of(*trial, request.spec), request.colour)};
    std::vector<Coefficients> found;
    for (std::size_t k = 0; k < sweep.points.size(); ++k) {
        if (k > 0 && sweep.points[k].group != sweep.points[k - 1].group) trial.emplace(request.seed, request.run, stop);
        found.push_back(coefficients_of(*trial, sweep.points[k].spec));
        if (publish && k % 8 == 7) publish({coefficient_paths(sweep, found)});
    }
    return {coefficient_paths(sweep, found)};
}

std::string why_no_coefficients(const FitSpec& spec) {
    const Learner& learner = spec.learner();
    if (learner.features != FeatureKind::other || (learner.regression && learner.regression->has_lasso())) return {};
    return "Coefficients are shown only for linear, polynomial and Fourier features, and for fits with the lasso.";
}

}  // namespace

InspectorView coefficients_view() {
    return {.key = "coefficients",
            .name = "Coefficients",
            .help = "The weight of each feature, along the sweep.",
            .why_not = why_no_coefficients,
            .shows_one_member = true,
            .follows_sweep = true,
            .show = show_coefficients};
}

}  // namespace descent
