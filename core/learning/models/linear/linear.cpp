// Linear regression on the first p coordinates: the Gaussian features of Ju et al.'s Eq. 12.
#include <algorithm>

#include "core/learning/learner.hpp"
#include "core/learning/models/linear/coefficient_descent.hpp"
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
        return why_too_few_inputs(p, problem);
    }
};

/// Each step draws fresh samples, so there is no feature matrix to work on.
struct OnlineLinearModel : CoefficientModel {
    explicit OnlineLinearModel(const SettingReader& read) : CoefficientModel(read), ridges(read.list("ridge")) {
        ridge = read.real("ridge");
        if (ridges == std::vector{0.0} && loss->quadratic)
            online_regression = {[this](const Problem& problem) { return step_size.value_or(stable_step(problem)); }};
    }

    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        return ridges.empty()
                   ? "ridge = best needs a fixed training set, and online training has none: set ridge to a number"
                   : CoefficientModel::why_not_applicable(problem);
    }
    [[nodiscard]] int weights_per_coefficient() const override { return 1; }
    [[nodiscard]] double first_weight() const override { return 0; }
    [[nodiscard]] Matrix terms(const Matrix& weights, int derivative) const override {
        return derivative == 0 ? weights : Matrix::Constant(weights.rows(), weights.cols(), derivative == 1 ? 1 : 0);
    }
    [[nodiscard]] double automatic_step(const RunData& data, double /*label_size*/) const override {
        return stable_step(data.problem());
    }

    /// It depends on the inputs' law alone, so that the error can be predicted.
    [[nodiscard]] double stable_step(const Problem& problem) const {
        const InputSpace* space = problem.space();
        double largest = problem.task->mean_square_length();
        double trace = largest;
        if (space != nullptr) {
            largest = space->variance(0);
            trace = 0;
            for (int k = 0; k < p; ++k) trace += space->variance(k);
        }
        const double noise = (largest + trace) / sampling.size(problem) / (1 - step_rule.momentum);
        return 1 / (loss->descent_curvature(problem.outputs()) * (largest + noise + (has_intercept(problem) ? 1 : 0)) +
                    2 * loss->descent_factor * ridge);
    }

    std::vector<double> ridges;
};

std::shared_ptr<const Learner> read_linear(const SettingReader& read) {
    const auto on_samples = read_as<LinearModel>(read);
    return on_samples->steps && read.flag("online") ? read_as<OnlineLinearModel>(read) : on_samples;
}

}  // namespace

Model linear_model() {
    return ridge_model({.key = "linear",
                        .name = "Linear",
                        .help = "Regression on the first p coordinates, by least ℓ2 or ℓ1 norm.",
                        .group = usual_group,
                        .called = "the linear model",
                        .read = read_linear,
                        .main_settings = {"p", "norm", "ridge"},
                        .setting_names = {{"p", "Inputs used"}},
                        .default_limits = {{"p", [](const Problem& problem) { return 1.0 * problem.d(); }}},
                        .shared_settings = {"p", "ridge", "steps", "n"},
                        .arrays = {"coefficients"}});
}

}  // namespace descent
