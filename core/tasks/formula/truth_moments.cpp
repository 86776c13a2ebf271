// Computes the moments of a truth that is not on a line, where one-dimensional quadrature does not apply.
#include <algorithm>
#include <cmath>

#include "core/base/errors.hpp"
#include "core/formula/evaluator.hpp"
#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/integration_points.hpp"

namespace descent {
namespace {

/// Estimates the linear part's power for a truth in many coordinates. The square of an estimated slope includes the
/// square of its error, and over a thousand coordinates those errors add up. The product of two estimates, each from
/// half of the points, has no such bias. If the truth depends on one linear sum, the part along that sum is removed
/// first, since its power is known exactly.
void split_dense_odd_part(TruthMoments& moments, const InputSpace& space, const Vector& sum_slopes,
                          const WeightedPoints& points, Vector odd) {
    const auto& [x, weights] = points;
    Vector variances(space.d);
    for (int k = 0; k < space.d; ++k) variances[k] = space.variance(k);
    Vector along = Vector::Zero(space.d);
    if (sum_slopes.size() > 0) {
        const Vector sums = x * sum_slopes;
        along = sum_slopes * (weights.dot(sums.cwiseProduct(odd)) / weights.dot(sums.cwiseAbs2()));
        odd -= x * along;
    }
    const Vector pulls = 2 * weights.cwiseProduct(odd);
    const Index half = x.rows() / 2;
    const Vector first = (x.topRows(half).transpose() * pulls.head(half)).cwiseQuotient(variances);
    const Vector second = (x.bottomRows(half).transpose() * pulls.tail(half)).cwiseQuotient(variances);
    const double along_power = along.cwiseAbs2().dot(variances);
    const double rest = weights.dot(odd.cwiseAbs2());
    const double linear = along_power + std::clamp(first.cwiseProduct(second).dot(variances), 0.0, rest);
    moments.null_risk += along_power + rest - moments.odd_power;
    moments.odd_power = along_power + rest;
    moments.linear_power = (along + first).cwiseProduct(along + second).cwiseProduct(variances).cwiseMax(0);
    if (const double sum = moments.linear_power.sum(); sum > 0) moments.linear_power *= linear / sum;
}

}  // namespace

// Returns the exact moments if the formula is affine, and otherwise nothing. Sampling would find the linear part in a
// thousand coordinates only to a few percent.
std::optional<TruthMoments> GroundTruth::affine_moments() const {
    const InputSpace& space = options_.space;
    Evaluator evaluate(formula_);
    const Points x = integration_points(space, formula_.coordinates, 256).x;
    const double mean = evaluate_at(evaluate, Vector::Zero(space.d));
    // A quick test along one ray rules out most other truths, before their d slopes are computed.
    const auto fits = [&](double found, double expected, double size) {
        return std::abs(found - expected) <= 1e-9 * (std::abs(mean) + size);
    };
    const double whole = evaluate_at(evaluate, x.row(2)) - mean;
    if (!fits(evaluate_at(evaluate, -0.3 * x.row(2)) - mean, -0.3 * whole, std::abs(whole))) return std::nullopt;
    Vector slopes(space.d);
    Vector power(space.d);
    for (int k = 0; k < space.d; ++k) {
        slopes[k] = evaluate_at(evaluate, Vector::Unit(space.d, k)) - mean;
        power[k] = slopes[k] * slopes[k] * space.variance(k);
    }
    for (Index row = 0; row < x.rows(); ++row) {
        // Every second point is scaled far out, where a rare feature would show.
        const double reach = row % 2 == 0 ? 1 : 0.1 * static_cast<double>(row);
        if (!fits(evaluate_at(evaluate, reach * x.row(row)), mean + reach * x.row(row).dot(slopes),
                  std::max(1.0, reach) * std::sqrt(power.sum())))
            return std::nullopt;
    }
    return TruthMoments{mean * mean + power.sum(), mean, power.sum(), power, true};
}

// In a few coordinates, the null risk is usually within 0.2%. It is 1% off for the square of x1 + … + x50, 4% for its
// cube, and a few percent for a sum of hundreds of coordinates, as in u^3 + sum(xk)/sqrt(d) at d = 1000.
void GroundTruth::estimate_moments() const {
    if (auto exact = formula_.sums.empty() ? std::nullopt : affine_moments()) {
        moments_ = std::move(*exact);
        return;
    }
    const Index used = std::ssize(formula_.coordinates);
    const Index count = Index{1} << (used <= 16 ? 18 : used <= 128 ? 16 : used <= 1000 ? 14 : used <= 4000 ? 12 : 11);
    const WeightedPoints points = integration_points(options_.space, formula_.coordinates, count, tail_widening(used));
    const auto& [x, weights] = points;
    Evaluator evaluate(formula_);
    Vector even(count);
    Vector odd(count);
    Vector point(used);
    for (Index row = 0; row < count; ++row) {
        const double here = evaluate_at(evaluate, point = x.row(row));
        const double there = evaluate_at(evaluate, point = -point);
        even[row] = (here + there) / 2;
        odd[row] = (here - there) / 2;
    }
    if (!even.allFinite()) throw InputError("truth is not finite on some of its inputs");
    // Dividing by the sample's own second moments makes the linear part of a linear truth exact.
    const Vector overlap = x.transpose() * weights.cwiseProduct(odd);
    Vector spread = Vector::Zero(used);
    for (Index row = 0; row < count; ++row) spread += weights[row] * x.row(row).cwiseAbs2().transpose();
    const double odd_power = weights.dot(odd.cwiseAbs2());
    moments_ = {weights.dot(even.cwiseAbs2()) + odd_power, weights.dot(even), odd_power,
                overlap.cwiseAbs2().cwiseQuotient(spread)};
    if (!formula_.sums.empty() && used > 16) split_dense_odd_part(moments_, options_.space, sum_slopes_, points, odd);
}

const TruthMoments& GroundTruth::moments() const {
    if (!on_line()) std::call_once(estimated_, [this] { estimate_moments(); });
    return moments_;
}

std::vector<double> GroundTruth::linear_powers() const {
    const InputSpace& space = options_.space;
    const std::vector<int>& used = formula_.coordinates;
    std::vector<double> out(space.d);
    const std::vector<double> first = on_line() ? coefficients(1) : std::vector<double>{};
    if (space.circle()) return {first[1] * first[1], first[2] * first[2]};
    for (Index k = 0; k < std::ssize(used); ++k) {
        const double cosine = sum_slopes_.size() > 0 ? sum_slopes_[k] * space.stretch(used[k]) / line_stretch_ : 1;
        out[used[k]] = on_line() ? std::pow(first[1] * cosine, 2) : moments().linear_power[k];
    }
    return out;
}

}  // namespace descent
