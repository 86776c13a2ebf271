// Linear regression on the first p coordinates: the Gaussian features of Ju et al.'s Eq. 12.
#include <algorithm>

#include "core/learning/learner.hpp"
#include "core/learning/models/linear/feature_solver.hpp"
#include "core/math/least_squares/growing_features.hpp"

namespace descent {
namespace {

class LinearSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    std::shared_ptr<const Features> features(const FeatureModel& model) override {
        reserve_for_sweep(*coordinates_, model);
        coordinates_->resize(data_.problem().n, model.p, 1);
        return coordinates_;
    }

    [[nodiscard]] std::vector<Matrix> sums(const Points& x, const WeightList& weights) const override {
        return weighted_sums(x.rows(), 1, [&](const Tile& tile) { return part_of(x, tile); }, weights, data_.stop());
    }

private:
    /// Copies a few rows at a time, since the copy changes the storage order and would otherwise miss the cache.
    static Matrix part_of(const Points& x, const Tile& tile) {
        Matrix out(tile.rows, tile.columns);
        for (Index first = 0; first < tile.rows; first += 16) {
            const Index count = std::min<Index>(16, tile.rows - first);
            out.middleRows(first, count) = x.block(tile.row + first, tile.column, count, tile.columns);
        }
        return out;
    }

    std::shared_ptr<GrowingFeatures> coordinates_ = std::make_shared<GrowingFeatures>(
        [this](const Tile& tile) { return part_of(data_.train().x, tile); }, 5e7, data_.stop());
};

struct LinearModel : FeatureModel {
    explicit LinearModel(const SettingReader& read) : FeatureModel(read, On::features_with_either_norm) {
        features = FeatureKind::coordinates;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<LinearSolver>(data);
    }
    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return p <= problem.d() ? "" : "linear features are coordinates, so p cannot exceed d";
    }
};

}  // namespace

Model linear_model() {
    return ridge_model({.key = "linear",
                        .name = "Linear",
                        .help = "Regression on the first p coordinates, by least ℓ2 or ℓ1 norm.",
                        .called = "the linear model",
                        .read = read_as<LinearModel>,
                        .main_settings = {"p", "norm", "ridge"},
                        .default_limits = {{"p", [](const Problem& problem) { return 1.0 * problem.d(); }}},
                        .shared_settings = {"p", "ridge", "steps", "n"}});
}

}  // namespace descent
