// Random features σ(v·x)/√p, with only the top layer fitted.
#include "core/learning/models/linear/frozen_layer.hpp"
#include "core/learning/models/relu/activation_masks.hpp"

namespace descent {
namespace {

class RandomFeatureSolver : public FrozenLayerSolver {
public:
    RandomFeatureSolver(const RunData& data, const Activation& activation)
        : FrozenLayerSolver(data), activation_(activation) {}

protected:
    void activate(Matrix& inputs, Index /*first*/) const override { activation_.values(inputs); }
    [[nodiscard]] std::vector<Matrix> weighted_outputs(const Points& x, const WeightList& tops) const override {
        if (!activation_.rectifier || x.cols() != 2 || tops.front()->cols() > 1)
            return FrozenLayerSolver::weighted_outputs(x, tops);
        std::vector<Matrix> out;
        for (const Matrix* top : tops)
            out.emplace_back(relu_sums(x, neurons().topRows(top->rows()), *top, data_.stop()));
        return out;
    }
    [[nodiscard]] FitInternals internals(const Points& used) const override {
        return layer_internals(used, activation_.kinked());
    }

private:
    const Activation& activation_;
};

struct RandomFeatureModel : FrozenLayerModel {
    explicit RandomFeatureModel(const SettingReader& read)
        : FrozenLayerModel(read), activation(activation_named(read.word("activation"))) {
        kernel = output_kernel(activation, bias);
        if (activation.rectifier) seconds_per_output = 0;
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<RandomFeatureSolver>(data, activation);
    }

    const Activation& activation;
};

}  // namespace

Model random_features_model() {
    return ridge_model({.key = "random-features",
                        .name = "Random features",
                        .help = "Frozen random neurons, with only the top layer fitted.",
                        .group = Model::fixed_features,
                        .called = "random features",
                        .read = read_as<RandomFeatureModel>,
                        .main_settings = {"activation", "p", "ridge"},
                        .setting_names = {{"p", "Features"}},
                        .shared_settings = {"p", "ridge", "steps", "n"},
                        .arrays = {"neurons"}});
}

}  // namespace descent
