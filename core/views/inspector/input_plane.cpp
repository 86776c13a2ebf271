#include "core/views/inspector/input_plane.hpp"

#include <fmt/format.h>

#include <cmath>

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

}  // namespace

std::vector<int> plane_coordinates(const Problem& problem) {
    const std::vector<int> found = problem.d() == 2 ? std::vector{0, 1} : named_coordinates(problem);
    return found.size() == 2 ? found : std::vector<int>{};
}

InputPlane::InputPlane(const InspectedFit& run)
    : coordinates_(plane_coordinates(run.problem())),
      draws_(run.problem().d() == 2 ? 1 : std::min<Index>(8, run.data.test().x.rows())),
      side_(draws_ > 1 ? 40 : 60) {
    const InputSpace* space = run.problem().space();
    const Points& others = run.data.test().x;
    for (const int k : {0, 1}) {
        const int coordinate = coordinates_[k];
        if (space == nullptr) {
            axes_[k].label = run.data.encoding() != nullptr ? fmt::format("Input {}, as the model gets it", k + 1)
                                                            : fmt::format("x{}", k + 1);
            span_axis(axes_[k], to_list(run.data.train().x.col(k)), 0.08);
        } else {
            const double reach = space->circle() ? 1.25 : space->law->reach(space->d) * space->stretch(coordinate);
            axes_[k] = {fmt::format("x{}", coordinate + 1), false, -reach, reach};
        }
    }
    inputs_.resize(draws_ * side_ * side_, others.cols());
    for (int tile = 0; tile < side_ * side_; ++tile) {
        const std::array place = {tile % side_, tile / side_};
        const Point centre = at(place[0], place[1]);
        bool has_inputs = true;
        for (Index draw = 0; draw < draws_; ++draw) {
            Vector point = others.row(draw);
            point(coordinates_) = Eigen::Vector2d(centre.x, centre.y);
            has_inputs = !run.problem().on_sphere() || lift_to_sphere(point, coordinates_);
            inputs_.row(draws_ * std::ssize(places_) + draw) = point;
        }
        if (has_inputs) places_.push_back(place);
    }
    inputs_.conservativeResize(draws_ * std::ssize(places_), Eigen::NoChange);
}

Point InputPlane::at(double column, double row) const {
    return {axes_[0].value_at((column + 0.5) / side_), axes_[1].value_at((row + 0.5) / side_)};
}

Point InputPlane::projection_of(const Points& x, Index row) const {
    return {x(row, coordinates_[0]), x(row, coordinates_[1])};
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

std::vector<Point> InputPlane::level_line(const Vector& values, double level) const {
    Matrix above = Matrix::Constant(side_, side_, NAN);
    for (Index k = 0; k < values.size(); ++k) above(places_[k][0], places_[k][1]) = values[k] - level;
    std::vector<Point> line;
    for (const auto& [column, row] : places_) {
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
            line.push_back(at(column + x0 + share * (x1 - x0), row + y0 + share * (y1 - y0)));
            if (line.size() % 3 == 2) line.push_back({NAN, NAN});
        }
    }
    return line;
}

}  // namespace descent
