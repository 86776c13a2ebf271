// Finds the directions along which a truth varies.
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "core/math/linear_algebra/factorisations.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/integration_points.hpp"

namespace descent {
namespace {

/// Whether the vectors agree to six digits. One entry in 500 may differ, since rounding can carry a point across a
/// jump.
bool agree(const Vector& a, const Vector& b) {
    const double tolerance = 1e-6 * (a.maxCoeff() - a.minCoeff());
    return 500 * ((a - b).array().abs() <= tolerance).count() >= 499 * a.size();
}

/// Returns the t between `low` and `high` at which f(from + t·along) crosses the level, or NaN if both ends lie on the
/// same side of it.
double level_crossing(const std::function<double(const Vector&)>& f, const Vector& from, const Vector& along,
                      double level, double low, double high) {
    const auto above = [&](double t) { return f(from + t * along) > level; };
    const bool starts_above = above(low);
    if (starts_above == above(high)) return NAN;
    return bisect([&](double t) { return above(t) == starts_above; }, low, high, 52);
}

// Returns the unit vector a for which f(x) = g(a·x) on all of `samples`, or an empty vector if there is none.
//
// The level sets of such a function are planes with normal a. Shifting a line along coordinate k moves the point where
// it meets such a plane in proportion to a_k. Unlike a gradient, this method also works at a jump.
Vector ridge_direction(const std::function<double(const Vector&)>& f, const Points& samples) {
    Vector values(samples.rows());
    for (Index row = 0; row < samples.rows(); ++row) values[row] = f(samples.row(row));
    Index lowest = 0;
    Index highest = 0;
    const double level = std::lerp(values.minCoeff(&lowest), values.maxCoeff(&highest), 0.4);
    const Vector from = samples.row(lowest);
    const Vector along = samples.row(highest) - samples.row(lowest);
    const double met = level_crossing(f, from, along, level, 0, 1);
    if (std::isnan(met)) return {};

    Vector normal(from.size());
    for (Index k = 0; k < normal.size(); ++k) {
        const Vector shifted = from + 1e-5 * along.norm() * Vector::Unit(normal.size(), k);
        normal[k] = met - level_crossing(f, shifted, along, level, met - 2e-3, met + 2e-3);
    }
    if (!normal.allFinite() || normal.isZero(0)) return {};
    normal.normalize();

    Vector projected(samples.rows());
    for (Index row = 0; row < samples.rows(); ++row) projected[row] = f(samples.row(row).dot(normal) * normal);
    return agree(values, projected) ? normal : Vector();
}

// Returns the only axis of mirror symmetry of f, a function of the circle's angle with these Fourier coefficients, or
// an empty vector. A reflection that preserves f preserves each Fourier term. So it is one of the k symmetries of the
// strongest term, where k is that term's frequency.
Vector symmetry_axis(const std::function<double(double)>& f, const std::vector<double>& coefficients) {
    using std::numbers::pi;
    const auto size = [&](std::size_t k) { return std::hypot(coefficients[2 * k - 1], coefficients[2 * k]); };
    std::size_t strongest = 1;
    for (std::size_t k = 2; 2 * k < coefficients.size(); ++k) strongest = size(k) > size(strongest) ? k : strongest;

    const Vector angles = Vector::LinSpaced(1024, -3.14, 3.141);
    const Vector values = angles.unaryExpr(f);
    Vector found;
    for (std::size_t mirror = 0; mirror < strongest; ++mirror) {
        const double phase = std::atan2(coefficients[2 * strongest], coefficients[2 * strongest - 1]);
        const double axis = (phase + pi * static_cast<double>(mirror)) / static_cast<double>(strongest);
        if (!agree(values, angles.unaryExpr([&](double angle) { return f(2 * axis - angle); }))) continue;
        if (found.size() > 0) return {};
        found = Eigen::Vector2d(std::cos(axis), std::sin(axis));
    }
    return found;
}

/// Returns the gradient at each point as a row, by central differences. The matrix is scaled to norm 1, unless it is 0.
Matrix gradients_on(const Formula& formula, const Points& x) {
    Matrix out(x.rows(), x.cols());
    for (Index k = 0; k < x.cols(); ++k) {
        const Eigen::RowVectorXd step = 1e-6 * Eigen::RowVectorXd::Unit(x.cols(), k);
        out.col(k) = values_on(formula, x.rowwise() + step) - values_on(formula, x.rowwise() - step);
    }
    return out.normalized();
}

/// Returns the projection onto the fewest directions that determine the formula's value, or the identity if none are
/// found. The directions are spanned by gradients. A jump has no gradient, so the gradients of inner terms are added as
/// needed.
Matrix deciding_projection(const Formula& formula, const Points& x) {
    const Vector values = values_on(formula, x);
    Matrix gradients = gradients_on(formula, x);
    for (std::size_t terms = 0; gradients.allFinite(); ++terms) {
        const Svd parts = svd(gradients);
        const Matrix basis = parts.right_transposed.topRows((parts.values.array() > 1e-6 * parts.values[0]).count());
        if (basis.rows() == x.cols()) break;
        const Matrix projection = product(basis.transpose(), basis);
        if (basis.rows() > 0 && agree(values, values_on(formula, x * projection))) return projection;
        if (terms == formula.terms.size()) break;
        Formula term = formula;
        term.expression = formula.terms[terms];
        gradients = (Matrix(basis.rows() + x.rows(), x.cols()) << basis, gradients_on(term, x)).finished();
    }
    return Matrix::Identity(x.cols(), x.cols());
}

/// Gram–Schmidt on the projection's columns, so that the first direction is the one nearest to the first coordinate.
Matrix basis_by_coordinates(Matrix projection) {
    std::vector<Vector> basis;
    for (Index k = 0; k < projection.cols(); ++k) {
        if (projection(k, k) < 1e-8) continue;
        const Vector& next = basis.emplace_back(projection.col(k).normalized());
        projection -= next * next.transpose();
    }
    return columns_from(basis, [](const Vector& direction) { return direction; });
}

}  // namespace

bool GroundTruth::repeats_on_circle() const {
    if (!options_.space.circle()) return false;
    const std::vector<double> power = options_.space.basis(64).power_by_degree(coefficients(64));
    std::size_t period = 0;
    for (std::size_t degree = 1; degree < power.size(); ++degree) {
        if (power[degree] > 1e-12 * moments().null_risk) period = std::gcd(period, degree);
    }
    return period > 1;
}

Vector GroundTruth::find_direction() const {
    const int d = options_.space.d;
    const std::vector<int>& used = formula_.coordinates;
    if (used.size() <= 1) return Vector::Unit(d, used.empty() ? 0 : used[0]);
    if (constant()) return {};
    if (sum_slopes_.size() > 0) return sum_slopes_.normalized();
    Vector out = Vector::Zero(d);
    if (options_.space.circle()) {
        const RealFunction f = line_function();
        out = symmetry_axis([&](double t) { return f(std::remainder(t, 2 * std::numbers::pi)); }, coefficients(64));
    } else {
        Evaluator evaluate(formula_);
        const Vector found = ridge_direction([&](const Vector& x) { return evaluate_at(evaluate, x); },
                                             integration_points(options_.space, used, 2048).x);
        if (found.size() == 0) return {};
        out(used) = found;
    }
    return out.size() > 0 && std::abs(out[0]) > 1 - 1e-14 ? Vector::Unit(d, 0) : out;
}

Matrix GroundTruth::find_hidden_directions() const {
    const InputSpace& space = options_.space;
    const std::vector<int>& used = formula_.coordinates;
    if (used.empty() || space.d == 1 || formula_.uses_theta) return {};
    if (used.size() == 1 || sum_slopes_.size() > 0) return direction();
    if (!formula_.sums.empty()) return {};
    // The points are shrunk a little at random, so that boolean inputs do not sit on a kink.
    constexpr Index count = 1024;
    const Points x =
        integration_points(space, used, count).x.array() * (1 - 0.1 * sobol_points(count, std::ssize(used), 1).array());
    const Matrix basis = basis_by_coordinates(deciding_projection(formula_, x));
    if (basis.cols() == space.d) return {};
    Matrix out = Matrix::Zero(space.d, basis.cols());
    out(used, Eigen::indexing::all) = basis;
    return out;
}

const Matrix& GroundTruth::hidden_directions() const {
    std::call_once(directions_found_, [this] { hidden_directions_ = find_hidden_directions(); });
    return hidden_directions_;
}

const Vector& GroundTruth::direction() const {
    std::call_once(direction_found_, [this] { direction_ = find_direction(); });
    return direction_;
}

}  // namespace descent
