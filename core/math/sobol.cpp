#include "core/math/sobol.hpp"

#include <algorithm>
#include <boost/random/sobol.hpp>
#include <cmath>

#include "core/math/random.hpp"
#include "core/math/special_functions.hpp"

namespace descent {

Points sobol_points(Index count, Index dimensions, int replicate) {
    const RandomStream random(0, replicate, Purpose::integration);
    std::vector<std::uint64_t> shifts(dimensions);
    for (Index k = 0; k < dimensions; ++k) shifts[k] = random.bits(k)[0];
    const Index tabled = std::min<Index>(dimensions, boost::random::default_sobol_table::max_dimension);
    boost::random::sobol sequence(tabled);
    Points out(count, dimensions);
    for (Index row = 0; row < count; ++row) {
        // Boost leaves out the origin, without which the first 2^k points are not balanced.
        for (Index k = 0; k < tabled; ++k) out(row, k) = unit_interval((row == 0 ? 0 : sequence()) ^ shifts[k]);
        for (Index k = tabled; k < dimensions; ++k) out(row, k) = unit_interval(random.bits(k, row + 1)[0]);
    }
    return out;
}

Vector normals_from_cube(Points& points, double variance) {
    const Index used = points.cols() - 1;
    Vector weights(points.rows());
    for (Index row = 0; row < points.rows(); ++row) {
        for (Index k = 0; k < used; ++k) points(row, k) = std::sqrt(variance) * normal_quantile(points(row, k));
        weights[row] = std::exp((1 / variance - 1) * points.row(row).head(used).squaredNorm() / 2);
    }
    return weights;
}

}  // namespace descent
