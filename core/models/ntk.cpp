// Paper A's model: features 1{x·v > 0}·x/√p, fitted by least norm (Eq. 3) or by gradient descent (Lemma 6).
#include <numbers>

#include "core/models/gram_descent.hpp"
#include "core/models/ntk_features.hpp"
#include "core/numerics/activations.hpp"

namespace descent {
namespace {

/// ΔV* of Definition 2, for g = δ at e₁ or g = 1.
Points pseudo_weights(const Points& neurons, PseudoTruth kind) {
    const auto p = static_cast<double>(neurons.rows());
    const auto d = static_cast<double>(neurons.cols());
    if (kind == PseudoTruth::delta) {
        Points out = Points::Zero(neurons.rows(), neurons.cols());
        out.col(0) = (neurons.col(0).array() > 0).cast<double>() / p;
        return out;
    }
    int sign = 0;
    const double ratio = std::exp(::lgamma_r(d / 2, &sign) - ::lgamma_r((d + 1) / 2, &sign));
    return neurons.rowwise().normalized() * (ratio * std::numbers::inv_sqrtpi / (2 * p));
}

class NtkSolver : public Solver {
public:
    using Solver::Solver;

    Fit fit(const FitOptions& options, const Extras& extras) override {
        prepare(options);
        const bool pseudo = options.pseudo_truth != PseudoTruth::off;
        Sample relabelled;
        Vector test_truth = data_.test().truth;
        if (pseudo) {
            target_ = pseudo_weights(neurons_, options.pseudo_truth);
            relabelled = {{}, output(data_.train().x, target_), data_.train().noise};
            if (extras.error_parts) test_truth = output(data_.test().x, target_);
        }
        Fit fit = linear_fit(pseudo ? relabelled : data_.train(), test_truth, extras,
                             [&](const Vector& y, Labels which) { return solve(y, which, options); });
        if (pseudo) fit.own_truth = [this](const Points& x) { return output(x, target_); };
        add_conditioning(fit, *system_, extras);
        if (extras.arrays) fit.arrays["neurons"] = neuron_array(neurons_);
        return fit;
    }

private:
    void prepare(const FitOptions& options) {
        bias_ = options.bias;
        if (!features_) {
            features_ = NtkFeatures::make(embedded(data_.train().x), embedded(data_.test().x), neurons_, data_.stop());
        }
        if (options.p != neurons_.rows() || options.ridge != ridge_) descents_.clear();
        ridge_ = options.ridge;
        if (options.p == neurons_.rows()) return;
        system_.reset();
        extend_neurons(neurons_, options.p, options.embedded_d(), data_);
        features_->widen();
        system_.emplace(*features_, data_.stop());
    }

    [[nodiscard]] Points embedded(const Points& x) const { return embed(x, data_.space().law, bias_); }

    /// h(x)·ΔV, with the paper's features, which have no 1/√p.
    [[nodiscard]] Vector output(const Points& x, const Points& change) const {
        const Points z = embedded(x);
        return row_dots(masked_sums(z, neurons_, change, data_.stop()), z);
    }

    [[nodiscard]] Points change_of(const Vector& weights) const {
        return features_->by_neuron(weights) / std::sqrt(static_cast<double>(neurons_.rows()));
    }

    Fit solve(const Vector& y, Labels which, const FitOptions& options) {
        GramDescent* descent = nullptr;
        if (options.solver != Method::exact) {
            descent = &descents_.try_emplace(which, system_->gram(), y, options, data_).first->second;
        }
        const LinearSolution solution = descent != nullptr ? descent->advance_to(options.steps)
                                                           : system_->solve(y, options.penalty(), options.cutoff);
        const auto weights = std::make_shared<const Vector>(solution.weights_for(*features_));
        Fit fit = fit_from(solution, y, features_->test_predictions(*weights),
                           [this, weights](const Points& x) { return output(x, change_of(*weights)); });
        fit.metrics[Metric::weight_norm] = weights->norm();
        if (descent != nullptr) fit.step_size = descent->step_size();
        if (options.pseudo_truth != PseudoTruth::off) {
            fit.metrics[Metric::model_error] = (change_of(*weights) - target_).norm();
        }
        return fit;
    }

    bool bias_ = false;
    double ridge_ = 0;
    Points neurons_;
    Points target_;
    std::unique_ptr<NtkFeatures> features_;
    std::optional<LeastSquares> system_;
    std::map<Labels, GramDescent> descents_;
};

double parameters(const FitOptions& options) {
    return static_cast<double>(options.p) * options.embedded_d();
}

double merged_columns(const FitOptions& options) {
    return options.embedded_d() == 2 ? std::min(parameters(options), 4.0 * options.problem.n) : parameters(options);
}

double cost(const FitOptions& options) {
    const double n = options.problem.n;
    const double points = n + options.problem.test_points;
    const double masks = options.embedded_d() == 2 ? 1e-8 * parameters(options) + 2e-8 * points
                                                   : 4e-11 * parameters(options) * points + 2e-12 * n * n * options.p;
    if (options.solver == Method::exact) return masks + solve_cost(n, merged_columns(options));
    return masks + solve_cost(n, n) + options.steps * (1e-7 + 2e-10 * n * (options.solver == Method::gd ? n : 4));
}

double memory(const FitOptions& options) {
    const double n = options.problem.n;
    const double p = options.p;
    const double masks = options.embedded_d() == 2 ? 0 : p * n / 4 + std::min(p * options.problem.test_points / 4, 3e8);
    const double descent = options.solver == Method::exact ? 0 : 56 * n * n;
    return 40 * parameters(options) + masks + descent + LeastSquares::memory(n, merged_columns(options));
}

}  // namespace

Model ntk_model() {
    return {"ntk",
            "NTK",
            "The two-layer ReLU network, linearised at its start and fitted by least norm (paper A).",
            {"p", "steps", "ridge"},
            no_obstacle,
            cost,
            memory,
            parameters,
            start_solver<NtkSolver>};
}

}  // namespace descent
