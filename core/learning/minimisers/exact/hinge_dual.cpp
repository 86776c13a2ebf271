#include "core/learning/minimisers/exact/hinge_dual.hpp"

#include <algorithm>
#include <cmath>

#include "core/learning/minimisers/exact/newton.hpp"
#include "core/math/linear_algebra/cholesky.hpp"
#include "core/math/linear_algebra/lapack.hpp"

namespace descent {
namespace {

constexpr double margin_tolerance = 1e-7;

/// The minimiser of ½·xᵀ·A·x − rᵀ·x under linear constraints, which are added one by one. Each costs one solve with the
/// factor of A.
class ConstrainedMinimum {
public:
    ConstrainedMinimum(const Cholesky& factor, const Vector& right) : point(factor.solve(right)), factor_(factor) {}

    /// Adds the constraint normal·x = value.
    void require(const Vector& normal, double value) {
        Vector direction = factor_.solve(normal);
        for (const Vector& earlier : directions_) direction -= earlier.dot(normal) * earlier;
        const double response = direction.dot(normal);
        if (!(response > 0)) return;  // The earlier constraints imply it.
        point += (value - point.dot(normal)) / response * direction;
        directions_.emplace_back(direction / std::sqrt(response));
    }

    Vector point;

private:
    const Cholesky& factor_;
    /// One for each constraint. They are orthonormal under A.
    std::vector<Vector> directions_;
};

}  // namespace

HingeDual::HingeDual(const ClassProblem& problem)
    : functions_(problem.functions),
      labels_(problem.labels),
      diagonal_(gram_.diagonal()),
      has_intercept_(problem.intercept),
      scale_(problem.functions.scale()),
      stop_(problem.stop),
      coefficients_(Vector::Zero(labels_.size())),
      residuals_(labels_) {}

double HingeDual::room(Index i, double sign) const {
    return sign > 0 ? highest_[i] - coefficients_[i] : coefficients_[i] - lowest_[i];
}

HingeDual::Violation HingeDual::violation() const {
    // The largest residual of a coefficient that can rise, and the least of one that can fall.
    double high = -INFINITY;
    double low = INFINITY;
    for (Index i = 0; i < labels_.size(); ++i) {
        high = std::max(high, room(i, 1) > 0 ? residuals_[i] : high);
        low = std::min(low, room(i, -1) > 0 ? residuals_[i] : low);
    }
    const double middle = std::isinf(high) ? low : std::isinf(low) ? high : (high + low) / 2;
    const double intercept = has_intercept_ ? middle : 0;
    return {intercept, std::max(high - intercept, intercept - low)};
}

void HingeDual::move(Index i, double change) {
    const double before = coefficients_[i];
    const double end = change > 0 ? highest_[i] : lowest_[i];
    coefficients_[i] = std::abs(change) < room(i, change) ? before + change : end;
    cblas_daxpy(static_cast<lapack_int>(labels_.size()), before - coefficients_[i], gram_.col(i).data(), 1,
                residuals_.data(), 1);
}

void HingeDual::step_alone(Index i) {
    move(i, residuals_[i] / diagonal_[i]);
}

void HingeDual::step_in_pair(Index i, double sign) {
    const auto slope = [&](Index k) { return sign * (residuals_[i] - residuals_[k]); };
    const auto curvature = [&](Index k) {
        return std::max(diagonal_[i] + diagonal_[k] - 2 * gram_(k, i), 1e-12 * scale_);
    };
    Index partner = i;
    double best = 0;
    for (Index k = 0; k < labels_.size(); ++k) {
        const double gain = slope(k) * std::abs(slope(k)) / curvature(k);
        if (gain > best && room(k, -sign) > 0) std::tie(partner, best) = std::pair(k, gain);
    }
    if (partner == i) return;
    const double length = std::min({slope(partner) / curvature(partner), room(i, sign), room(partner, -sign)});
    move(i, sign * length);
    move(partner, -sign * length);
}

// Each pass steps on the samples that are nearly the worst. That is as good as always taking the worst one, and saves
// the search for it.
void HingeDual::take_coordinate_steps(Index count, double tolerance) {
    while (count-- > 0) {
        throw_if_stopped(stop_);
        const auto [intercept, largest] = violation();
        if (!(largest > tolerance)) return;
        for (Index i = 0; i < labels_.size(); ++i) {
            const double excess = residuals_[i] - intercept;
            if (std::abs(excess) < largest / 2 || room(i, excess) <= 0) continue;
            has_intercept_ ? step_in_pair(i, std::copysign(1.0, excess)) : step_alone(i);
            --count;
        }
    }
}

// Heads for the minimum over the coefficients that are not at a bound. One that meets its bound on the way stays there,
// and the others go on.
void HingeDual::solve_on_margin() {
    std::vector<Index> free;
    for (Index i = 0; i < labels_.size(); ++i) {
        if (room(i, 1) > 0 && room(i, -1) > 0) free.push_back(i);
    }
    const Index size = std::ssize(free);
    Cholesky factor;
    if (size == 0 || !factor.factor(gram_(free, free), 1e-10 * scale_, stop_)) return;
    ConstrainedMinimum minimum(factor, residuals_(free).array() - violation().intercept);
    if (has_intercept_) minimum.require(Vector::Ones(size), -coefficients_.sum());

    Vector change = Vector::Zero(size);
    Vector moving = Vector::Ones(size);
    // This many solves cost about as much as the coordinate steps of a few rounds.
    const Index most_solves = 16 + 8 * labels_.size() * labels_.size() / (size * size);
    for (Index solves = 0; solves < most_solves; ++solves) {
        throw_if_stopped(stop_);
        const Vector direction = (minimum.point - change).cwiseProduct(moving);
        const auto end_of = [&](Index k) { return std::copysign(room(free[k], direction[k]), direction[k]); };
        double length = 1;
        Index blocked = -1;
        for (Index k = 0; k < size; ++k) {
            if (direction[k] == 0 || (end_of(k) - change[k]) / direction[k] >= length) continue;
            length = (end_of(k) - change[k]) / direction[k];
            blocked = k;
        }
        change += length * direction;
        if (blocked < 0) break;
        moving[blocked] = 0;
        minimum.require(Vector::Unit(size, blocked), change[blocked] = end_of(blocked));
    }
    for (Index k = 0; k < size; ++k) move(free[k], change[k]);
}

bool HingeDual::solve(double bound, Classifier& fit) {
    // Coefficients at the old bound are likely to be at the new one.
    if (bound_ > 0 && coefficients_.cwiseAbs().maxCoeff() == bound_) {
        coefficients_ = coefficients_ / bound_ * bound;
        residuals_ = labels_ - gram_ * coefficients_;
    }
    bound_ = bound;
    lowest_ = (bound * labels_).cwiseMin(0);
    highest_ = (bound * labels_).cwiseMax(0);
    for (int round = 0; round < 40; ++round) {
        take_coordinate_steps(4 * labels_.size(), std::min(0.01, violation().largest / 10));
        solve_on_margin();
        const double left = violation().largest;
        const bool stuck = round >= 12 && left > 1;
        if (stuck || output_rounding(functions_, coefficients_.norm()) > margin_tolerance) return false;
        if (left > margin_tolerance) continue;
        // The running residuals have collected rounding errors.
        const Vector outputs = gram_ * coefficients_;
        residuals_ = labels_ - outputs;
        const auto [intercept, largest] = violation();
        const bool balanced = !has_intercept_ || std::abs(coefficients_.sum()) <= 1e-10 * coefficients_.lpNorm<1>();
        if (!outputs.allFinite() || largest > margin_tolerance || !balanced) continue;
        fit.coefficients = coefficients_;
        fit.linear = outputs;
        fit.intercept[0] = intercept;
        return true;
    }
    return false;
}

}  // namespace descent
