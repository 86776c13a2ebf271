#include "core/math/least_squares/least_squares.hpp"

#include "core/base/errors.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

constexpr Index block_columns = 512;
constexpr double least_gram_rcond = 1e-10;
constexpr double estimator_slack = 10;

}  // namespace

Matrix Features::gram() const {
    Matrix lower = Matrix::Zero(rows(), rows());
    for (Index first = 0; first < columns(); first += block_columns) {
        add_outer_product(lower, block(first, std::min(block_columns, columns() - first)));
    }
    return lower;
}

Matrix Features::scatter() const {
    const Matrix whole = block(0, columns());
    return product(whole.transpose(), whole, {.diagonal = 0});
}

Vector Features::times(const Vector& weights) const {
    Vector out = Vector::Zero(rows());
    for (Index first = 0; first < columns(); first += block_columns) {
        const Index count = std::min(block_columns, columns() - first);
        out.noalias() += block(first, count) * weights.segment(first, count);
    }
    return out;
}

Vector Features::transposed_times(const Vector& dual) const {
    Vector out(columns());
    for (Index first = 0; first < columns(); first += block_columns) {
        const Index count = std::min(block_columns, columns() - first);
        out.segment(first, count).noalias() = block(first, count).transpose() * dual;
    }
    return out;
}

Matrix Features::transposed_times_each(const Matrix& duals) const {
    Matrix out(columns(), duals.cols());
    for (Index k = 0; k < duals.cols(); ++k) out.col(k) = transposed_times(duals.col(k));
    return out;
}

LeastSquares::LeastSquares(const Features& features, SolveContext context, Index stored_entries)
    : features_(features), stop_(context.stop), stored_entries_(stored_entries), solver_(std::move(context)) {}

double LeastSquares::memory(double rows, double columns) {
    const double side = std::min(rows, columns);
    const double stored = columns < rows ? rows * columns : std::min<double>(rows * columns, default_stored_entries);
    return 8 * (10 * side * side + 2 * stored + 4 * columns);
}

Eigen::Ref<const Matrix> LeastSquares::gram() {
    if (gram_.size() == 0) gram_ = features_.gram();
    return gram_;
}

Lower LeastSquares::smaller_gram() {
    if (wide()) return gram();
    if (scatter_.size() == 0) scatter_ = features_.scatter();
    return scatter_;
}

void LeastSquares::triangulate() {
    if (triangle_.size() > 0) return;
    const Index n = features_.rows();
    const Index columns = features_.columns();
    if (!wide()) {
        triangle_ = qr_.emplace(features_.block(0, columns)).r();
    } else if (n * columns <= stored_entries_ || columns <= 2 * n) {
        Matrix transposed(columns, n);
        for (Index first = 0; first < columns; first += block_columns) {
            throw_if_stopped(stop_);
            const Index count = std::min(block_columns, columns - first);
            transposed.middleRows(first, count) = features_.block(first, count).transpose();
        }
        triangle_ = qr_.emplace(std::move(transposed)).r();
    } else {
        Matrix triangle = Matrix::Zero(n, n);
        const Index stride = std::max(2 * n, block_columns);
        for (Index first = 0; first < columns; first += stride) {
            throw_if_stopped(stop_);
            const Index count = std::min(stride, columns - first);
            Matrix stacked(n + count, n);
            stacked << triangle, features_.block(first, count).transpose();
            triangle = Qr(std::move(stacked)).r();
        }
        triangle_ = std::move(triangle);
    }
    throw_if_stopped(stop_);
}

const Svd& LeastSquares::triangle_svd() {
    triangulate();
    if (!svd_) svd_ = svd(triangle_);
    return *svd_;
}

double LeastSquares::least_eigenvalue() {
    if (!wide()) return 0;
    const Vector values = symmetric_eigen(gram(), false).values;
    if (values[0] > least_gram_rcond * values.maxCoeff()) return values[0];
    const Vector singular = singular_values();
    const double least = singular.minCoeff();
    return least > least_cutoff * singular[0] ? least * least : 0;
}

const GramModes& LeastSquares::modes() {
    if (modes_) return *modes_;
    // For a tall H the leverages must be distinguished from 1, which needs more digits than a fit does.
    const double least_rcond = wide() ? least_gram_rcond : 1e-6;
    if (SymmetricEigen parts = symmetric_eigen(smaller_gram(), true);
        parts.values[0] > least_rcond * parts.values.maxCoeff())
        return modes_.emplace(GramModes{std::move(parts.vectors), std::move(parts.values), 0, tall_features(), 1e-10});
    throw_if_stopped(stop_);
    // A wide H is Rᵀ·Qᵀ, so its left singular vectors are the right singular vectors of R.
    const Svd parts = wide() ? triangle_svd() : svd(features_.block(0, features_.columns()));
    const Index kept = (parts.values.array() > usual_cutoff * parts.values[0]).count();
    return modes_.emplace(
        GramModes{wide() ? Matrix(parts.right_transposed.topRows(kept).transpose()) : Matrix(parts.left.leftCols(kept)),
                  parts.values.head(kept).cwiseAbs2(), 0, nullptr,
                  kept > 0 ? least_cutoff * parts.values[0] / parts.values[kept - 1] : 0});
}

