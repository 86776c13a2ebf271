#include "core/views/inspector/input_plane.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/learning/probes/subspace.hpp"
#include "core/plot/figure/axes.hpp"

namespace descent {

namespace {

/// Moves the point onto the unit sphere by scaling its other coordinates, and returns whether that is possible. On the
/// circle there are no others, so points within 0.2 of it are normalised instead.
bool lift_to_sphere(Vector& point, const std::vector<int>& coordinates) {
    const Vector projection = point(coordinates);
    if (point.size() == 2) {
        point.normalize();
        return std::abs(projection.norm() - 1) < 0.2;
    }
    point(coordinates).setZero();
    point *= std::sqrt(std::max(0.0, 1 - projection.squaredNorm())) / point.norm();
    point(coordinates) = projection;
    return projection.norm() < 1;
}

using Crossed = std::array<int, 2>;

/// Follows each point to its next one, and returns the lines with a NaN after each. Lines with ends come first, and
/// then the closed ones.
std::vector<Point> joined_up(std::map<Crossed, Crossed> next, const std::map<Crossed, Point>& points) {
    std::map<Crossed, Crossed> starts = next;
    for (const auto& entry : next) starts.erase(entry.second);
    std::vector<Point> line;
    while (!next.empty()) {
        Crossed here = starts.empty() ? next.begin()->first : starts.extract(starts.begin()).key();
        line.push_back(points.at(here));
        while (const auto step = next.extract(here)) line.push_back(points.at(here = step.mapped()));
        line.push_back({NAN, NAN});
    }
    return line;
}

}  // namespace

std::vector<int> plane_coordinates(const Problem& problem) {
    const std::vector<int> found = problem.d() == 2 ? std::vector{0, 1} : named_coordinates(problem);
    if (problem.d() > 2 && problem.task->cloud_separation()) return {0, 1};
    return found.size() == 2 ? found : std::vector<int>{};
}

InputPlane::InputPlane(const InspectedFit& run, int side)
    : coordinates_(plane_coordinates(run.problem())),
      draws_(run.problem().d() == 2 ? 1 : std::min<Index>(8, run.data.test().x.rows())),
      side_(draws_ > 1 ? 40 : side) {
    const Points& others = run.data.test().x;
    if (const InputSpace* space = run.problem().space()) {
        span_inputs(run.problem(), *space);
    } else {
        span_samples(run);
    }
    inputs_.resize(draws_ * side_ * side_, others.cols());
    for (int tile = 0; tile < side_ * side_; ++tile) {
        const std::array place = {tile % side_, tile / side_};
        const Point centre = at(place[0], place[1]);
        bool has_inputs = true;
        for (Index draw = 0; draw < draws_; ++draw) {
            Vector point = others.row(draw);
            point(coordinates_) = Eigen::Vector2d((centre.x - meanings_[0].centre) / meanings_[0].unit,
                                                  (centre.y - meanings_[1].centre) / meanings_[1].unit);
            has_inputs = !run.problem().on_sphere() || lift_to_sphere(point, coordinates_);
            inputs_.row(draws_ * std::ssize(places_) + draw) = point;
        }
        if (has_inputs) places_.push_back(place);
    }
    inputs_.conservativeResize(draws_ * std::ssize(places_), Eigen::NoChange);
}

void InputPlane::span_inputs(const Problem& problem, const InputSpace& space) {
    for (const int k : {0, 1}) {
        const int coordinate = coordinates_[k];
        const double reach = space.circle() ? 1.25 : space.law->reach(space.d) * space.stretch(coordinate);
        axes_[k] = {fmt::format("x{}", coordinate + 1), false, -reach, reach};
        if (!problem.on_sphere()) axes_[k].widen_to(test_range(problem, reach, coordinate));
        for (const NumberRows::Row& own : problem.samples.rows())
            axes_[k].widen_to({.low = own[coordinate], .high = own[coordinate]});
    }
}

// The test points decide the range, so that it stands still while n changes or a sample is dragged. Only a sample
// beyond it makes it grow.
void InputPlane::span_samples(const InspectedFit& run) {
    const Encoding* encoding = run.data.encoding();
    for (const int k : {0, 1}) {
        meanings_[k] =
            encoding != nullptr ? encoding->meaning_of(k) : Encoding::InputMeaning{fmt::format("x{}", k + 1)};
        axes_[k].label = meanings_[k].name;
    }
    std::array<std::vector<double>, 2> values;
    const auto span_also = [&](const Points& x, Index rows) {
        for (Index row = 0; row < rows; ++row) {
            const Point point = projection_of(x, row);
            if (axes_[0].has_data && axes_[0].contains(point.x) && axes_[1].contains(point.y)) continue;
            values[0].push_back(point.x);
            values[1].push_back(point.y);
        }
        for (const int k : {0, 1}) span_axis(axes_[k], values.at(k), 0.06);
        if (encoding != nullptr) return;
        // Both inputs have the same unit.
        const double half = std::max(axes_[0].high - axes_[0].low, axes_[1].high - axes_[1].low) / 2;
        for (Axis& axis : axes_)
            std::tie(axis.low, axis.high) = std::pair(axis.value_at(0.5) - half, axis.value_at(0.5) + half);
    };
    span_also(run.data.test().x, std::min<Index>(300, run.data.test().x.rows()));
    span_also(run.data.train().x, run.data.train().x.rows());
}

Point InputPlane::at(double column, double row) const {
    return {axes_[0].value_at((column + 0.5) / side_), axes_[1].value_at((row + 0.5) / side_)};
}

Point InputPlane::projection_of(const Points& x, Index row) const {
    return {meanings_[0].centre + meanings_[0].unit * x(row, coordinates_[0]),
            meanings_[1].centre + meanings_[1].unit * x(row, coordinates_[1])};
}

Matrix InputPlane::values_of(const Predictor& function) const {
    const Vector all = function(inputs_);
    const Vector means = all.reshaped(draws_, Eigen::AutoSize).colwise().mean();
    return means.reshaped(std::ssize(places_), Eigen::AutoSize);
}

std::vector<HeatMap::Tile> InputPlane::tiles(const Vector& values) const {
    std::vector<HeatMap::Tile> out;
    for (const auto& [column, row] : places_)
        out.push_back(
            {at(column - 0.5, row - 0.5), at(column + 0.5, row + 0.5), at(column, row), values[std::ssize(out)]});
    return out;
}

Shading InputPlane::shading(const std::vector<double>& values, int classes) const {
    const auto side = static_cast<std::size_t>(side_);
    Shading out{at(-0.5, -0.5), at(side_ - 0.5, side_ - 0.5), side_, classes, std::vector<float>(side * side, NAN)};
    for (std::size_t k = 0; k < values.size(); ++k)
        out.values[places_[k][1] * side + places_[k][0]] = static_cast<float>(std::clamp(values[k], -1e38, 1e38));
    return out;
}

std::vector<Point> InputPlane::level_line(const Vector& values, double level) const {
    Matrix above = Matrix::Constant(side_, side_, NAN);
    for (Index k = 0; k < values.size(); ++k) above(places_[k][0], places_[k][1]) = values[k] - level;
    // A crossing is named by the two centres that it lies between, through the sums of their columns and rows.
    std::map<Crossed, Point> points;
    std::map<Crossed, Crossed> next;
    for (const auto& [column, row] : places_) {
        std::array<std::vector<Crossed>, 2> falling_and_rising;
        if (column + 1 == side_ || row + 1 == side_ || above.block(column, row, 2, 2).hasNaN()) continue;
        // Around a square of four centres the sign changes an even number of times.
        constexpr std::array<std::array<int, 2>, 5> corners = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
        for (std::size_t k = 0; k < 4; ++k) {
            const auto [x0, y0] = corners[k];
            const auto [x1, y1] = corners[k + 1];
            const double from = above(column + x0, row + y0);
            const double to = above(column + x1, row + y1);
            if ((from > 0) == (to > 0)) continue;
            const double share = from / (from - to);
            const Crossed name = {2 * column + x0 + x1, 2 * row + y0 + y1};
            points[name] = at(column + x0 + share * (x1 - x0), row + y0 + share * (y1 - y0));
            falling_and_rising.at(to > 0 ? 1 : 0).push_back(name);
        }
        const auto& [falling, rising] = falling_and_rising;
        for (std::size_t k = 0; k < falling.size(); ++k) next[falling[k]] = rising[k];
    }
    return joined_up(std::move(next), points);
}

}  // namespace descent
