// The sharpness of the training loss, and two measures of the tangent kernel.
#include "core/learning/probes/curvature.hpp"

#include "core/learning/fit.hpp"
#include "core/learning/learner.hpp"
#include "core/math/linear_algebra/lanczos.hpp"
#include "core/math/linear_algebra/products.hpp"
#include "core/tasks/run_data.hpp"

namespace descent {
namespace {

/// The tangent kernel is measured on this many of the first training samples.
Index kernel_samples(const RunData& data) {
    return std::min(256, data.problem().member_n());
}

bool has_sharpness(const Learner& learner, const Problem& /*problem*/) {
    return learner.steps && !learner.shared_direction;
}

bool has_tangent_kernel(const Learner& learner, const Problem& problem) {
    return learner.regression ? metric::has_l2_penalty(learner, problem) : has_sharpness(learner, problem);
}

double sharpness_of(const Fit& fit, const RunData& /*data*/) {
    return fit.sharpness ? fit.sharpness() : NAN;
}

double kernel_change_of(const Fit& fit, const RunData& data) {
    if (!fit.tangent_kernel) return NAN;
    const Matrix start = fit.tangent_kernel(kernel_samples(data), true);
    return start.isZero(0)
               ? NAN
               : (fit.tangent_kernel(kernel_samples(data), false) - start).stableNorm() / start.stableNorm();
}

// For several outputs this is the cosine between K and Y·Yᵀ, as it is for one.
double kernel_alignment_of(const Fit& fit, const RunData& data) {
    if (!fit.tangent_kernel) return NAN;
    const Sample& train = fit.trained_on(data);
    const Vector labels = fit.own_truth ? Vector(fit.own_truth(train.x) + train.noise) : train.labels();
    const Matrix y = labels.reshaped(train.x.rows(), Eigen::AutoSize).topRows(kernel_samples(data));
    const Matrix kernel = fit.tangent_kernel(y.rows(), false);
    const Matrix ideal = product(y, y.transpose());
    return (kernel / kernel.stableNorm()).cwiseProduct(ideal / ideal.stableNorm()).sum();
}

constexpr const char* needs_tangent_kernel = "a trained network other than single-index, or a least-ℓ2 fit";

}  // namespace

Matrix curvature_times(const Loss& loss, const Matrix& outputs, const Matrix& moves) {
    if (loss.curvatures == nullptr) return (loss.quadratic ? loss.descent_curvature(1) : 0) * moves;
    Matrix curvatures = outputs;
    loss.curvatures(curvatures);
    Matrix out = loss.descent_factor * curvatures.cwiseProduct(moves);
    if (loss.couples_outputs && outputs.cols() > 1) out -= Vector(out.rowwise().sum()).asDiagonal() * curvatures;
    return out;
}

double largest_curvature(Index size, const std::function<Vector(const Vector&)>& times, const std::stop_token& stop) {
    return largest_eigenvalue(size, times, stop, 1e-4);
}

// clang-format off
const Quantity metric::sharpness = {
    .key = "sharpness", .name = "Sharpness",
    .help = "The largest eigenvalue of the training loss's Hessian. Plain gradient descent is stable while it is "
            "below 2/step_size.",
    .group = of_training, .suits = has_sharpness,
    .kind = Kind::signed_number, .better = Better::neither, .work = work::sharpness,
    .needs = "a model that is trained step by step, other than single-index", .source = Probe{sharpness_of}};
const Quantity metric::kernel_change = {
    .key = "kernel_change", .name = "Change of the kernel",
    .help = "‖K − K₀‖/‖K₀‖ for the tangent kernel on up to 256 training samples. It stays near 0 in a lazy network.",
    .group = of_training, .suits = has_tangent_kernel,
    .better = Better::neither, .work = work::tangent_kernel, .needs = needs_tangent_kernel,
    .source = Probe{kernel_change_of}};
const Quantity metric::kernel_alignment = {
    .key = "kernel_alignment", .name = "Alignment of the kernel",
    .help = "yᵀKy/(‖K‖·‖y‖²) on up to 256 training samples: how well the tangent kernel suits the labels.",
    .group = of_training, .suits = has_tangent_kernel,
    .kind = Kind::signed_number, .better = Better::higher, .work = work::tangent_kernel,
    .needs = needs_tangent_kernel, .source = Probe{kernel_alignment_of}};
// clang-format on

}  // namespace descent
