#include "core/models/linear/frozen_layer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/numerics/cholesky.hpp"

namespace descent {

double FrozenLayerOptions::cost(const Problem& problem, int steps_left) const {
    const double n = problem.n;
    return fitting_cost(problem, p, steps_left) +
           p * (3e-11 * n * n + (6e-11 * embedded_d(problem) + seconds_per_output) * (n + problem.test_points));
}

Matrix FrozenLayerSolver::outputs(const Factor& x, const Tile& tile) const {
    Matrix out = product(x.middle_rows(tile.row, tile.rows), neurons_.middleRows(tile.column, tile.columns).transpose(),
                         {.stop = data_.stop()});
    activate(out, tile.column);
    return out;
}

Matrix FrozenLayerSolver::outputs(const RoughRows& x, const Tile& tile) const {
    Matrix out = x.times(neurons_, tile);
    activate(out, tile.column);
    return out;
}

bool FrozenLayerSolver::has_long_inputs() const {
    return data_.problem().space() == nullptr && train_.cols() >= 100;
}

// More neurons only raise the Gram matrix's eigenvalues. If twice the threshold's leave no weak mode, there is nothing
// to magnify the rounding of the rest.
void FrozenLayerSolver::choose_precision(Index p) {
    const Index n = train_.rows();
    const Index exact = (2 * n / kernels::slice + 1) * kernels::slice;
    if (rough_from_ || p <= exact || !has_long_inputs() || data_.course().last_of("n") > 0) return;
    outputs_->resize(n, exact, 1);
    const Matrix gram = outputs_->gram();
    const Tile compared{0, n, 0, 16};
    const Matrix wanted = outputs(train_, compared);
    const bool safe =
        (outputs(rough_train_.emplace(data_.embedded(data_.train().x, bias_), data_.stop()), compared) - wanted)
                .norm() < 1e-6 * wanted.norm() &&
        Cholesky().factor(gram, -1e-3 * gram.diagonal().mean(), data_.stop());
    rough_from_ = safe ? exact : std::numeric_limits<Index>::max();
}

// Large weights magnify the rounding of single precision, so the first rows are computed both ways, and decide for each
// fit.
std::vector<Matrix> FrozenLayerSolver::weighted_outputs(const Points& x, const WeightList& tops) const {
    constexpr Index compared = 16;
    std::optional<RoughRows> rough_x;
    const auto on_rows = [&](Index rows, const WeightList& weights, bool rough) {
        const auto tile_of = [&](const Tile& tile) { return rough ? outputs(*rough_x, tile) : outputs(x, tile); };
        return weighted_sums(rows, x.cols(), tile_of, weights, data_.stop());
    };
    const auto wide = [](const Matrix* top) { return top->rows() > kernels::slice; };
    if (!has_long_inputs() || x.rows() < 32 * compared || std::ranges::none_of(tops, wide))
        return on_rows(x.rows(), tops, false);
    rough_x.emplace(x, data_.stop());
    const std::vector<Matrix> exact = on_rows(compared, tops, false);
    const std::vector<Matrix> tried = on_rows(compared, tops, true);
    std::vector<Matrix> out(tops.size());
    for (const bool rough : {false, true}) {
        std::vector<std::size_t> places;
        WeightList chosen;
        for (std::size_t k = 0; k < tops.size(); ++k) {
            if ((wide(tops[k]) && (tried[k] - exact[k]).norm() < 4e-6 * exact[k].norm()) != rough) continue;
            places.push_back(k);
            chosen.push_back(tops[k]);
        }
        std::vector<Matrix> found = on_rows(x.rows(), chosen, rough);
        for (std::size_t k = 0; k < places.size(); ++k) out[places[k]] = std::move(found[k]);
    }
    return out;
}

Fit FrozenLayerSolver::solve(const FeatureOptions& options, const Extras& extras) {
    Fit fit = FeatureSolver::solve(options, extras);
    if (extras.has(work::anatomy)) fit.anatomy = anatomy(neurons_.topRows(options.p));
    return fit;
}

std::shared_ptr<const Features> FrozenLayerSolver::features(const FeatureOptions& options) {
    const Problem& problem = data_.problem();
    bias_ = options.bias;
    // To grow them width by width would copy them again and again.
    if (options.p > neurons_.rows()) {
        const auto last = static_cast<Index>(data_.course().last_of("p"));
        extend_neurons(neurons_, 16 * Index{options.p} > last ? std::max<Index>(options.p, last) : options.p,
                       options.embedded_d(problem), data_);
    }
    if (train_.rows() != problem.n) {
        train_ = data_.embedded(data_.train().x, bias_);
        if (std::exchange(rough_from_, {})) outputs_.reset();
        rough_train_.reset();
    }
    if (!outputs_) {
        const auto tile_of = [this](const Tile& tile) {
            return rough_train_ && tile.column >= rough_from_ ? outputs(*rough_train_, tile) : outputs(train_, tile);
        };
        outputs_ = std::make_shared<GrowingFeatures>(tile_of, FrozenLayerOptions::kept_bytes, data_.stop());
        reserve_for_course(*outputs_, options);
    }
    choose_precision(options.p);
    outputs_->resize(problem.n, options.p, 1 / std::sqrt(options.p));
    return outputs_;
}

std::vector<Matrix> FrozenLayerSolver::sums(const Points& x, const WeightList& weights) const {
    std::vector<Matrix> out = weighted_outputs(data_.embedded(x, bias_), weights);
    for (std::size_t k = 0; k < out.size(); ++k) out[k] /= std::sqrt(static_cast<double>(weights[k]->rows()));
    return out;
}

}  // namespace descent
