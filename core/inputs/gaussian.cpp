// Standard Gaussian inputs.
#include "core/inputs/input_law.hpp"
#include "core/math/random.hpp"
#include "core/math/sobol.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

Quadrature gaussian_quadrature(int /*d*/, const RealFunction& f, const std::vector<double>& landmarks) {
    constexpr double reach = 24;
    Quadrature rule = adapt_quadrature(f, normal_density, -reach, reach, 384, landmarks);
    double total = 0;
    double tails = 0;
    for (const QuadratureNode& node : rule.nodes) {
        const double part = node.weight * node.value * node.value;
        total += part;
        if (std::abs(node.position) > reach - 2) tails += part;
    }
    if (!std::isfinite(total) || tails > 1e-9 * total) rule.unbounded_at = INFINITY;
    return rule;
}

Points draw_normals(int d, const RandomStream& stream, Index first, Index count) {
    return stream.normal_rows(first, count, d);
}

LineBasis hermite_basis(int /*d*/, int highest_degree) {
    return {"Hermite", "hermite", Polynomials::hermite(highest_degree), highest_degree};
}

}  // namespace

InputLaw gaussian_inputs() {
    return {.key = "gaussian",
            .name = "Gaussian inputs",
            .help = "standard Gaussian",
            .normal = true,
            .draw = draw_normals,
            .mean_square_length = [](int d) { return static_cast<double>(d); },
            .reach = [](int /*d*/) { return 3.5; },
            .from_cube = [](int /*d*/, Points& points, double widening) { return normals_from_cube(points, widening); },
            .line_quadrature = gaussian_quadrature,
            .basis = hermite_basis};
}

}  // namespace descent
