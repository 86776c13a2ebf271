// The diagonal linear network: coefficients u² − v², trained from u = v = init_scale.
#include "core/learning/models/linear/coefficient_descent.hpp"
#include "core/learning/models/model.hpp"
#include "core/learning/probes/curvature.hpp"

namespace descent {
namespace {

struct DiagonalModel : CoefficientModel {
    explicit DiagonalModel(const SettingReader& read) : CoefficientModel(read), init_scale(read.real("init_scale")) {
        scale_labels = read_scale_labels(read);
        kernel_moves = true;
    }

    [[nodiscard]] int weights_per_coefficient() const override { return 2; }
    [[nodiscard]] double first_weight() const override { return init_scale; }

    [[nodiscard]] Matrix terms(const Matrix& weights, int derivative) const override {
        Matrix out = derivative == 0   ? Matrix(weights.cwiseAbs2())
                     : derivative == 1 ? Matrix(2 * weights)
                                       : Matrix::Constant(weights.rows(), weights.cols(), 2);
        out.bottomRows(p) *= -1;
        return out;
    }

    // The curvature is that of the linear model times 4·(u² + v²), which grows from the start to the size of the
    // coefficients. The residual adds twice a coefficient's gradient.
    [[nodiscard]] double automatic_step(const RunData& data, double label_size) const override {
        const Problem& problem = data.problem();
        const Matrix x = (sampling.online ? data.online(0, 200).x : data.train().x).leftCols(p);
        const auto n = static_cast<double>(x.rows());
        const double spread = std::sqrt(x.colwise().squaredNorm().maxCoeff() / n);
        if (spread == 0) return 1;
        const double momentum_gain = 1 / (1 - step_rule.momentum);
        double curvature =
            largest_curvature(p, [&](const Vector& v) -> Vector { return x.transpose() * (x * v) / n; }, data.stop());
        if (!sampling.full_batch(problem))
            curvature += momentum_gain * x.rowwise().squaredNorm().maxCoeff() / sampling.size(problem);
        curvature *= 4 * (2 * init_scale * init_scale + label_size / spread);
        return 1 / (loss->descent_curvature(problem.outputs()) * (curvature + (has_intercept(problem) ? 1 : 0)) +
                    momentum_gain * 2 * label_size * spread);
    }

    double init_scale;
};

}  // namespace

Model diagonal_model() {
    return {.key = "diagonal",
            .name = "Diagonal network",
            .help = "A linear model with coefficients u² − v². From small starting weights it finds a sparse solution.",
            .group = Model::special_networks,
            .called = "the diagonal network",
            .read = read_as<DiagonalModel>,
            .main_settings = {"p", "init_scale", "steps"},
            .setting_names = {{"p", "Inputs used"}},
            .default_limits = {{"p", [](const Problem& problem) { return 1.0 * problem.d(); }}},
            .shared_settings = {"steps"},
            .tunes = {"steps", "step_size"},
            .reports = {&metric::weight_norm},
            .arrays = {"coefficients"},
            .when_trained = "the diagonal network"};
}

}  // namespace descent
