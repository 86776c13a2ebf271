// The hinge loss and the largest margin, by the method of multipliers.
//
// Both minimise ½‖w‖² + C·Σ max(0, 1 − margin), where C is 1/(2·penalty), or infinite for the largest margin. Each
// round replaces the kink by a parabola, and minimises that by Newton's method. The slopes that it ends with are the
// multipliers, by which the next round shifts its parabolas. So the rounds converge to the exact fit, long before the
// parabolas are as narrow as the error. For the hinge loss on a Gram matrix, HingeDual is tried first.
#include <algorithm>
#include <optional>

#include "core/learning/minimisers/exact/hinge_dual.hpp"
#include "core/learning/minimisers/exact/newton.hpp"

namespace descent {
namespace {

/// The smoothed loss of one output: the slope for a sample is −y·clamp(multiplier + (1 − y·f)/softness, 0, C).
Matrix hinge_slopes(const Matrix& outputs, const Matrix& labels, const Matrix& last_slopes, double softness,
                    double bound, Matrix* curvatures) {
    const Eigen::ArrayXd pulls =
        (1 - labels.array() * outputs.array()) / softness - labels.array() * last_slopes.array();
    if (curvatures != nullptr) *curvatures = (pulls > 0 && pulls < bound).cast<double>() / softness;
    return -labels.array() * pulls.max(0).min(bound);
}

/// The same for a hard margin among several outputs. A sample's own output must lie ½ above some level, and all others
/// ½ below it. The level is free, so it settles where the pulls from both sides are equal.
Matrix margin_slopes(const Matrix& outputs, const Matrix& labels, const Matrix& last_slopes, double softness,
                     Matrix* curvatures) {
    Matrix slopes = Matrix::Zero(outputs.rows(), outputs.cols());
    std::vector<double> others;
    for (Index i = 0; i < outputs.rows(); ++i) {
        Index own = 0;
        labels.row(i).maxCoeff(&own);
        const Eigen::RowVectorXd heights = outputs.row(i) + softness * last_slopes.row(i) - labels.row(i);
        others.clear();
        std::copy_if(heights.begin(), heights.end(), std::back_inserter(others),
                     [&](double height) { return height > heights[own]; });
        if (others.empty()) continue;
        std::ranges::sort(others, std::greater{});
        double level = heights[own];
        for (std::size_t k = 0; k < others.size() && others[k] > level; ++k)
            level += (others[k] - level) / static_cast<double>(k + 2);
        slopes.row(i) = (heights.array() - level).max(0) / softness;
        slopes(i, own) = -slopes.row(i).sum();
    }
    if (curvatures != nullptr) *curvatures = (slopes.array() != 0).cast<double>() / softness;
    return slopes;
}

struct MultiplierMethod {
    explicit MultiplierMethod(ClassProblem given) : problem(std::move(given)) {}

    void solve(double bound) {
        if (dual && dual->solve(bound, fit)) {
            slopes = -fit.coefficients;
            return finish(bound);
        }
        dual.reset();
        const Matrix& labels = problem.labels;
        const double scale = problem.functions.scale();
        double softness = std::max(0.1 * scale, 1 / bound);
        const Derivatives loss = [&](const Matrix& outputs, Matrix* curvatures) {
            return labels.cols() == 1 ? hinge_slopes(outputs, labels, slopes, softness, bound, curvatures)
                                      : margin_slopes(outputs, labels, slopes, softness, curvatures);
        };

        for (int round = 0; round < 40; ++round) {
            minimise_by_newton(problem, loss, 0.5, Accuracy::full, fit);
            Matrix next = loss(fit.outputs(), nullptr);
            // The fit is exact for margins that are this far from 1.
            const double error = softness * (next - slopes).cwiseAbs().maxCoeff();
            slopes = std::move(next);
            if (error < 1e-7 + std::min(1e-4, output_rounding(problem.functions, slopes.norm()))) return finish(bound);
            softness = std::max(softness / 10, std::min(1e-13 * scale, 0.01 / bound + 1e-18 * scale));
        }
        throw LostInRounding();
    }

    void finish(double bound) {
        fit.support.clear();
        for (Index i = 0; i < slopes.rows(); ++i) {
            if (!slopes.row(i).isZero(0)) fit.support.push_back(i);
        }
        if (problem.intercept && slopes.cols() == 1) centre_intercept(bound);
    }

    /// If no sample lies exactly on the margin, a whole range of intercepts is best. LIBSVM takes its middle too.
    void centre_intercept(double bound) {
        const Eigen::ArrayXd pulls = slopes.array().abs() / bound;
        if (std::isinf(bound) || (pulls > 0 && pulls < 1).count() > 1) return;
        // The loss's slope in the intercept starts at minus the number of positive labels, and each kink adds 1.
        std::vector<double> kinks = to_list(problem.labels - fit.linear);
        std::ranges::sort(kinks);
        const Index positives = (problem.labels.array() > 0).count();
        fit.intercept[0] =
            (kinks[std::max<Index>(0, positives - 1)] + kinks[std::min(positives, std::ssize(kinks) - 1)]) / 2;
    }

    ClassProblem problem;
    Classifier fit{problem};
    Matrix slopes = fit.linear;  ///< Those of the last round.
    /// A quicker method, which is tried first until it fails once.
    std::optional<HingeDual> dual;
};

}  // namespace

PenaltyPath hinge_path(const ClassProblem& problem, const Loss& /*loss*/) {
    std::vector<MultiplierMethod> by_output;
    for (const auto labels : problem.labels.colwise()) {
        MultiplierMethod& method = by_output.emplace_back(ClassProblem{
            problem.functions, 2 * (labels.array() > 0).cast<double>() - 1, problem.intercept, problem.stop});
        if (problem.functions.dual) method.dual.emplace(method.problem);
    }
    return [&problem, by_output](double penalty) mutable {
        Classifier all(problem);
        for (Index c = 0; MultiplierMethod& method : by_output) {
            method.solve(0.5 / penalty);
            all.coefficients.col(c) = method.fit.coefficients;
            all.linear.col(c) = method.fit.linear;
            all.intercept[c++] = method.fit.intercept[0];
            all.support.insert(all.support.end(), method.fit.support.begin(), method.fit.support.end());
        }
        std::ranges::sort(all.support);
        all.support.erase(std::unique(all.support.begin(), all.support.end()), all.support.end());
        return all;
    };
}

Classifier largest_margin(const ClassProblem& problem) {
    MultiplierMethod method(problem);
    method.solve(INFINITY);
    return method.fit;
}

}  // namespace descent
