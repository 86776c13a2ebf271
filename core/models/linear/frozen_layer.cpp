#include "core/models/linear/frozen_layer.hpp"

#include <algorithm>
#include <cmath>

namespace descent {

double FrozenLayerOptions::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    return fitting_cost(problem, p, steps_left) +
           p * (3e-11 * n * n + (6e-11 * embedded_d(problem) + seconds_per_output) * (n + problem.test_points));
}

class FrozenLayerSolver::Outputs : public Features {
public:
    Outputs(FrozenLayerSolver& layer, Points x) : layer_(layer), x_(std::move(x)) {}

    [[nodiscard]] Index rows() const override { return x_.rows(); }
    [[nodiscard]] Index columns() const override { return layer_.neurons_.rows(); }
    [[nodiscard]] Matrix block(Index first, Index count) const override {
        return layer_.outputs(x_, first, count) / std::sqrt(static_cast<double>(columns()));
    }
    [[nodiscard]] Matrix gram() const override {
        return layer_.gram_.mean(rows(), columns(),
                                 [&](Index first, Index count) { return layer_.outputs(x_, first, count); });
    }

private:
    FrozenLayerSolver& layer_;
    Points x_;
};

Matrix FrozenLayerSolver::outputs(const Eigen::Ref<const Points>& x, Index first, Index count) const {
    throw_if_stopped(data_.stop());
    Matrix out = x * neurons_.middleRows(first, count).transpose();
    activate(out, first);
    return out;
}

Vector FrozenLayerSolver::weighted_outputs(const Points& x, const Vector& top) const {
    constexpr Index tile = 256;
    Vector out = Vector::Zero(x.rows());
    for (Index row = 0; row < x.rows(); row += tile) {
        const Index rows = std::min(tile, x.rows() - row);
        for (Index first = 0; first < top.size(); first += tile) {
            const Index count = std::min(tile, top.size() - first);
            out.segment(row, rows) += outputs(x.middleRows(row, rows), first, count) * top.segment(first, count);
        }
    }
    return out;
}

Fit FrozenLayerSolver::solve(const FeatureOptions& options, const Extras& extras) {
    Fit fit = FeatureSolver::solve(options, extras);
    if (extras.has(work::anatomy)) fit.anatomy = anatomy();
    return fit;
}

std::unique_ptr<Features> FrozenLayerSolver::features(const FeatureOptions& options) {
    bias_ = options.bias;
    extend_neurons(neurons_, options.p, options.embedded_d(data_.problem()), data_);
    return std::make_unique<Outputs>(*this, data_.embedded(data_.train().x, bias_));
}

Predictor FrozenLayerSolver::predictor(const LinearSolution& solution, const Features& features) {
    const Vector top = solution.weights_for(features) / std::sqrt(static_cast<double>(neurons_.rows()));
    return [this, top](const Points& x) { return weighted_outputs(data_.embedded(x, bias_), top); };
}

}  // namespace descent
