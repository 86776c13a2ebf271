// At the minimum, each active column's correlation (its inner product with the residual) is ±threshold +
// penalty·weight. The correlations of the others lie within ±threshold.
#include "core/math/least_squares/lasso_path.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/cholesky.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

/// A correlation that nears the threshold more slowly than this never reaches it. Copies of an active column have the
/// rate 0, so the first copy keeps all the weight.
constexpr double least_rate = 1e-9;

/// With a ridge, more columns than rows can be active. Beyond this many, Newton's method on the residuals is cheaper.
Index most_active(Index rows) {
    return rows + 20;
}

[[noreturn]] void refuse_lasso_fit() {
    throw SolveError(
        "the features are nearly collinear, so rounding errors would decide the fit: raise lasso or ridge");
}

/// Moves each value towards 0 by the threshold, and stops at 0.
Vector shrunk(const Vector& values, double threshold) {
    return values - values.cwiseMax(-threshold).cwiseMin(threshold);
}

}  // namespace

LassoPath::LassoPath(const Matrix& features, Vector y, double penalty, std::stop_token stop)
    : features_(features),
      y_(std::move(y)),
      penalty_(penalty),
      stop_(std::move(stop)),
      correlations_(features.transpose() * y_),
      longest_square_(features.colwise().squaredNorm().maxCoeff()),
      cannot_join_(features.cols()) {
    knots_.push_back({correlations_.cwiseAbs().maxCoeff()});
    const Index room = std::min(features.cols(), most_active(features.rows()));
    columns_.resize(features.rows(), room);
    factor_.resize(room, room);
}

double LassoPath::memory(double rows, double columns) {
    const double room = std::min(columns, static_cast<double>(most_active(static_cast<Index>(rows))));
    return 8 * (rows * room + 6 * room * room + 8 * columns) + (columns > room ? 8 * rows * (columns + 2 * rows) : 0);
}

Vector LassoPath::solve_active(Vector right) const {
    const auto triangle = factor_.topLeftCorner(right.size(), right.size()).triangularView<Eigen::Upper>();
    if (right.size() > 0) right = triangle.solve(triangle.transpose().solve(right));
    return right;
}

bool LassoPath::activate(Index column) {
    const Index count = std::ssize(active_);
    const auto added = features_.col(column);
    const auto present = columns_.leftCols(count);
    const Vector overlaps = present.transpose() * added;
    const auto triangle = factor_.topLeftCorner(count, count).triangularView<Eigen::Upper>();
    const Vector above = count > 0 ? Vector(triangle.transpose().solve(overlaps)) : overlaps;
    const double pivot = added.squaredNorm() + penalty_ - above.squaredNorm();
    // That difference of squares keeps the factor accurate, but if it is small, it cannot tell a dependent column from
    // rounding. The length of the column's new part can.
    const Vector shares = count > 0 ? Vector(triangle.solve(above)) : above;
    const bool clearly_new = pivot > 1e-8 * longest_square_ * (1 + shares.squaredNorm());
    const double new_part =
        clearly_new ? pivot : (added - present * shares).squaredNorm() + penalty_ * (1 + shares.squaredNorm());
    cannot_join_[column] = true;
    if (!(std::min(pivot, new_part) > 1e-14 * added.squaredNorm())) return false;
    factor_.col(count).head(count) = above;
    factor_(count, count) = std::sqrt(pivot);
    columns_.col(count) = added;
    active_.push_back(column);
    signs_.push_back(correlations_[column] > 0 ? 1 : -1);
    return true;
}

// Without that column, R has entries just below its diagonal. Plane rotations remove them.
void LassoPath::deactivate(Index place) {
    const Index count = std::ssize(active_) - 1;
    for (Index k = place; k < count; ++k) {
        columns_.col(k) = columns_.col(k + 1);
        factor_.col(k).head(k + 2) = factor_.col(k + 1).head(k + 2);
    }
    for (Index k = place; k < count; ++k) {
        const double length = std::hypot(factor_(k, k), factor_(k + 1, k));
        const double cosine = factor_(k, k) / length;
        const double sine = factor_(k + 1, k) / length;
        for (Index j = k; j < count; ++j) {
            const double upper = factor_(k, j);
            factor_(k, j) = cosine * upper + sine * factor_(k + 1, j);
            factor_(k + 1, j) = cosine * factor_(k + 1, j) - sine * upper;
        }
    }
    correlations_[active_[place]] = signs_[place] * knots_.back().threshold;
    active_.erase(active_.begin() + place);
    signs_.erase(signs_.begin() + place);
    cannot_join_.assign(cannot_join_.size(), false);
    for (const Index column : active_) cannot_join_[column] = true;
}

