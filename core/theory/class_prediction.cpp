// Leave one sample out, and the fit's output on it is Gaussian: `along` times a variable that decides the label, plus
// independent scatter. Putting the sample back moves that output by `spread` times the pull, which is minus the loss's
// derivative. The three numbers (see OutputLaw) follow from the pulls of all samples, and the pulls from the three
// numbers, so they are solved for together.
#include "core/theory/class_prediction.hpp"

#include <boost/math/tools/toms748_solve.hpp>
#include <numbers>

#include <Eigen/LU>
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

using Eigen::ArrayXd;
using Eigen::Vector3d;

/// Points and weights for a mean over a standard Gaussian. They crowd around 0, where the label changes.
struct GaussianGrid {
    GaussianGrid() {
        const ArrayXd even = ArrayXd::LinSpaced(241, -1, 1) * std::asinh(6 / 0.05);
        points = 0.05 * even.sinh();
        weights = even.cosh() * (-points.square() / 2).exp();
        weights /= weights.sum();
    }
    ArrayXd points;
    ArrayXd weights;
};

const GaussianGrid& gaussian_grid() {
    static const GaussianGrid grid;
    return grid;
}

/// Minus the loss's derivative for the label 1, as straight lines between knots. That is exact for the squared loss and
/// the hinge, and needs nothing of a loss but its derivative.
class Pull {
public:
    explicit Pull(const Loss& loss) : Pull() {
        loss.differentiate(pulls_, Vector::Ones(knots_.size()));
        pulls_ = -pulls_;
    }
    /// The hinge, which at a small ridge gives the largest margin wherever there is one.
    static Pull to_margin() {
        Pull out;
        out.pulls_ = (out.knots_.array() < 1).cast<double>();
        return out;
    }

    struct Response {
        ArrayXd pull;
        ArrayXd stiffness;  ///< Minus its derivative with respect to the left-out output.
    };
    /// The pull g on samples with these left-out outputs, which must rise. It solves g = −loss′(output + spread·g).
    [[nodiscard]] Response on(const ArrayXd& outputs, double spread) const {
        const Index count = outputs.size();
        Response out{ArrayXd(count), ArrayXd(count)};
        const Vector starts = knots_ - spread * pulls_;
        for (Index j = 0, k = 1; j < count; ++j) {
            while (k + 1 < starts.size() && starts[k] < outputs[j]) ++k;
            out.stiffness[j] = (pulls_[k - 1] - pulls_[k]) / (starts[k] - starts[k - 1]);
            out.pull[j] = pulls_[k] + out.stiffness[j] * (starts[k] - outputs[j]);
        }
        // A difference across the neighbours changes smoothly as a kink passes a point, and the exact slope would not.
        const auto across = [&](const ArrayXd& values) { return values.tail(count - 2) - values.head(count - 2); };
        if (outputs[count - 1] - outputs[0] > 1e-6 * (1 + std::abs(outputs[0])))
            out.stiffness.segment(1, count - 2) = -across(out.pull) / across(outputs);
        return out;
    }

private:
    Pull() {
        std::vector<double> knots = {1 - 1e-9};
        for (int k = -256; k <= 256; ++k) knots.push_back(k / 8.0);
        for (int k = 1; k <= 50; ++k) knots.insert(knots.end(), {std::ldexp(-32, k), std::ldexp(32, k)});
        std::ranges::sort(knots);
        pulls_ = knots_ = Vector::Map(knots.data(), std::ssize(knots));
    }

    Vector knots_;
    Vector pulls_;
};

struct OutputLaw {
    double spread;
    double along;
    double across;  ///< The variance of the scatter.
};

