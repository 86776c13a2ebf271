// Kernels that fall with the distance between two inputs.
#include <cmath>

#include "core/kernels/kernel.hpp"
#include "core/math/entrywise.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

/// Returns function(factor·(distance/bandwidth)²) for each row of a and each row of b.
Matrix of_distances(const Kernel& kernel, const Points& a, const Points& b, simd::Function function, double factor) {
    const Vector a_squares = a.rowwise().squaredNorm();
    const double longest = a_squares.maxCoeff();
    Matrix out = product(a, b.transpose());
    for (Index k = 0; k < b.rows(); ++k) {
        const double b_square = b.row(k).squaredNorm();
        auto squares = out.col(k).array();
        squares = a_squares.array() + b_square - 2 * squares;
        // For nearby inputs that difference loses digits, so those entries are computed again directly.
        const bool any_near = squares.minCoeff() <= 0.01 * (longest + b_square);
        for (Index i = 0; any_near && i < a.rows(); ++i) {
            if (squares[i] <= 0.01 * (a_squares[i] + b_square)) squares[i] = (a.row(i) - b.row(k)).squaredNorm();
        }
        squares *= factor / (kernel.bandwidth * kernel.bandwidth);
    }
    simd::apply(function, out.data(), out.size());
    return out;
}

Matrix gaussian_block(const Kernel& kernel, const Points& a, const Points& b) {
    return of_distances(kernel, a, b, simd::Function::exp, -0.5);
}

Matrix laplace_block(const Kernel& kernel, const Points& a, const Points& b) {
    return of_distances(kernel, a, b, simd::Function::exp_of_negative_root, 1);
}

template <double (*profile)(double square_distance)>
RealFunction distance_by_angle(const Kernel& kernel) {
    return [bandwidth = kernel.bandwidth](double angle) {
        return profile(std::pow(2 * std::sin(angle / 2) / bandwidth, 2));
    };
}

double gaussian_profile(double square_distance) {
    return std::exp(-square_distance / 2);
}

/// The Gaussian kernel's power series in the cosine has the Poisson probabilities of rate 1/bandwidth² as its terms.
std::vector<double> gaussian_series(const Kernel& kernel, int highest_power) {
    const double rate = 1 / (kernel.bandwidth * kernel.bandwidth);
    std::vector<double> series(highest_power + 1);
    for (int power = 0; power <= highest_power; ++power) {
        const double exponent = power * std::log(rate) - rate - log_gamma(power + 1);
        series[power] = exponent > -400 ? std::exp(exponent) : 0;
    }
    return series;
}

double laplace_profile(double square_distance) {
    return std::exp(-std::sqrt(square_distance));
}

std::vector<double> laplace_series(const Kernel& kernel, int highest_power) {
    return series_in_disc(
        [&](std::complex<double> cosine) { return std::exp(-std::sqrt(2.0 - 2.0 * cosine) / kernel.bandwidth); },
        highest_power);
}

}  // namespace

KernelKind gaussian_kind() {
    return {.key = "gaussian",
            .name = "Gaussian",
            .help = "exp(−r²/2), where r is the distance divided by the bandwidth. It is also called RBF.",
            .short_name = "Gaussian",
            .block = gaussian_block,
            .by_angle = distance_by_angle<gaussian_profile>,
            .series = gaussian_series};
}

KernelKind laplace_kind() {
    return {.key = "laplace",
            .name = "Laplace",
            .help = "exp(−r), where r is the distance divided by the bandwidth.",
            .short_name = "Laplace",
            .block = laplace_block,
            .by_angle = distance_by_angle<laplace_profile>,
            .series = laplace_series};
}

Kernel gaussian_kernel(double bandwidth, bool bias) {
    static const KernelKind kind = gaussian_kind();
    return {.kind = &kind, .bias = bias, .bandwidth = bandwidth};
}

}  // namespace descent
