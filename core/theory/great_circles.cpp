#include "core/theory/great_circles.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "core/math/least_squares/linear_programs.hpp"
#include "core/math/random.hpp"
#include "core/math/sobol.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

constexpr Index angles = 64;
constexpr int fitted_degree = 160;

/// Two random orthonormal vectors in d dimensions, of which only the `used` coordinates are returned. The other
/// coordinates enter only through three numbers (Bartlett's decomposition), so the cost does not grow with d.
std::pair<Vector, Vector> random_plane(const double* uniform, Index used, int d) {
    const int rest = d - static_cast<int>(used);
    Vector a = Vector::Zero(used + 2);
    Vector b = Vector::Zero(used + 2);
    for (Index k = 0; k < used; ++k) {
        a[k] = normal_quantile(uniform[2 * k]);
        b[k] = normal_quantile(uniform[2 * k + 1]);
    }
    a[used] = std::sqrt(chi_square_quantile(uniform[2 * used], rest));
    b[used] = rest > 0 ? normal_quantile(uniform[2 * used + 1]) : 0;
    b[used + 1] = std::sqrt(chi_square_quantile(uniform[2 * used + 2], rest - 1));
    a.normalize();
    b = (b - b.dot(a) * a).normalized();
    return {a.head(used), b.head(used)};
}

/// The autocorrelation at the angles 0 … π, from one shift of the Sobol points.
Vector autocorrelation(const GroundTruth& truth, int replicate, const std::stop_token& stop) {
    const Index used = std::ssize(truth.formula().coordinates);
    const Index circles =
        truth.formula().sums.empty() ? 4096 : std::clamp<Index>(32768 / std::bit_ceil<unsigned>(used), 16, 4096);
    const Points uniform = sobol_points(circles, 2 * used + 3, replicate + 1);
    const Vector turn = Vector::LinSpaced(angles, 0, 2 * std::numbers::pi * (angles - 1) / angles);
    const Vector cos = turn.array().cos();
    const Vector sin = turn.array().sin();
    Evaluator evaluate(truth.formula());
    Vector sums = Vector::Zero(angles / 2 + 1);
    Vector values(2 * angles);
    Vector x(used);
    for (Index circle = 0; circle < circles; ++circle) {
        throw_if_stopped(stop);
        const auto [a, b] = random_plane(uniform.row(circle).data(), used, truth.options().space.d);
        for (Index k = 0; k < angles; ++k) {
            x = cos[k] * a + sin[k] * b;
            values[k] = values[k + angles] = evaluate({x.data(), static_cast<std::size_t>(used)});
        }
        if (!values.allFinite()) throw InputError("truth is not finite on some of its inputs");
        for (Index lag = 0; lag < sums.size(); ++lag) sums[lag] += values.head(angles).dot(values.segment(lag, angles));
    }
    return sums;
}

Matrix gegenbauer_table(int d) {
    const Polynomials zonal = Polynomials::zonal(d, fitted_degree);
    Points table(angles / 2 + 1, fitted_degree + 1);
    for (Index lag = 0; lag < table.rows(); ++lag) {
        zonal.evaluate(std::cos(2 * std::numbers::pi * static_cast<double>(lag) / angles),
                       {table.row(lag).data(), fitted_degree + 1});
    }
    return table.array().rowwise() / table.row(0).array();
}

}  // namespace

PowerEstimate estimate_degree_power(const GroundTruth& truth, int highest_degree, const std::stop_token& stop) {
    const double null_risk = truth.moments().null_risk;
    if (null_risk == 0) return {std::vector<double>(highest_degree + 1)};
    const Matrix table = gegenbauer_table(truth.options().space.d);
    const auto shares_from = [&](const Vector& sums) -> Vector {
        return sums[0] > 0 ? nonnegative_fit(table, sums / sums[0]) : Vector::Zero(table.cols());
    };
    Vector total = Vector::Zero(table.rows());
    Matrix replicates(table.cols(), 0);
    double error = INFINITY;
    const int most_replicates = truth.formula().sums.empty() ? 64 : 16;
    for (int replicate = 0; replicate < most_replicates && (replicate < 4 || error > 4e-4); ++replicate) {
        const Vector sums = autocorrelation(truth, replicate, stop);
        total += sums;
        replicates.conservativeResize(Eigen::NoChange, replicate + 1);
        replicates.col(replicate) = shares_from(sums);
        const Matrix low = replicates.topRows(13);
        const double spread = (low.colwise() - low.rowwise().mean()).rowwise().norm().maxCoeff();
        error = spread / std::sqrt(std::max(1.0, replicate * (replicate + 1.0)));
    }
    return {to_list(null_risk * shares_from(total).head(highest_degree + 1)), null_risk * error};
}

std::vector<double> rough_degree_power(const std::function<Vector(const Points&)>& f, int d, int highest_degree) {
    constexpr Index circles = 256;
    const Points normals = RandomStream(0, 0, Purpose::integration).normal_rows(0, 2 * circles, d);
    Points x(circles * angles, d);
    for (Index circle = 0; circle < circles; ++circle) {
        const Vector a = normals.row(2 * circle).normalized();
        const Vector other = normals.row(2 * circle + 1);
        const Vector b = (other - other.dot(a) * a).normalized();
        for (Index k = 0; k < angles; ++k) {
            const double turn = 2 * std::numbers::pi * static_cast<double>(k) / angles;
            x.row(circle * angles + k) = std::cos(turn) * a + std::sin(turn) * b;
        }
    }
    const Matrix values = f(x).reshaped(angles, circles).replicate(2, 1);
    Vector means(angles / 2 + 1);
    for (Index lag = 0; lag < means.size(); ++lag) {
        means[lag] = values.topRows(angles).cwiseProduct(values.middleRows(lag, angles)).mean();
    }
    if (!(means[0] > 0)) return std::vector<double>(highest_degree + 1);
    return to_list(means[0] * nonnegative_fit(gegenbauer_table(d), means / means[0]).head(highest_degree + 1));
}

}  // namespace descent
