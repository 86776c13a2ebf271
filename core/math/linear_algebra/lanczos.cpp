#include "core/math/linear_algebra/lanczos.hpp"

#include <utility>
#include "core/base/errors.hpp"
#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/random.hpp"

namespace descent {

double largest_eigenvalue(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop,
                          double tolerance) {
    const Index most_steps = std::min<Index>(size, 100);
    Matrix tridiagonal = Matrix::Zero(most_steps, most_steps);
    Vector previous = Vector::Zero(size);
    Vector current = RandomStream(0, 0, Purpose::integration).normals(size).normalized();
    double length = 0;
    for (Index k = 0;; ++k) {
        throw_if_stopped(stop);
        Vector next = times(current) - length * previous;
        tridiagonal(k, k) = next.dot(current);
        next -= tridiagonal(k, k) * current;
        length = next.norm();
        if (!std::isfinite(length)) return NAN;
        const SymmetricEigen parts = symmetric_eigen(tridiagonal.topLeftCorner(k + 1, k + 1), true);
        // The eigenvalue's error is about the square of its residual.
        const double residual = length * std::abs(parts.vectors(k, k));
        if (!(residual > tolerance * std::abs(parts.values[k])) || k + 1 == most_steps) return parts.values[k];
        tridiagonal(k + 1, k) = length;
        previous = std::exchange(current, next / length);
    }
}

}  // namespace descent
