// Linear regression on the first p coordinates: the Gaussian features of paper A's Eq. 12.
#include "core/models/families.hpp"
#include "core/models/linear/feature_solver.hpp"

namespace descent {
namespace {

class LinearSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    std::unique_ptr<Features> features(const FeatureOptions& options) override {
        return std::make_unique<StoredFeatures>(data_.train().x.leftCols(options.p));
    }

    Predictor predictor(const LinearSolution& solution, const Features& features) override {
        return [weights = solution.weights_for(features)](const Points& x) -> Vector {
            return x.leftCols(weights.size()) * weights;
        };
    }
};

struct LinearOptions : FeatureOptions, CoordinateRegression {
    explicit LinearOptions(const SettingReader& read)
        : FeatureOptions(read, On::features_with_either_norm), CoordinateRegression{p} {}

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<LinearSolver>(data);
    }
    [[nodiscard]] std::string obstacle(const Problem& problem) const override {
        return p <= problem.d() ? "" : "linear features are coordinates, so p cannot exceed d";
    }
};

}  // namespace

Model linear_model() {
    return ridge_model({.key = "linear",
                        .name = "Linear",
                        .help = "Regression on the first p coordinates, by least ℓ2 or ℓ1 norm.",
                        .called = "the linear model",
                        .read = read_as<LinearOptions>,
                        .main_settings = {"p", "norm", "ridge"},
                        .shared_settings = {"p"},
                        .once_ignored = {"solver"}});
}

}  // namespace descent
