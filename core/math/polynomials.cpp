#include "core/math/polynomials.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace descent {
namespace {

double hermite_coupling(int l) {
    return std::sqrt(l);
}

double zonal_coupling(double l, double d) {
    // The general form is 0/0 at l = 1 on the circle.
    return std::sqrt(l == 1 ? 1 / d : l * (l + d - 3) / ((2 * l + d - 2) * (2 * l + d - 4)));
}

template <typename Coupling>
double single_polynomial(int degree, double t, Coupling coupling) {
    double previous = 0;
    double current = 1;
    double last_coupling = 0;
    for (int l = 1; l <= degree; ++l) {
        const double a = coupling(l);
        previous = std::exchange(current, (t * current - last_coupling * previous) / a);
        last_coupling = a;
    }
    return current;
}

}  // namespace

void Polynomials::add(double coupling) {
    couplings_.push_back(coupling);
    inverses_.push_back(1 / coupling);
}

Polynomials Polynomials::hermite(int highest_degree) {
    Polynomials out;
    for (int l = 1; l <= highest_degree; ++l) out.add(hermite_coupling(l));
    return out;
}

Polynomials Polynomials::zonal(int d, int highest_degree) {
    Polynomials out;
    for (int l = 1; l <= highest_degree; ++l) out.add(zonal_coupling(l, d));
    return out;
}

void Polynomials::evaluate(double t, std::span<double> out) const {
    if (out.empty()) return;
    out[0] = 1;
    if (out.size() > 1) out[1] = t * inverses_[0];
    for (std::size_t l = 2; l < out.size(); ++l) {
        out[l] = (t * out[l - 1] - couplings_[l - 2] * out[l - 2]) * inverses_[l - 1];
    }
}

double hermite(int degree, double u) {
    return single_polynomial(degree, u, hermite_coupling);
}

double zonal_harmonic(int degree, int d, double u) {
    return single_polynomial(degree, u, [d](int l) { return zonal_coupling(l, d); });
}

double harmonic_count(int degree, int d) {
    if (degree == 0) return 1;
    // (2l + d − 2)/l · C(l + d − 3, l − 1), by the shorter of the binomial's two products.
    double count = (2.0 * degree + d - 2) / degree;
    const int top = degree + d - 3;
    const int factors = std::min(degree - 1, d - 2);
    for (int k = 1; k <= factors; ++k) count *= static_cast<double>(top - factors + k) / k;
    return count;
}

}  // namespace descent