Vector LeastSquares::inverse_singular_values(double penalty, double cutoff) {
    const Vector& values = triangle_svd().values;
    const double least = cutoff * values[0];
    return values.unaryExpr([&](double s) { return s <= least ? 0 : penalty > 0 ? s / (s * s + penalty) : 1 / s; });
}

LinearSolution LeastSquares::solve_dual(const Vector& y) {
    LinearSolution out{.dual = solver_.solve(y)};
    out.fitted = solver_.times_solution(gram_, out.dual, y);
    // With a small penalty, the dual vector α is huge along the null space of H·Hᵀ, and rounding errors swamp
    // αᵀ·H·Hᵀ·α.
    const double square = out.dual.dot(out.fitted);
    const bool cancels = square < 1e-8 * gram_.trace() * out.dual.squaredNorm();
    if (cancels) out.weights = features_.transposed_times(out.dual);
    out.norm = cancels ? out.weights.norm() : std::sqrt(square);
    return out;
}

LinearSolution LeastSquares::solve_normal(const Vector& y, double penalty) {
    if (labels_.size() != y.size() || labels_ != y) overlap_ = features_.transposed_times(labels_ = y);
    LinearSolution out{.weights = solver_.solve(overlap_)};
    out.fitted = features_.times(out.weights);
    // One step of iterative refinement, with the residual computed from H itself, recovers the digits that Hᵀ·H lost.
    if (solver_.estimated_condition() > 1e7 || (y - out.fitted).norm() < 1e-4 * y.norm()) {
        out.weights += solver_.solve(features_.transposed_times(y - out.fitted) - penalty * out.weights);
        out.fitted = features_.times(out.weights);
    }
    out.norm = out.weights.norm();
    return out;
}

LinearSolution LeastSquares::solve(const Vector& y, double penalty, double cutoff) {
    throw_if_stopped(stop_);
    cutoff = std::max(cutoff, least_cutoff);
    const Lower smaller = smaller_gram();
    const double for_cutoff = penalty > 0 ? 0 : estimator_slack * cutoff * cutoff;
    if (solver_.prepare(smaller, penalty, std::max(least_gram_rcond, for_cutoff))) {
        LinearSolution out = wide() ? solve_dual(y) : solve_normal(y, penalty);
        if (penalty == 0) out.rank = smaller.rows();
        return out;
    }
    triangulate();
    LinearSolution out = qr_ ? solve_stored(y, penalty, cutoff) : solve_streamed(y, penalty, cutoff);
    out.fitted = features_.times(out.weights);
    out.norm = out.weights.norm();
    return out;
}

// A wide H is Rᵀ·Qᵀ and a tall one Q·R, so the problem shrinks to the square triangle R.
LinearSolution LeastSquares::solve_stored(const Vector& y, double penalty, double cutoff) {
    LinearSolution out;
    const Vector right = wide() ? y : qr_->q_transposed_times(y);
    Vector small;
    if (penalty == 0 && triangular_rcond(triangle_) > estimator_slack * cutoff) {
        small = triangular_solve(triangle_, wide(), right);
        out.rank = triangle_.rows();
    } else {
        const Vector inverse = inverse_singular_values(penalty, cutoff);
        const Svd& parts = triangle_svd();
        if (wide()) {
            small = parts.left * inverse.cwiseProduct(parts.right_transposed * right);
        } else {
            small = parts.right_transposed.transpose() * inverse.cwiseProduct(parts.left.transpose() * right);
        }
        if (penalty == 0) out.rank = (inverse.array() > 0).count();
    }
    out.weights = wide() ? qr_->q_times(small) : small;
    return out;
}

// Without Q, the weights come from the seminormal equations w = Hᵀ·(RᵀR)⁻¹·y. The error in w is as small as with an
// orthogonal method, but the residual is larger. Two rounds of iterative refinement correct that.
LinearSolution LeastSquares::solve_streamed(const Vector& y, double penalty, double cutoff) {
    const Vector inverse = inverse_singular_values(penalty, cutoff);
    const Svd& parts = triangle_svd();
    const Vector scales = (inverse.array() > 0).select((parts.values.array().square() + penalty).inverse(), 0);
    LinearSolution out{.weights = Vector::Zero(features_.columns())};
    Vector dual = Vector::Zero(y.size());
    for (int round = 0; round < 3; ++round) {
        throw_if_stopped(stop_);
        const Vector residual = y - features_.times(out.weights) - penalty * dual;
        const Vector step = parts.right_transposed.transpose() * scales.cwiseProduct(parts.right_transposed * residual);
        dual += step;
        out.weights += features_.transposed_times(step);
    }
    if (penalty == 0) out.rank = (inverse.array() > 0).count();
    return out;
}

}  // namespace descent
