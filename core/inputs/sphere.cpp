// Inputs that are uniform on the unit sphere. For d = 2 that is the circle, whose line is the angle.
#include <numbers>

#include "core/inputs/input_law.hpp"
#include "core/math/random.hpp"
#include "core/math/sobol.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

using std::numbers::pi;

Points draw_on_sphere(int d, const RandomStream& stream, Index first, Index count) {
    Points x = stream.normal_rows(first, count, d);
    x.rowwise().normalize();
    return x;
}

/// On the circle, draws one point from each of `total` equal arcs. A regular grid would alias with Fourier features.
Points draw_from_arcs(int d, const RandomStream& stream, Index first, Index count, Index total) {
    if (d > 2) return draw_on_sphere(d, stream, first, count);
    Points x(count, 2);
    for (Index row = 0; row < count; ++row) {
        const double turn = (static_cast<double>(first + row) + stream.uniform(first + row)) / total;
        const double angle = (2 * turn - 1) * pi;
        x(row, 0) = std::cos(angle);
        x(row, 1) = std::sin(angle);
    }
    return x;
}

/// Normalises Gaussian points. The coordinates that are not wanted matter only through their squared length, a
/// chi-square variable that is drawn from the last column.
Vector sphere_from_cube(int d, Points& points, double widening) {
    const Index used = points.cols() - 1;
    Vector weights = normals_from_cube(points, widening);
    for (Index row = 0; row < points.rows(); ++row) {
        const double square = points.row(row).head(used).squaredNorm();
        points.row(row) /= std::sqrt(square + chi_square_quantile(points(row, used), d - static_cast<int>(used)));
    }
    return weights;
}

void confine_to_sphere(int d, Vector& coordinates) {
    if (coordinates.size() == d || coordinates.norm() > 1) coordinates.normalize();
}

Quadrature sphere_quadrature(int d, const RealFunction& f, const std::vector<double>& landmarks) {
    const auto uniform = [](double /*angle*/) { return 1 / (2 * pi); };
    if (d == 2) return adapt_quadrature(f, uniform, -pi, pi, 256, landmarks);
    std::vector<double> angles;
    for (const double landmark : landmarks) angles.push_back(std::acos(landmark));
    // In the polar angle the density is smooth for every d.
    Quadrature rule =
        adapt_quadrature([&](double angle) { return f(std::cos(angle)); },
                         [&](double angle) { return std::pow(std::sin(angle), d - 2); }, 0, pi, 256, angles);
    double mass = 0;
    for (const QuadratureNode& node : rule.nodes) mass += node.weight;
    for (QuadratureNode& node : rule.nodes) node = {std::cos(node.position), node.weight / mass, node.value};
    for (auto* place : {&rule.not_finite_at, &rule.unbounded_at}) {
        if (*place) *place = std::cos(**place);
    }
    return rule;
}

LineBasis harmonics(int d, int highest_degree) {
    return d == 2 ? LineBasis::waves(highest_degree)
                  : LineBasis("Harmonic", "harmonic", Polynomials::zonal(d, highest_degree), highest_degree);
}

}  // namespace

InputLaw sphere_inputs() {
    return {.key = "sphere",
            .name = "inputs on the sphere",
            .help = "uniform on the unit sphere",
            .on_sphere = true,
            .constant_length = true,
            .least_d = 2,
            .draw = draw_on_sphere,
            .draw_evenly = draw_from_arcs,
            .mean_square_length = [](int /*d*/) { return 1.0; },
            .reach = [](int d) { return std::min(1.0, 3.5 / std::sqrt(d)); },
            .from_cube = sphere_from_cube,
            .confine = confine_to_sphere,
            .line_quadrature = sphere_quadrature,
            .basis = harmonics};
}

Vector angles_of(const Points& x) {
    return x.col(1).binaryExpr(x.col(0), [](double sine, double cosine) { return std::atan2(sine, cosine); });
}

Points on_circle(const Vector& angles) {
    return (Points(angles.size(), 2) << angles.array().cos(), angles.array().sin()).finished();
}

}  // namespace descent
