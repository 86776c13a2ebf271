// The logistic loss, log(1 + exp(−y·f)). For more than two classes it is minus the logarithm of the softmax.
#include "core/learning/losses/loss.hpp"
#include "core/learning/minimisers/exact/classifier.hpp"

namespace descent {
namespace {

/// exp(−|x|), which cannot overflow. It stops short of the subnormal numbers, which are slow.
template <typename Array>
auto small_exp(const Array& x) {
    return (-x.abs().min(600)).exp();
}

/// Σ log(1 + exp(−|x|)). A group of terms is multiplied out, and needs only one logarithm.
double sum_of_log1p_small_exp(const Eigen::Ref<const Vector>& x) {
    constexpr Index group = 64;
    double sum = 0;
    for (Index first = 0; first < x.size(); first += group) {
        const Eigen::Array<double, -1, 1, 0, group> terms =
            small_exp(x.segment(first, std::min(group, x.size() - first)).array());
        double excess = 0;  // The product of the numbers 1 + term, less 1.
        for (const double term : terms) excess += term + excess * term;
        sum += std::log1p(excess);
    }
    return sum;
}

void to_softmax(Eigen::Ref<Matrix> f) {
    f.colwise() -= Vector(f.rowwise().maxCoeff());
    f = small_exp(f.array());
    f.array().colwise() /= Eigen::ArrayXd(f.rowwise().sum());
}

double logistic_value(const Loss::Values& f, const Loss::Values& y) {
    if (f.cols() == 1) return (-y.array() * f.array()).max(0).sum() + sum_of_log1p_small_exp(f.col(0));
    const Matrix below_top = f.colwise() - f.rowwise().maxCoeff();
    return small_exp(below_top.array()).rowwise().sum().log().sum() - below_top.cwiseProduct(y).sum();
}

void logistic_slopes(Eigen::Ref<Matrix> f, const Loss::Values& y) {
    if (f.cols() == 1) {
        f.col(0) = -y.col(0).array() / (1 + (y.col(0).array() * f.col(0).array()).min(600).exp());
        return;
    }
    // For a sample's own class, the probability minus 1 would lose its digits. The sum of the others keeps them.
    to_softmax(f);
    f.array() *= 1 - y.array();
    f -= Vector(f.rowwise().sum()).asDiagonal() * y;
}

void logistic_curvatures(Eigen::Ref<Matrix> f) {
    if (f.cols() > 1) return to_softmax(f);
    f = small_exp(f.array());
    f.array() /= (1 + f.array()).square();
}

}  // namespace

Loss logistic_loss() {
    return {.key = "logistic",
            .name = "Logistic loss",
            .help = "The loss of logistic regression. For more than two classes, the cross-entropy of the softmax.",
            .value = logistic_value,
            .differentiate = logistic_slopes,
            .largest_curvature = 0.25,
            .needs_classes = true,
            .couples_outputs = true,
            .never_reaches_zero = true,
            .exact_path = newton_path,
            .curvatures = logistic_curvatures};
}

}  // namespace descent
