#include "core/models/linear/frozen_layer.hpp"

#include <algorithm>
#include <cmath>

namespace descent {

double FrozenLayerOptions::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    return fitting_cost(problem, p, steps_left) +
           p * (3e-11 * n * n + (6e-11 * embedded_d(problem) + seconds_per_output) * (n + problem.test_points));
}

namespace {

constexpr Index kept_tile = 64;
/// Below this dimension an output costs less to compute than to fetch.
constexpr Index least_d_worth_keeping = 24;

}  // namespace

class FrozenLayerSolver::Outputs : public Features {
public:
    explicit Outputs(FrozenLayerSolver& layer) : layer_(layer) {}

    [[nodiscard]] Index rows() const override { return layer_.train_.rows(); }
    [[nodiscard]] Index columns() const override { return layer_.width_; }
    [[nodiscard]] Matrix block(Index first, Index count) const override {
        Matrix out = layer_.training_outputs(first, count);
        out /= std::sqrt(static_cast<double>(columns()));
        return out;
    }
    [[nodiscard]] Matrix gram() const override {
        return layer_.gram_.mean(rows(), columns(),
                                 [&](Index first, Index count) { return layer_.training_outputs(first, count); });
    }

private:
    FrozenLayerSolver& layer_;
};

Matrix FrozenLayerSolver::training_outputs(Index first, Index count) {
    const Index end = first + count;
    if (train_.cols() < least_d_worth_keeping ||
        8.0 * static_cast<double>(train_.rows() * end) > FrozenLayerOptions::most_kept_bytes)
        return outputs(train_, first, count);
    while (std::ssize(tiles_) * kept_tile < end)
        tiles_.push_back(outputs(train_, std::ssize(tiles_) * kept_tile, kept_tile));
    Matrix out(train_.rows(), count);
    for (Index k = first; k < end; ++k) out.col(k - first) = tiles_[k / kept_tile].col(k % kept_tile);
    return out;
}

Matrix FrozenLayerSolver::outputs(const Eigen::Ref<const Points>& x, Index first, Index count) const {
    throw_if_stopped(data_.stop());
    Matrix out = x * neurons_.middleRows(first, count).transpose();
    activate(out, first);
    return out;
}

template <typename Scalar>
Matrix FrozenLayerSolver::weighted_in(const Eigen::Ref<const Points>& x, const Matrix& top) const {
    using Rows = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    constexpr Index tile = 512;
    const Rows inputs = x.cast<Scalar>();
    Matrix out = Matrix::Zero(x.rows(), top.cols());
    Eigen::MatrixX<Scalar> products;
    Matrix values;
    for (Index first = 0; first < top.rows(); first += tile) {
        const Index count = std::min(tile, top.rows() - first);
        const Eigen::Ref<const Rows> layer = neurons_.middleRows(first, count).cast<Scalar>();
        for (Index row = 0; row < x.rows(); row += tile) {
            throw_if_stopped(data_.stop());
            const Index rows = std::min(tile, x.rows() - row);
            products.noalias() = inputs.middleRows(row, rows) * layer.transpose();
            values = products.template cast<double>();
            activate(values, first);
            out.middleRows(row, rows).noalias() += values * top.middleRows(first, count);
        }
    }
    return out;
}

// On images the inner products are nearly all of the work, and single precision halves it. Large weights magnify its
// rounding, so the first rows are computed both ways, and decide.
Matrix FrozenLayerSolver::weighted_outputs(const Points& x, const Matrix& top) const {
    constexpr Index compared = 16;
    if (data_.problem().space() == nullptr && x.cols() >= 100 && x.rows() >= 32 * compared) {
        const Matrix exact = weighted_in<double>(x.topRows(compared), top);
        if ((weighted_in<float>(x.topRows(compared), top) - exact).norm() < 2e-6 * exact.norm())
            return weighted_in<float>(x, top);
    }
    return weighted_in<double>(x, top);
}

Fit FrozenLayerSolver::solve(const FeatureOptions& options, const Extras& extras) {
    Fit fit = FeatureSolver::solve(options, extras);
    if (extras.has(work::anatomy)) fit.anatomy = anatomy();
    return fit;
}

std::unique_ptr<Features> FrozenLayerSolver::features(const FeatureOptions& options) {
    bias_ = options.bias;
    width_ = options.p;
    extend_neurons(neurons_, (width_ + kept_tile - 1) / kept_tile * kept_tile, options.embedded_d(data_.problem()),
                   data_);
    if (train_.size() == 0) train_ = data_.embedded(data_.train().x, bias_);
    return std::make_unique<Outputs>(*this);
}

Predictor FrozenLayerSolver::joint_predictor(const Solutions& solutions, const Features& features) {
    const auto of_each = [&](Vector LinearSolution::*part) {
        return columns_from(solutions, [&](const LinearSolution& one) { return one.*part; });
    };
    Matrix top = of_each(&LinearSolution::weights);
    if (const Matrix duals = of_each(&LinearSolution::dual); duals.size() > 0) {
        top.resize(width_, duals.cols());
        for (Index first = 0; first < width_; first += kept_tile) {
            const Index count = std::min(kept_tile, width_ - first);
            top.middleRows(first, count) = features.block(first, count).transpose() * duals;
        }
    }
    top /= std::sqrt(static_cast<double>(width_));
    return [this, top](const Points& x) -> Vector {
        Matrix out(x.rows(), top.cols());
        const Index stride = std::max<Index>(1024, (1 << 19) / x.cols());  // No second copy of many images is made.
        for (Index row = 0; row < x.rows(); row += stride) {
            const Index rows = std::min(stride, x.rows() - row);
            out.middleRows(row, rows) = weighted_outputs(data_.embedded(x.middleRows(row, rows), bias_), top);
        }
        return out.reshaped();
    };
}

}  // namespace descent
