// Random Fourier features √(2/p)·cos(v·x/bandwidth + b), which tend to the Gaussian kernel.
#include <cmath>
#include <numbers>

#include "core/learning/models/linear/frozen_layer.hpp"
#include "core/math/simd/simd.hpp"

namespace descent {
namespace {

class RandomFourierSolver : public FrozenLayerSolver {
public:
    RandomFourierSolver(const RunData& data, double bandwidth) : FrozenLayerSolver(data), bandwidth_(bandwidth) {}

protected:
    void activate(Matrix& inputs, Index first) const override {
        for (Index j = 0; j < inputs.cols(); ++j)
            simd::waves(inputs.col(j).data(), inputs.rows(), 1 / bandwidth_, phase(first + j), std::numbers::sqrt2);
    }

    [[nodiscard]] FitInternals internals(const Points& used) const override {
        FitInternals out = layer_internals(used, false);
        NamedArray& array = out.arrays.at("neurons");
        array.columns.insert(array.columns.begin(), "phase");
        array.values =
            side_by_side({Vector::NullaryExpr(used.rows(), [this](Index j) { return phase(j); }), array.values});
        return out;
    }

private:
    [[nodiscard]] double phase(Index neuron) const {
        return 2 * std::numbers::pi * data_.stream(Purpose::biases).uniform(neuron);
    }

    double bandwidth_;
};

struct RandomFourierModel : FrozenLayerModel {
    explicit RandomFourierModel(const SettingReader& read) : FrozenLayerModel(read), bandwidth(read.real("bandwidth")) {
        kernel = gaussian_kernel(bandwidth, bias);
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override {
        return std::make_unique<RandomFourierSolver>(data, bandwidth);
    }

    double bandwidth;
};

}  // namespace

Model random_fourier_model() {
    return ridge_model({.key = "random-fourier",
                        .name = "Random Fourier features",
                        .help = "Cosines of random frequency and phase, which tend to the Gaussian kernel.",
                        .group = Model::fixed_features,
                        .called = "random Fourier features",
                        .read = read_as<RandomFourierModel>,
                        .main_settings = {"p", "bandwidth", "ridge"},
                        .setting_names = {{"p", "Features"}},
                        .shared_settings = {"p", "ridge", "steps", "n"},
                        .arrays = {"neurons"}});
}

}  // namespace descent
