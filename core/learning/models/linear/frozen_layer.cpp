#include "core/learning/models/linear/frozen_layer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/math/linear_algebra/cholesky.hpp"

namespace descent {

double FrozenLayerModel::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    return fitting_cost(problem, p, steps_left) +
           p * (3e-11 * n * n + (6e-11 * embedded_d(problem) + seconds_per_output) * (n + problem.test_points));
}

double FrozenLayerModel::memory(const Problem& problem) const {
    const double products =
        rescales_products(problem) ? 8.0 * (problem.n + problem.test_size()) * (p + problem.d()) : 0;
    return FeatureModel::memory(problem) + 16.0 * p * embedded_d(problem) + std::min(8.0 * problem.n * p, kept_bytes) +
           products;
}

Matrix FrozenLayerSolver::activated(Matrix inputs, Index first) const {
    activate(inputs, first);
    return inputs;
}

Matrix FrozenLayerSolver::outputs(const Factor& x, const Tile& tile) const {
    return activated(product(x.middle_rows(tile.row, tile.rows),
                             neurons_.middleRows(tile.column, tile.columns).transpose(), {.stop = data_.stop()}),
                     tile.column);
}

Matrix FrozenLayerSolver::outputs(const SinglePrecisionRows& x, const Tile& tile) const {
    return activated(x.times(neurons_, tile), tile.column);
}

bool FrozenLayerSolver::has_long_inputs() const {
    return !data_.problem().task->samples_are_nested() && train_.cols() >= 100;
}

// Neurons beyond the first 2n or so may be computed in single precision. More neurons only raise the Gram matrix's
// eigenvalues, so if the first ones leave no small eigenvalue, the rounding of the others is not magnified. An
// eigenvalue is small if it is below a thousandth of their mean.
void FrozenLayerSolver::choose_precision(Index p) {
    const Index n = train_.rows();
    const Index exact = (2 * n / simd::slice + 1) * simd::slice;
    if (single_precision_from_ || p <= exact || !has_long_inputs()) return;
    outputs_->resize(n, exact, 1);
    const Matrix gram = outputs_->gram();
    const Tile compared{0, n, 0, 16};
    const Matrix wanted = outputs(train_, compared);
    const bool safe =
        (outputs(single_precision_train_.emplace(data_.embedded(data_.train().x, bias_), data_.stop()), compared) -
         wanted)
                .norm() < 1e-6 * wanted.norm() &&
        Cholesky().factor(gram, -1e-3 * gram.diagonal().mean(), data_.stop());
    single_precision_from_ = safe ? exact : std::numeric_limits<Index>::max();
}

// Large weights magnify the rounding of single precision. So the first rows are computed in both precisions, and each
// fit uses single precision only if the two agree to 4e-6.
std::vector<Matrix> FrozenLayerSolver::weighted_outputs(const Points& x, const WeightList& tops) const {
    constexpr Index compared = 16;
    std::optional<SinglePrecisionRows> x_f32;
    const auto on_rows = [&](Index rows, const WeightList& weights, bool single_precision) {
        const auto tile_of = [&](const Tile& tile) {
            return single_precision ? outputs(*x_f32, tile) : outputs(x, tile);
        };
        return weighted_sums(rows, x.cols(), tile_of, weights, data_.stop());
    };
    const auto wide = [](const Matrix* top) { return top->rows() > simd::slice; };
    if (!has_long_inputs() || x.rows() < 32 * compared || std::ranges::none_of(tops, wide))
        return on_rows(x.rows(), tops, false);
    x_f32.emplace(x, data_.stop());
    const std::vector<Matrix> exact = on_rows(compared, tops, false);
    const std::vector<Matrix> tried = on_rows(compared, tops, true);
    std::vector<Matrix> out(tops.size());
    for (const bool single_precision : {false, true}) {
        std::vector<std::size_t> places;
        WeightList chosen;
        for (std::size_t k = 0; k < tops.size(); ++k) {
            if ((wide(tops[k]) && (tried[k] - exact[k]).norm() < 4e-6 * exact[k].norm()) != single_precision) continue;
            places.push_back(k);
            chosen.push_back(tops[k]);
        }
        std::vector<Matrix> found = on_rows(x.rows(), chosen, single_precision);
        for (std::size_t k = 0; k < places.size(); ++k) out[places[k]] = std::move(found[k]);
    }
    return out;
}

Fit FrozenLayerSolver::solve(const FeatureModel& model, const Extras& extras) {
    Fit fit = FeatureSolver::solve(model, extras);
    if (extras.contains(work::internals)) fit.internals = internals(neurons_.topRows(model.p));
    return fit;
}

std::shared_ptr<const Features> FrozenLayerSolver::features(const FeatureModel& model) {
    const Problem& problem = data_.problem();
    bias_ = model.bias;
    // Near the sweep's last width, all neurons are drawn at once. Adding them width by width would copy them each time.
    if (model.p > neurons_.rows()) {
        const auto last = static_cast<Index>(data_.sweep_context().last_of("p"));
        extend_neurons(neurons_, 16 * Index{model.p} > last ? std::max<Index>(model.p, last) : model.p,
                       model.embedded_d(problem), data_);
    }
    if (static_cast<const FrozenLayerModel&>(model).uses_rescaled_products(problem, data_.sweep_context()))
        return rescaled_features(model.p);
    if (train_.rows() != problem.n) {
        train_ = data_.embedded(data_.train().x, bias_);
        if (std::exchange(single_precision_from_, {})) outputs_.reset();
        single_precision_train_.reset();
    }
    if (!outputs_) {
        const auto tile_of = [this](const Tile& tile) {
            return single_precision_train_ && tile.column >= single_precision_from_
                       ? outputs(*single_precision_train_, tile)
                       : outputs(train_, tile);
        };
        outputs_ = std::make_shared<GrowingFeatures>(tile_of, FrozenLayerModel::kept_bytes, data_.stop());
        reserve_for_sweep(*outputs_, model);
    }
    choose_precision(model.p);
    outputs_->resize(problem.n, model.p, 1 / std::sqrt(model.p));
    return outputs_;
}

std::shared_ptr<const Features> FrozenLayerSolver::rescaled_features(Index p) {
    if (!rescaled_) rescaled_.emplace(data_, neurons_, bias_);
    rescaled_->follow_samples();
    const auto tile_of = [this](const Tile& tile) {
        return activated(rescaled_.value().on_training(tile), tile.column);
    };
    outputs_ = std::make_shared<GrowingFeatures>(tile_of, FrozenLayerModel::kept_bytes, data_.stop());
    outputs_->resize(data_.problem().n, p, 1 / std::sqrt(p));
    return outputs_;
}

void FrozenLayerSolver::expand(const Solutions& solutions, const Features& features, Fit& fit) {
    FeatureSolver::expand(solutions, features, fit);
    if (!rescaled_) return;
    const auto tile_of = [this](const Tile& tile) { return activated(rescaled_.value().on_test(tile), tile.column); };
    fit.test =
        weighted_sums(std::ssize(data_.test_rows()), 1, tile_of, {fit.weights.get()}, data_.stop()).front().reshaped() /
        std::sqrt(features.columns());
}

std::vector<Matrix> FrozenLayerSolver::sums(const Points& x, const WeightList& weights) const {
    std::vector<Matrix> out = weighted_outputs(data_.embedded(x, bias_), weights);
    for (std::size_t k = 0; k < out.size(); ++k) out[k] /= std::sqrt(static_cast<double>(weights[k]->rows()));
    return out;
}

}  // namespace descent
