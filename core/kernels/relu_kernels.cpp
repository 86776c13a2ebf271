// The two kernels of an infinitely wide ReLU layer with standard Gaussian weights.
#include <numbers>

#include "core/kernels/kernel.hpp"
#include "core/numerics/matrix.hpp"

namespace descent {
namespace {

using std::numbers::pi;

/// The matrix of value(x·z, ‖x‖·‖z‖, angle).
template <typename Value>
Matrix block_by_angle(const Points& a, const Points& b, const Value& value) {
    const Vector a_lengths = a.rowwise().norm();
    Matrix out = a * b.transpose();
    for (Index k = 0; k < b.rows(); ++k) {
        const double length = b.row(k).norm();
        for (Index i = 0; i < a.rows(); ++i) {
            const double cosine = out(i, k) / (a_lengths[i] * length);
            double angle = 0;
            if (std::abs(cosine) < 0.99) {
                angle = std::acos(cosine);
            } else {  // Here arccos would lose half of the digits.
                const auto first = a.row(i) / a_lengths[i];
                const auto second = b.row(k) / length;
                angle = 2 * std::atan2((first - second).norm(), (first + second).norm());
            }
            out(i, k) = value(out(i, k), a_lengths[i] * length, angle);
        }
    }
    return out;
}

/// `weight` times the share of neurons that are active on both of two inputs.
double both_active(double angle, double weight = 1) {
    return weight * (pi - angle) / (2 * pi);
}

double ntk_at_angle(double angle) {
    return both_active(angle, std::cos(angle));
}

Matrix ntk_block(const Points& a, const Points& b) {
    return block_by_angle(a, b, [](double inner, double, double angle) { return inner * both_active(angle); });
}

/// t/4 + t·asin(t)/2π.
std::vector<double> ntk_series(int highest_power) {
    std::vector<double> series(highest_power + 1);
    series[1] = 0.25;
    double central = 1;
    for (int k = 0; 2 * k + 2 <= highest_power; ++k) {
        series[2 * k + 2] = central / (2 * k + 1) / (2 * pi);
        central *= (2 * k + 1.0) / (2 * k + 2);
    }
    return series;
}

double nngp_at_angle(double angle) {
    return ntk_at_angle(angle) + std::sin(angle) / (2 * pi);
}

Matrix nngp_block(const Points& a, const Points& b) {
    return block_by_angle(a, b, [](double, double lengths, double angle) { return lengths * nngp_at_angle(angle); });
}

/// Its derivative in t is the NTK's value divided by t.
std::vector<double> nngp_series(int highest_power) {
    std::vector<double> series = ntk_series(highest_power);
    series[0] = 1 / (2 * pi);
    for (int power = 1; power <= highest_power; ++power) series[power] /= power;
    return series;
}

}  // namespace

// Both series have t as their only odd power, which is Proposition 3.
Kernel relu_ntk(bool bias) {
    return {"NTK", bias, ntk_at_angle, ntk_series, ntk_block, ZeroModes::odd_from_three};
}

Kernel relu_nngp(bool bias) {
    return {"NNGP", bias, nngp_at_angle, nngp_series, nngp_block, ZeroModes::odd_from_three};
}

}  // namespace descent