/// Finds the law that `update` leaves as it is, or returns NaN. Plain iteration gets there, but slowly near the peak.
/// So it takes implicit steps of growing length, which turn into Newton's method. It works on the logarithms.
OutputLaw fixed_point(const std::function<OutputLaw(const OutputLaw&)>& update) {
    const auto law_at = [](const Vector3d& at) { return OutputLaw{std::exp(at[0]), std::exp(at[1]), std::exp(at[2])}; };
    const auto residual_at = [&](const Vector3d& at) -> Vector3d {
        const auto [spread, along, across] = update(law_at(at));
        return Eigen::Array3d(spread, along, across).max(1e-60).log().matrix() - at;
    };
    Vector3d at(0, -1, 0);
    Vector3d residual = residual_at(at);
    double length = 0.5;
    Eigen::Matrix3d slopes;
    bool needs_slopes = true;
    for (int steps = 0; steps < 300 && residual.allFinite(); ++steps) {
        // A kink that falls between the grid's points can keep the residual from vanishing.
        if (residual.norm() < (steps < 60 ? 1e-6 : 2e-3)) return law_at(at);
        for (int k = 0; needs_slopes && k < 3; ++k)
            slopes.col(k) = (residual_at(at + 1e-6 * Vector3d::Unit(k)) - residual) / 1e-6;
        const Eigen::Matrix3d system = Eigen::Matrix3d::Identity() / length - slopes;
        Vector3d move = system.inverse() * residual;
        move /= std::max(1.0, move.norm() / std::max(4.0, residual.norm()));
        const Vector3d next = residual_at(at + move);
        const bool accepted = system.determinant() > 0 && next.norm() < 2 * residual.norm();
        length *= !accepted ? 0.25 : next.norm() < 1.1 * residual.norm() ? 3 : 0.7;
        needs_slopes = !accepted || next.norm() > 0.5 * residual.norm();
        if (accepted) std::tie(at, residual) = std::pair(Vector3d(at + move), next);
    }
    return {NAN, NAN, NAN};
}

/// Solves the equations for one pull, ridge and share of wrong labels. It also returns the spread.
using Equations = std::function<std::pair<ClassPrediction, double>(const Pull& pull, double ridge, double wrong)>;

/// `trace` is the mean square length of the features, against which a ridge is small or large.
ClassPrediction at_best_ridge(const Equations& solve, const Classification& fit, double trace) {
    const Pull pull(fit.loss);
    // With more than half of the labels wrong, the fit is the opposite of that with the rest wrong.
    const double wrong = std::min(fit.label_noise, 1 - fit.label_noise);
    const auto at_ridge = [&](double ridge) {
        const double least = 1e-11 * trace / fit.samples;
        if (ridge == 0 && fit.loss.never_reaches_zero) {
            // The spread stays finite as the ridge vanishes, unless the classes can be separated.
            const auto [of_margin, spread] = solve(Pull::to_margin(), least, wrong);
            if (spread > 1e6) return of_margin;
        }
        return solve(pull, std::max(ridge, least), wrong).first;
    };
    std::vector<double> ridges = fit.ridges;
    for (int k = 0; fit.ridges.empty() && k <= 6; ++k)
        ridges.push_back(std::pow(10.0, std::round(std::log10(trace)) - k));
    ClassPrediction best;
    for (const double ridge : ridges) {
        ClassPrediction next = at_ridge(ridge);
        if (wrong < fit.label_noise) next.error = 1 - next.error;
        if (std::isnan(next.error)) return {};
        if (std::isnan(best.error) || next.error < best.error) best = next;
    }
    return best;
}

/// The scale of the modes at which γ·(1 − learned/features) equals kappa.
double scale_for(const Modes& modes, double features, double kappa) {
    const auto excess = [&](double log_scale) {
        const ModeSums sums = modes.at(std::exp(log_scale));
        return std::log(kappa / sums.gamma + sums.learned / features);
    };
    const double low = std::log(std::max(modes.least_scale, kappa / 2));
    const double high = std::log(4 * (kappa * std::max(1, modes.sample_size) + modes.trace));
    const double at_low = excess(low);
    if (!(at_low > 0) || !std::isfinite(high)) return std::exp(low);
    std::uintmax_t most_rounds = 100;
    return std::exp(
        boost::math::tools::toms748_solve(
            excess, low, high, at_low, excess(high), [](double a, double b) { return b - a < 1e-13; }, most_rounds)
            .first);
}

}  // namespace