void LassoPath::advance() {
    const Knot start = knots_.back();
    const Index count = std::ssize(active_);
    const Vector rates = features_.transpose() * (columns_.leftCols(count) * start.slopes);
    // How far the threshold can fall before each column joins or leaves.
    Vector falls = Vector::Constant(features_.cols(), INFINITY);
    const bool may_join = penalty_ > 0 || count < features_.rows();
    for (Index j = 0; may_join && j < falls.size(); ++j) {
        const auto fall_to = [&](double sign) {
            const double rate = 1 - sign * rates[j];
            return rate > least_rate ? (start.threshold - sign * correlations_[j]) / rate : INFINITY;
        };
        if (!cannot_join_[j]) falls[j] = std::min(fall_to(1), fall_to(-1));
    }
    for (Index k = 0; k < count; ++k) {
        if (signs_[k] * start.slopes[k] < 0) falls[active_[k]] = -start.weights[k] / start.slopes[k];
    }
    // Events within rounding of each other are ties. Taking the first column of a tie keeps the path from cycling.
    falls = (falls.array() > 1e-13 * start.threshold).select(falls, 0);
    const Vector correlations_at_start = correlations_;
    for (;;) {
        throw_if_stopped(stop_);
        const Index column = std::min_element(falls.begin(), falls.end()) - falls.begin();
        const double fall = std::min(falls[column], start.threshold);
        std::vector<double> weights = to_list(start.weights + fall * start.slopes);
        const Index place = std::ranges::find(active_, column) - active_.begin();
        correlations_ = correlations_at_start - fall * rates;
        const bool ends = fall == start.threshold;
        if (!ends && place == count && !activate(column)) {
            falls[column] = INFINITY;
            continue;
        }
        Knot& next = knots_.emplace_back(Knot{start.threshold - fall});
        if (ends) return;
        if (place < count) {
            deactivate(place);
            weights.erase(weights.begin() + place);
        }
        weights.resize(active_.size());
        next.active = active_;
        next.weights = Vector::Map(weights.data(), std::ssize(weights));
        next.slopes = solve_active(Vector::Map(signs_.data(), std::ssize(signs_)));
        return;
    }
}

// The residual r minimises the convex function ½‖r‖² − y·r + ‖shrunk(Hᵀr)‖²/(2·penalty), and w = shrunk(Hᵀr)/penalty.
Vector LassoPath::solve_dense(double threshold) const {
    const Knot& last = knots_.back();
    Vector residual = y_ - columns_.leftCols(last.weights.size()) * last.weights;
    for (int round = 0; round < 500; ++round) {
        throw_if_stopped(stop_);
        const Vector correlations = features_.transpose() * residual;
        const Vector excess = shrunk(correlations, threshold);
        std::vector<Index> active;
        for (Index j = 0; j < excess.size(); ++j) {
            if (excess[j] != 0) active.push_back(j);
        }
        const Matrix used = features_(Eigen::indexing::all, active);
        Matrix gram = Matrix::Zero(y_.size(), y_.size());
        if (!active.empty()) add_outer_product(gram, used, stop_);
        Cholesky system;
        if (!system.factor(gram, penalty_, stop_)) break;
        const Vector move = system.solve(penalty_ * (y_ - residual) - features_ * excess);
        const Vector rates = features_.transpose() * move;
        // Taking the step from the excess, and not from the correlations, keeps its digits where the penalty is small.
        const Vector landed = excess + (excess.array() != 0).select(rates, 0).matrix();
        const Vector outside = shrunk(correlations + rates, threshold);
        if ((outside - landed).lpNorm<Eigen::Infinity>() <= 1e-12 * threshold + 1e-14 * highest_threshold())
            return landed / penalty_;
        // The function's slope along the move rises, so bisection finds its least value.
        const auto slope_at = [&](double length) {
            return penalty_ * move.dot(residual + length * move - y_) +
                   rates.dot(shrunk(correlations + length * rates, threshold));
        };
        double low = 0;
        double high = 1;
        for (int halving = 0; halving < 50 && slope_at(high) > 0; ++halving) {
            const double middle = (low + high) / 2;
            (slope_at(middle) > 0 ? high : low) = middle;
        }
        residual += high * move;
    }
    refuse_lasso_fit();
}

void LassoPath::require_minimum(const Vector& weights, double threshold) const {
    Vector residual = y_;
    for (Index j = 0; j < weights.size(); ++j) {
        if (weights[j] != 0) residual -= weights[j] * features_.col(j);
    }
    const Vector correlations = features_.transpose() * residual - penalty_ * weights;
    const Vector misses =
        (weights.array() == 0).select(shrunk(correlations, threshold), correlations - threshold * weights.cwiseSign());
    if (!(misses.lpNorm<Eigen::Infinity>() <= 1e-4 * threshold + 1e-8 * highest_threshold())) refuse_lasso_fit();
}

Vector LassoPath::weights_at(double threshold) {
    const auto is_full = [&] { return std::ssize(active_) == most_active(features_.rows()); };
    while (knots_.back().threshold > threshold && !is_full()) {
        if (std::ssize(knots_) > 1000 + 50 * columns_.cols()) refuse_lasso_fit();
        advance();
    }
    const auto end = std::ranges::partition_point(knots_, [&](const Knot& knot) { return knot.threshold > threshold; });
    Vector weights = Vector::Zero(features_.cols());
    if (end == knots_.begin()) return weights;
    if (end == knots_.end()) {
        weights = solve_dense(threshold);
    } else {
        const Knot& start = end[-1];
        weights(start.active) = start.weights + (start.threshold - threshold) * start.slopes;
    }
    // A weight that joined in a tie can stay at 0 but for rounding.
    weights = (weights.array().abs() > 1e-14 * weights.lpNorm<Eigen::Infinity>()).select(weights, 0);
    require_minimum(weights, threshold);
    return weights;
}

}  // namespace descent
