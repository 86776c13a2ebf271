// Inputs that fill the cube [−1, 1]^d, or sit on its corners.
#include <algorithm>
#include <cmath>

#include "core/inputs/input_law.hpp"
#include "core/math/matrix.hpp"
#include "core/math/random.hpp"

namespace descent {
namespace {

Points draw_in_cube(int d, const RandomStream& stream, Index first, Index count) {
    Points x(count, d);
    for (Index row = 0; row < count; ++row) {
        for (Index column = 0; column < d; column += 2) {
            const auto pair = stream.bits(first + row, column / 2);
            x(row, column) = 2 * unit_interval(pair[0]) - 1;
            if (column + 1 < d) x(row, column + 1) = 2 * unit_interval(pair[1]) - 1;
        }
    }
    return x;
}

Vector centre_cube(int /*d*/, Points& points, double /*widening*/) {
    points = 2 * points.array() - 1;
    return Vector::Ones(points.rows());
}

Quadrature interval_quadrature(int /*d*/, const RealFunction& f, const std::vector<double>& landmarks) {
    const auto density = [](double /*t*/) { return 0.5; };
    return adapt_quadrature(f, density, -1, 1, 256, landmarks);
}

/// The Legendre polynomials are the zonal ones for d = 3, since a coordinate of the sphere in R³ is uniform.
LineBasis legendre_basis(int /*d*/, int highest_degree) {
    return {"Legendre", "", Polynomials::zonal(3, highest_degree), highest_degree};
}

double nearest_corner(double coordinate) {
    return std::copysign(1.0, coordinate);
}

Points draw_corners(int d, const RandomStream& stream, Index first, Index count) {
    return draw_in_cube(d, stream, first, count).unaryExpr(&nearest_corner);
}

Vector corners_from_cube(int d, Points& points, double widening) {
    Vector weights = centre_cube(d, points, widening);
    points = points.unaryExpr(&nearest_corner);
    return weights;
}

Quadrature two_point_rule(int /*d*/, const RealFunction& f, const std::vector<double>& /*landmarks*/) {
    Quadrature rule;
    for (const double t : {-1.0, 1.0}) {
        rule.nodes.push_back({t, 0.5, f(t)});
        if (!std::isfinite(rule.nodes.back().value)) rule.not_finite_at = t;
    }
    return rule;
}

/// On the two points ±1, every function is a combination of 1 and t.
LineBasis parity_basis(int /*d*/, int highest_degree) {
    return {"Parity", "", Polynomials::hermite(1), std::min(highest_degree, 1)};
}

}  // namespace

InputLaw uniform_inputs() {
    return {.key = "uniform",
            .name = "uniform inputs",
            .help = "uniform from −1 to 1 in each coordinate",
            .draw = draw_in_cube,
            .mean_square_length = [](int d) { return d / 3.0; },
            .reach = [](int /*d*/) { return 1.0; },
            .from_cube = centre_cube,
            .confine = [](int /*d*/, Vector& coordinates) { coordinates = coordinates.cwiseMax(-1).cwiseMin(1); },
            .line_quadrature = interval_quadrature,
            .basis = legendre_basis};
}

InputLaw boolean_inputs() {
    return {.key = "boolean",
            .name = "boolean inputs",
            .help = "−1 or 1 in each coordinate",
            .constant_length = true,
            .levels = 2,
            .draw = draw_corners,
            .mean_square_length = [](int d) { return static_cast<double>(d); },
            .reach = [](int /*d*/) { return 1.0; },
            .from_cube = corners_from_cube,
            .confine = [](int /*d*/, Vector& coordinates) { coordinates = coordinates.unaryExpr(&nearest_corner); },
            .line_quadrature = two_point_rule,
            .basis = parity_basis};
}

}  // namespace descent
