// Kernels that fall with the distance between two inputs.
#include <cmath>

#include "core/kernels/kernel.hpp"
#include "core/numerics/matrix.hpp"
#include "core/numerics/polynomials.hpp"

namespace descent {
namespace {

/// In units of the bandwidth.
Matrix square_distances(const Kernel& kernel, const Points& a, const Points& b) {
    const Vector a_squares = a.rowwise().squaredNorm();
    Matrix out = a * b.transpose();
    for (Index k = 0; k < b.rows(); ++k) {
        const double b_square = b.row(k).squaredNorm();
        for (Index i = 0; i < a.rows(); ++i) {
            const double squares = a_squares[i] + b_square;
            const double square = squares - 2 * out(i, k);
            out(i, k) = square > 0.01 * squares ? square : (a.row(i) - b.row(k)).squaredNorm();
        }
    }
    return out / (kernel.bandwidth * kernel.bandwidth);
}

template <double (*profile)(double square_distance)>
Matrix distance_block(const Kernel& kernel, const Points& a, const Points& b) {
    Matrix out = square_distances(kernel, a, b);
    for (double& entry : out.reshaped()) entry = profile(entry);
    return out;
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

/// Poisson's probabilities.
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
            .help = "exp(−r²/2), with r the distance in bandwidths. It is also called RBF.",
            .short_name = "Gaussian",
            .block = distance_block<gaussian_profile>,
            .by_angle = distance_by_angle<gaussian_profile>,
            .series = gaussian_series};
}

KernelKind laplace_kind() {
    return {.key = "laplace",
            .name = "Laplace",
            .help = "exp(−r), with r the distance in bandwidths.",
            .short_name = "Laplace",
            .block = distance_block<laplace_profile>,
            .by_angle = distance_by_angle<laplace_profile>,
            .series = laplace_series};
}

Kernel gaussian_kernel(double bandwidth, bool bias) {
    static const KernelKind kind = gaussian_kind();
    return {.kind = &kind, .bias = bias, .bandwidth = bandwidth};
}

}  // namespace descent
