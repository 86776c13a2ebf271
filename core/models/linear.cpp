// Linear regression on the first p coordinates: the Gaussian features of paper A's Eq. 12.
#include "core/models/feature_solver.hpp"

namespace descent {
namespace {

class LinearSolver : public FeatureSolver {
public:
    using FeatureSolver::FeatureSolver;

protected:
    std::unique_ptr<Features> features(const FitOptions& options) override {
        return std::make_unique<StoredFeatures>(data_.train().x.leftCols(options.p));
    }

    Predictor predictor(const LinearSolution& solution, const Features& features) override {
        return [weights = solution.weights_for(features)](const Points& x) -> Vector {
            return x.leftCols(weights.size()) * weights;
        };
    }
};

std::string obstacle(const FitOptions& options) {
    return options.p <= options.problem.space().d ? "" : "linear features are coordinates, so p cannot exceed d";
}

}  // namespace

Model linear_model() {
    return {"linear",       "Linear",      "Regression on the first p coordinates, by least ℓ2 or ℓ1 norm.",
            {"p", "ridge"}, obstacle,      feature_cost,
            feature_memory, feature_count, start_solver<LinearSolver>};
}

}  // namespace descent
