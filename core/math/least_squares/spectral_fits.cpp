#include "core/math/least_squares/spectral_fits.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/linear_algebra/products.hpp"

namespace descent {

ExactDescent::ExactDescent(const GramModes& modes, const Vector& y, double penalty, double step_size)
    : modes_(modes),
      labels_(modes.by_mode(y)),
      start_loss_(y.squaredNorm()),
      penalty_(penalty),
      step_size_(step_size) {}

Vector ExactDescent::shares(int steps) const {
    return modes_.values.unaryExpr([&](double value) {
        const double rate = step_size_ * (value + penalty_);
        // A rate of 1e-12 would lose four digits in 1 − rate.
        return rate < 0.5 ? -std::expm1(steps * std::log1p(-rate)) : 1 - std::pow(1 - rate, steps);
    });
}

double ExactDescent::loss(int steps) const {
    const Eigen::ArrayXd share = shares(steps);
    const Eigen::ArrayXd within_reach =
        labels_.array().square() * modes_.values.array() / (modes_.values.array() + penalty_);
    return start_loss_ - (within_reach * share * (2 - share)).sum();
}

LinearSolution ExactDescent::after(int steps) const {
    return modes_.solution(labels_.array() * shares(steps).array() / (modes_.values.array() + penalty_));
}

// The leave-one-out error on sample i is its residual divided by (1 − its leverage). Both are computed as a sum over
// the modes of the share that the penalty leaves unfitted, plus a part from outside all modes. In this form nothing
// cancels as the penalty goes to 0.
Vector leave_one_out_errors(const GramModes& modes, const Matrix& y, const Vector& penalties) {
    const Matrix squares = modes.vectors.cwiseAbs2();
    Eigen::ArrayXd slack = 1 - squares.rowwise().sum().array();
    slack = (slack > 1e-10).select(slack, 0);
    Matrix unfitted(modes.values.size(), penalties.size());
    for (Index k = 0; k < penalties.size(); ++k) unfitted.col(k) = penalties[k] / (modes.values.array() + penalties[k]);
    const Matrix freedoms = (squares * unfitted).colwise() + slack.matrix();
    Vector errors = Vector::Zero(penalties.size());
    for (Index output = 0; output < y.cols(); ++output) {
        const Vector labels = modes.vectors.transpose() * y.col(output);
        const Vector outside = (slack > 0).select(y.col(output) - modes.vectors * labels, 0);
        const Matrix residuals = product(modes.vectors, Matrix(labels.asDiagonal() * unfitted)).colwise() + outside;
        errors += residuals.cwiseQuotient(freedoms).cwiseAbs2().colwise().mean();
    }
    return errors;
}

// Without a penalty there are two cases. If sample i has a part outside all modes, its residual is y·z/‖z‖², where z is
// that part of its unit vector. Otherwise the others can be fitted without it, and its residual is (K⁺y)ᵢ/K⁺ᵢᵢ.
double leave_one_out_error(const GramModes& modes, const Matrix& y, double penalty) {
    if (modes.values.size() == 0) return y.squaredNorm() / static_cast<double>(y.rows());  // Every fit is 0.
    if (penalty > 0) return leave_one_out_errors(modes, y, Vector::Constant(1, penalty))[0];
    const Matrix& vectors = modes.vectors;
    const auto outside_part = [&](const Matrix& of) -> Matrix {
        return of - product(vectors, product(vectors.transpose(), of));
    };
    // A second projection removes what rounding left over from the first.
    const Matrix outside = outside_part(outside_part(y));
    const Matrix scaled = vectors * modes.values.cwiseInverse().asDiagonal();
    const Matrix duals = product(scaled, product(vectors.transpose(), y));
    const double least_length = std::clamp(modes.vector_error, 1e-11, 1e-5);
    double sum = 0;
    for (Index i = 0; i < y.rows(); ++i) {
        double slack = vectors.cols() == y.rows() ? 0 : 1 - vectors.row(i).squaredNorm();
        if (vectors.cols() < y.rows() && slack < 1e-4)
            slack = outside_part(outside_part(Vector::Unit(y.rows(), i))).squaredNorm();
        sum += slack > least_length * least_length ? (outside.row(i) / slack).squaredNorm()
                                                   : (duals.row(i) / scaled.row(i).dot(vectors.row(i))).squaredNorm();
    }
    return sum / static_cast<double>(y.rows());
}

double best_penalty(const GramModes& modes, const Matrix& y) {
    if (modes.values.size() == 0) return 0;
    // Beyond these ends the fit no longer changes.
    const double lowest = modes.least_penalty > 0 ? 1.01 * modes.least_penalty : 1e-4 * modes.values.minCoeff();
    const double highest = 1e4 * modes.values.array().isFinite().select(modes.values, 0).maxCoeff();
    const auto best_between = [&](double from, double to, Index count) {
        const Vector penalties = from * Eigen::ArrayXd::LinSpaced(count, 0, std::log(to / from)).exp();
        const Vector errors = leave_one_out_errors(modes, y, penalties);
        return penalties[std::min_element(errors.begin(), errors.end()) - errors.begin()];
    };
    const double coarse = best_between(lowest, highest, 2 + static_cast<Index>(4 * std::log10(highest / lowest)));
    if (coarse < 1.001 * lowest && modes.least_penalty == 0) return 0;
    return best_between(std::max(lowest, coarse / 1.8), coarse * 1.8, 25);
}

}  // namespace descent
