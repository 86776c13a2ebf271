#include "core/theory/sampled_modes.hpp"

#include <algorithm>

#include "core/math/least_squares/kernel_system.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

/// A sample with a seed of its own, which no fit uses. There is no test set, so it may take all rows of a file. Where
/// the classes are a truth's signs, it has the truth's own values.
Sample sample_of(const Problem& problem, int size, const std::stop_token& stop) {
    Sample sample = RunData({.task = problem.task, .n = size}, UINT64_MAX, 0, stop).train();
    if (problem.task->labels_by_sign()) sample.truth = (*problem.truth())(sample.x);
    return sample;
}

}  // namespace

SampledModes SampledModes::of_kernel(const Problem& problem, const Kernel& kernel, int size,
                                     const std::stop_token& stop) {
    const Sample sample = sample_of(problem, size, stop);
    KernelSystem system(kernel.gram(embedded(problem, sample.x, kernel.bias), stop));
    const GramModes& modes = system.modes();
    return {problem, sample, modes.values, modes.vectors, modes.least_penalty};
}

// From the smaller of XᵀX and XXᵀ, which have the same nonzero eigenvalues.
SampledModes SampledModes::of_coordinates(const Problem& problem, int coordinates, const std::stop_token& stop) {
    const double most_rows = coordinates <= 3072 ? 16384 : 3072;
    const Sample sample = sample_of(problem, static_cast<int>(std::min(problem.task->rows(), most_rows)), stop);
    const Matrix x = sample.x.leftCols(coordinates);
    const bool tall = x.cols() < x.rows();
    Matrix square = Matrix::Zero(std::min(x.rows(), x.cols()), std::min(x.rows(), x.cols()));
    add_outer_product(square, tall ? x.transpose() : x, stop);
    KernelSystem system(std::move(square));
    const GramModes& modes = system.modes();
    const Matrix vectors =
        tall ? product(x, modes.vectors) * modes.values.cwiseSqrt().cwiseInverse().asDiagonal() : modes.vectors;
    return {problem, sample, modes.values, vectors, modes.least_penalty};
}

SampledModes::SampledModes(const Problem& problem, const Sample& sample, const Vector& values, const Matrix& vectors,
                           double least_penalty)
    : values_(values), zeros_(static_cast<double>(sample.x.rows() - values.size())) {
    sample_size = static_cast<int>(sample.x.rows());
    const Matrix targets = sample.truth.reshaped(sample_size, Eigen::AutoSize);
    const Matrix labels = product(vectors.transpose(), targets);
    // A sample's mean square is off by several percent, so the powers are scaled to add up to the known null risk.
    const double whole = targets.squaredNorm();
    truth_power = problem.truth() ? problem.truth()->moments().null_risk : problem.task->null_risk();
    const double scale = whole > 0 ? truth_power * sample_size / whole : 0;
    powers_ = scale * labels.rowwise().squaredNorm();
    zero_power_ = zeros_ > 0 ? scale * (targets - vectors * labels).squaredNorm() : 0;
    trace = values_.sum();
    least_scale = std::max(least_penalty, 1e-15 * trace);
    most_learned = 0.8 * sample_size;
    constexpr Index most_outputs = 10;
    if (trace > 0) measure_unevenness(vectors, targets.leftCols(std::min(targets.cols(), most_outputs)));
}

// Ridge regression on the whole sample, at each scale. Its leave-one-out errors are the residuals over 1 − h, where h
// is the diagonal of K(K + r)⁻¹. The leverage h/(1 − h) is that of the point when it is left out.
void SampledModes::measure_unevenness(const Matrix& vectors, const Matrix& targets) {
    constexpr Index scales = 64;
    log_scales_ = Vector::LinSpaced(scales, std::log(least_scale), std::log(trace));
    Matrix kept(values_.size(), scales);
    Matrix lost(values_.size(), scales);
    for (Index k = 0; k < scales; ++k) {
        const double scale = std::exp(log_scales_[k]);
        kept.col(k) = values_ / (values_ + scale);
        lost.col(k) = scale / (values_ + scale);
    }
    const double beyond = zeros_ > 0 ? 1 : 0;  // Whether anything lies outside the vectors' span.
    const Matrix squares = vectors.cwiseAbs2();
    const Vector outside = beyond * (1 - squares.rowwise().sum().array()).max(0);
    const Eigen::ArrayXXd unexplained = (squares * lost).colwise() + outside;
    const Eigen::ArrayXXd leverages = (squares * kept).array() / unexplained;
    Eigen::ArrayXXd errors = Eigen::ArrayXXd::Zero(vectors.rows(), scales);
    for (Index output = 0; output < targets.cols(); ++output) {
        const Vector labels = vectors.transpose() * targets.col(output);
        const Vector rest = beyond * (targets.col(output) - vectors * labels);
        const Matrix residuals = product(vectors, Matrix(labels.asDiagonal() * lost)).colwise() + rest;
        errors += (residuals.array() / unexplained).square();
    }
    for (Index k = 0; k < scales; ++k) {
        const Eigen::ArrayXd leverage = leverages.col(k) / leverages.col(k).mean();
        const Eigen::ArrayXd error = errors.col(k) / errors.col(k).mean();
        unevenness_.push_back({leverage.square().mean(), (leverage * error).mean(),
                               std::sqrt((error - 1).square().mean() / sample_size)});
    }
}

ModeSums SampledModes::at(double scale) const {
    const Eigen::ArrayXd inverse = (values_ + scale).inverse();
    const Eigen::ArrayXd square = inverse.square();
    const double gamma = 1 / (inverse.sum() + zeros_ / scale);
    const double slope = square.sum() + zeros_ / (scale * scale);  // dγ/dr, over γ².
    const double learned = (values_ * inverse).sum();
    return {gamma, learned, learned - (values_ * square).sum() / (gamma * slope),
            gamma * ((powers_ * inverse).sum() + zero_power_ / scale),
            ((powers_ * square).sum() + zero_power_ / (scale * scale)) / slope};
}

Unevenness SampledModes::unevenness_at(double scale) const {
    Index nearest = 0;
    (log_scales_.array() - std::log(scale)).abs().minCoeff(&nearest);
    return unevenness_[nearest];
}

}  // namespace descent
