#include "core/learning/minimisers/exact/newton.hpp"

#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/newton_step.hpp"

namespace descent {
namespace {

/// Returns a length at which a convex function's slope has nearly vanished. The slope at 0 must be negative.
double search_line(const std::function<double(double)>& slope_at, double first_slope) {
    double low = 0;
    double high = INFINITY;
    double low_slope = first_slope;
    double high_slope = 0;
    double length = 1;
    for (int tries = 1; tries <= 100; ++tries) {
        const double slope = slope_at(length);
        if (std::abs(slope) <= -0.05 * first_slope) return length;
        (slope < 0 ? low : high) = length;
        (slope < 0 ? low_slope : high_slope) = slope;
        const double secant = low + (high - low) * low_slope / (low_slope - high_slope);
        const double middle = low > 0 ? std::sqrt(low * high) : high / 16;
        length = std::isinf(high) ? 2 * low : tries % 2 == 1 && secant > low ? secant : middle;
    }
    return low;
}

}  // namespace

double output_rounding(const LinearFunctions& functions, double dual_length) {
    return 1e-15 * functions.scale() * dual_length;
}

void minimise_by_newton(const ClassProblem& problem, const Derivatives& loss, double penalty, Accuracy accuracy,
                        Classifier& fit) {
    const LinearFunctions& functions = problem.functions;
    // The intercept gets a penalty too small to notice, since it would be infinite if a class has no samples.
    Curvatures curvatures{{}, 2 * penalty, 1e-9 * penalty / functions.scale()};
    for (int steps = 0; steps < 300; ++steps) {
        throw_if_stopped(problem.stop);
        const Matrix outputs = fit.outputs();
        const Matrix slopes = loss(outputs, &curvatures.of_loss);
        const NewtonMove gradient{(functions.dual ? slopes : Matrix(functions.table.transpose() * slopes)) +
                                      curvatures.of_weights * fit.coefficients,
                                  slopes.colwise().sum() + curvatures.of_intercept * fit.intercept};
        const NewtonMove move = newton_step(problem, curvatures, gradient);
        const Matrix moved = functions.table * move.coefficients;
        const Matrix change = moved.rowwise() + move.intercept;

        const double across = curvatures.of_weights * functions.dot(fit.coefficients, move.coefficients, moved) +
                              curvatures.of_intercept * fit.intercept.dot(move.intercept);
        const double along = curvatures.of_weights * functions.dot(move.coefficients, move.coefficients, moved) +
                             curvatures.of_intercept * move.intercept.squaredNorm();
        const auto slope_at = [&](double length) {
            return loss(outputs + length * change, nullptr).cwiseProduct(change).sum() + across + length * along;
        };
        const double first_slope = slopes.cwiseProduct(change).sum() + across;
        const double rounding = output_rounding(functions, slopes.norm() / curvatures.of_weights);
        const double tolerance = 1e-6 * std::min(1.0, outputs.cwiseAbs().maxCoeff()) + std::min(rounding, 1e-4);
        const bool converged = (change.array().abs() <= tolerance * outputs.array().abs().max(1)).all();
        const double length = converged ? 1 : first_slope < 0 ? search_line(slope_at, first_slope) : 0;
        if (length == 0 || !change.allFinite()) break;

        fit.coefficients += length * move.coefficients;
        fit.intercept += length * move.intercept;
        fit.linear = functions.table * fit.coefficients;
        if (functions.dual && output_rounding(functions, fit.coefficients.norm()) > 1e-3) break;
        const bool near = -first_slope < 0.05 * penalty * fit.square_norm(functions);
        if (converged || (near && accuracy == Accuracy::rough)) return;
    }
    throw LostInRounding();
}

// From a poor start with a small penalty, Newton's method takes many short steps. So the penalty falls in stages.
PenaltyPath newton_path(const ClassProblem& problem, const Loss& loss) {
    const Derivatives derivatives = [&](const Matrix& outputs, Matrix* curvatures) {
        if (curvatures != nullptr) loss.curvatures(*curvatures = outputs);
        Matrix slopes = outputs;
        loss.differentiate(slopes, problem.labels);
        return slopes;
    };
    return [&problem, derivatives, fit = Classifier(problem),
            reached = problem.functions.scale()](double penalty) mutable {
        constexpr double stage = 100;
        while (reached / stage > 3 * penalty)
            minimise_by_newton(problem, derivatives, reached /= stage, Accuracy::rough, fit);
        minimise_by_newton(problem, derivatives, reached = penalty, Accuracy::full, fit);
        return fit;
    };
}

}  // namespace descent
