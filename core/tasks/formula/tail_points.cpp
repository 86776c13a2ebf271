#include "core/tasks/formula/tail_points.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/tasks/formula/ground_truth.hpp"
#include "core/tasks/formula/integration_points.hpp"

namespace descent {
namespace {

/// The largest kurtosis E f⁴/(E f²)² for which 4096 plain test points estimate E f² to about 15% in each run. For
/// hermite(3, u) the kurtosis is 93.
constexpr double most_plain_kurtosis = 100;
/// On the circle a plain test set has one point in each of equal arcs, which is far more accurate.
constexpr double most_plain_kurtosis_on_circle = 1000;
/// A truth in more coordinates gets no tail points. If it would need them, the user is warned.
constexpr Index most_tail_coordinates = 16;
constexpr Index tail_point_count = Index{1} << 14;

/// The points of a quadrature rule. `shares` holds f² at each point, divided by the mean of f².
struct SquaredValues {
    SquaredValues(WeightedPoints of, const Vector& values) : points(std::move(of)), shares(values.cwiseAbs2()) {
        shares /= points.weights.dot(shares);
    }
    /// NaN if f is 0 on all points.
    [[nodiscard]] double kurtosis() const { return points.weights.cwiseProduct(shares).dot(shares); }
    /// Returns the effective number of points that contribute to the mean square.
    [[nodiscard]] double effective_points() const { return 1 / points.weights.cwiseProduct(shares).squaredNorm(); }

    WeightedPoints points;
    Vector shares;
};

SquaredValues squares_of(const Formula& formula, const InputSpace& space, Index count) {
    const Index used = std::ssize(formula.coordinates);
    WeightedPoints points = integration_points(space, formula.coordinates, count, tail_widening(used));
    const Vector values = values_on(formula, points.x);
    return {std::move(points), values};
}

/// Picks equally likely points by systematic resampling. The points are sorted by f² first, so that evenly spaced picks
/// reproduce the mean of f² almost exactly.
TailPoints resampled(const SquaredValues& squares) {
    const Vector chances = squares.points.weights.array() * (1 + squares.shares.array()) / 2;
    std::vector<Index> order(chances.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Index row) { return squares.shares[row]; });
    TailPoints out{Points(tail_point_count, squares.points.x.cols()), Vector(tail_point_count)};
    std::size_t at = 0;
    double passed = chances[order[0]];
    for (Index k = 0; k < tail_point_count; ++k) {
        const double place = (static_cast<double>(k) + 0.5) / tail_point_count;
        while (passed < place && at + 1 < order.size()) passed += chances[order[++at]];
        out.values.row(k) = squares.points.x.row(order[at]);
        out.weights[k] = 2 / (1 + squares.shares[order[at]]);
    }
    return out;
}

}  // namespace

TailPoints GroundTruth::find_tail_points() const {
    const InputSpace& space = options_.space;
    if (on_line()) {
        const Index count = std::ssize(nodes_);
        WeightedPoints line{Points(count, 1), Vector(count)};
        Vector values(count);
        for (Index k = 0; k < count; ++k) {
            line.x(k, 0) = nodes_[k].position;
            line.weights[k] = nodes_[k].weight;
            values[k] = nodes_[k].value;
        }
        const SquaredValues squares(std::move(line), values);
        const double most = space.circle() ? most_plain_kurtosis_on_circle : most_plain_kurtosis;
        return squares.kurtosis() > most ? resampled(squares) : TailPoints{};
    }
    // A first estimate from few points is enough for most truths.
    const bool few_coordinates = std::ssize(formula_.coordinates) <= most_tail_coordinates;
    const double first_estimate = squares_of(formula_, space, few_coordinates ? 4096 : 1024).kurtosis();
    if (!few_coordinates) return {.trusted = !(first_estimate > most_plain_kurtosis)};
    if (first_estimate < most_plain_kurtosis / 3) return {};
    const SquaredValues squares = squares_of(formula_, space, Index{1} << 18);
    if (!(squares.kurtosis() > most_plain_kurtosis)) return {};
    TailPoints out = resampled(squares);
    out.trusted = squares.effective_points() >= 100;
    return out;
}

const TailPoints& GroundTruth::tail_points() const {
    std::call_once(tails_found_, [this] { tail_points_ = find_tail_points(); });
    return tail_points_;
}

void GroundTruth::move_to(Vector& x, const Vector& values) const {
    const InputSpace& space = options_.space;
    if (space.circle()) {
        x = on_circle(values).transpose();
        return;
    }
    Vector fixed = Vector::Zero(space.d);
    if (on_line() && sum_slopes_.size() > 0) {
        // `along` is how the mean of x changes with the sum. The rest of x is independent of the sum.
        Vector along(space.d);
        for (int k = 0; k < space.d; ++k) along[k] = sum_slopes_[k] * std::pow(space.stretch(k), 2) / line_stretch_;
        x -= x.dot(sum_slopes_) / line_stretch_ * along;
        fixed = values[0] * along;
    } else {
        x(formula_.coordinates).setZero();
        fixed(formula_.coordinates) = values * (on_line() ? line_stretch_ : 1);
    }
    if (space.law->on_sphere) x = x.normalized() * std::sqrt(std::max(0.0, 1 - fixed.squaredNorm()));
    x += fixed;
}

Vector GroundTruth::move_into_tails(Points& x, double start) const {
    const TailPoints& tails = tail_points();
    Vector weights(x.rows());
    for (Index row = 0; row < x.rows(); ++row) {
        // Steps of the golden ratio spread evenly over [0, 1), however many there are.
        const double place = std::fmod(start + static_cast<double>(row) * (std::numbers::phi - 1), 1);
        const auto pick = static_cast<Index>(place * tail_point_count);
        Vector point = x.row(row);
        move_to(point, tails.values.row(pick));
        x.row(row) = point;
        weights[row] = tails.weights[pick];
    }
    return weights;
}

}  // namespace descent