ClassPrediction predict_for_signs(const Modes& modes, double features, double noise_variance,
                                  const Classification& fit) {
    if (!(modes.trace > 0 && modes.truth_power > 0)) return {};
    const GaussianGrid& grid = gaussian_grid();
    const double n = fit.samples;
    const double trace = modes.trace / std::max(1, modes.sample_size);
    const auto solve = [&](const Pull& pull, double ridge, double wrong) {
        double scale = NAN;
        const OutputLaw law = fixed_point([&](const OutputLaw& now) {
            const double variance = now.along * now.along + now.across;
            const auto [pulls, stiffnesses] = pull.on(std::sqrt(variance) * grid.points, now.spread);
            // What the output leaves unknown of the noisy truth, which is scaled to variance 1 here.
            const double unknown = std::sqrt(now.across / variance + noise_variance / modes.truth_power);
            const ArrayXd lead = now.along / std::sqrt(variance) / unknown * grid.points;
            // The grid is symmetric, so half of the costly values give the others.
            const Index half = lead.size() / 2;
            ArrayXd tails(lead.size());
            tails.head(half + 1) = lead.head(half + 1).max(-8).unaryExpr(&normal_tail);
            tails.tail(half) = 1 - tails.head(half).reverse();
            const ArrayXd densities = normal_density(0) * (-lead.square().min(200) / 2).exp();
            const ArrayXd positive = 2 * grid.weights * (1 - wrong - (1 - 2 * wrong) * tails);
            const ArrayXd edge = 2 * (1 - 2 * wrong) / unknown * grid.weights * densities;
            // The hinge has no stiffness while a large ridge keeps all outputs below 1. The stiffness is therefore at
            // least a hundredth of the ridge's own.
            const double stiffness = std::max(n * (positive * stiffnesses).sum(), 0.02 * n * ridge / trace);
            const double drive = n * (edge * pulls).sum() / stiffness;
            const double scatter = n * (positive * pulls.square()).sum() / (stiffness * stiffness);

            scale = scale_for(modes, features, 2 * n * ridge / stiffness);
            const ModeSums sums = modes.at(scale);
            const double found = std::max(0.0, 1 - sums.missed / modes.truth_power);
            const double damping =
                std::max(0.0, 1 - sums.learned / features) / std::max(1e-12, 1 - sums.learned_square / features);
            const double found_square = found - damping * (sums.missed - sums.missed_square) / modes.truth_power;
            return OutputLaw{sums.learned / stiffness, drive * found,
                             drive * drive * std::max(0.0, found_square - found * found) +
                                 scatter * (sums.learned - damping * (sums.learned - sums.learned_square))};
        });
        return std::pair(ClassPrediction{std::atan2(std::sqrt(law.across), law.along) / std::numbers::pi, scale},
                         law.spread);
    };
    return at_best_ridge(solve, fit, trace);
}

ClassPrediction predict_for_mixture(double coordinates, double separation, const Classification& fit) {
    const GaussianGrid& grid = gaussian_grid();
    const double n = fit.samples;
    const auto solve = [&](const Pull& pull, double ridge, double wrong) {
        const OutputLaw law = fixed_point([&](const OutputLaw& now) {
            const ArrayXd scatter = std::sqrt(now.along * now.along + now.across) * grid.points;
            const Pull::Response right = pull.on(scatter + separation * now.along, now.spread);
            const Pull::Response flipped = pull.on(scatter - separation * now.along, now.spread);
            const auto sum = [&](const auto& if_right, const auto& if_flipped) {
                return n * (grid.weights * ((1 - wrong) * if_right + wrong * if_flipped)).sum();
            };
            const double stiffness = 2 * n * ridge + sum(right.stiffness, flipped.stiffness);
            // Adding the same to both sides keeps the fixed point, and keeps `along` positive on the way there.
            const double held = separation * separation * sum(right.stiffness, flipped.stiffness);
            return OutputLaw{coordinates / stiffness,
                             (separation * sum(right.pull, -flipped.pull) + held * now.along) / (stiffness + held),
                             coordinates * sum(right.pull.square(), flipped.pull.square()) / (stiffness * stiffness)};
        });
        const double cosine = law.along / std::sqrt(law.along * law.along + law.across);
        return std::pair(ClassPrediction{normal_tail(separation * cosine)}, law.spread);
    };
    return at_best_ridge(solve, fit, coordinates + separation * separation);
}

}  // namespace descent
