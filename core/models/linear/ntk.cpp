// Paper A's model: features 1{x·v > 0}·x/√p, fitted by least norm (Eq. 3) or by gradient descent (Lemma 6).
#include <numbers>

#include "core/models/families.hpp"
#include "core/models/linear/gram_descent.hpp"
#include "core/models/linear/linear_fit.hpp"
#include "core/models/linear/ntk_features.hpp"
#include "core/models/linear/ntk_infinite.hpp"
#include "core/numerics/activations.hpp"
#include "core/numerics/polynomials.hpp"

namespace descent {
namespace {

enum class PseudoTruth { off, delta, constant };

struct NtkOptions : Learner, TangentRegression {
    explicit NtkOptions(const SettingReader& read) : p(read.whole("p")), stochastic(read.word("solver") == "sgd") {
        width = p;
        ridge = read.real("ridge");
        limit = {{"model", std::string(infinite_ntk_key)}};
        bias = read.flag("bias");
        kernel = relu_ntk(bias);
        if (read.word("solver") != "exact") {
            steps = read.whole("steps");
            step_size.emplace(read, p);
        }
        cutoff = read.when(!steps && ridge == 0).real("cutoff");
        if (const std::string g = read.word("pseudo_truth"); g != "off") {
            pseudo_truth = g == "delta" ? PseudoTruth::delta : PseudoTruth::constant;
            own_truth = SourceNorms{.sup = g == "delta" ? INFINITY : 1.0, .l1 = 1};
        }
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;

    [[nodiscard]] double parameters(const Problem& problem) const override { return width * embedded_d(problem); }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        const double n = problem.n;
        const double points = n + problem.test_points;
        const double masks = planar(problem) ? 1e-8 * parameters(problem) + 2e-8 * points
                                             : 4e-11 * parameters(problem) * points + 2e-12 * n * n * p;
        if (!steps) return masks + solve_cost(n, merged_columns(problem));
        return masks + solve_cost(n, n) + steps_left * (1e-7 + 2e-10 * n * (stochastic ? 4 : n));
    }

    [[nodiscard]] double memory(const Problem& problem) const override {
        const double n = problem.n;
        const double masks = planar(problem) ? 0 : width * n / 4 + std::min(width * problem.test_points / 4, 3e8);
        const double descent = steps ? 56 * n * n : 0;
        return 40 * parameters(problem) + masks + descent + LeastSquares::memory(n, merged_columns(problem));
    }

    [[nodiscard]] std::optional<Threshold> threshold(const Problem& problem, const std::string& over) const override {
        // In the plane neurons repeat each other's patterns, and it takes about n·ln n of them to reach full rank.
        if (over == "p" && planar(problem)) return Threshold{std::ceil(problem.n * std::log(problem.n)), false};
        return where_parameters_equal_samples(problem, over);
    }

    [[nodiscard]] bool was_wrong(int numerics, const Problem& problem, const Metrics& found) const override {
        // With ridge, version 1's SGD was dual coordinate descent.
        return numerics == 1 &&
               (steps ? stochastic && ridge > 0 : amplified_rounding(ridge, cutoff, 1, problem, found));
    }

    [[nodiscard]] bool planar(const Problem& problem) const { return embedded_d(problem) == 2; }
    [[nodiscard]] double merged_columns(const Problem& problem) const {
        return planar(problem) ? std::min(parameters(problem), 4.0 * problem.n) : parameters(problem);
    }

    int p;
    bool stochastic;
    std::optional<StepSize> step_size;
    double cutoff;
    PseudoTruth pseudo_truth = PseudoTruth::off;
};

/// ΔV* of Definition 2, for g = δ at e₁ or g = 1.
Points pseudo_weights(const Points& neurons, PseudoTruth kind) {
    const auto p = static_cast<double>(neurons.rows());
    const auto d = static_cast<double>(neurons.cols());
    if (kind == PseudoTruth::delta) {
        Points out = Points::Zero(neurons.rows(), neurons.cols());
        out.col(0) = (neurons.col(0).array() > 0).cast<double>() / p;
        return out;
    }

    const double ratio = std::exp(log_gamma(d / 2) - log_gamma((d + 1) / 2));
    return neurons.rowwise().normalized() * (ratio * std::numbers::inv_sqrtpi / (2 * p));
}

class NtkSolver : public SolverOf<NtkOptions> {
public:
    using SolverOf::SolverOf;

protected:
    Fit solve(const NtkOptions& options, const Extras& extras) override {
        prepare(options);
        const bool pseudo = options.pseudo_truth != PseudoTruth::off;
        Sample relabelled;
        Vector test_truth = data_.test().truth;
        if (pseudo) {
            target_ = pseudo_weights(neurons_, options.pseudo_truth);
            relabelled = {{}, output(data_.train().x, target_), data_.train().noise};
            if (extras.has(work::error_parts)) test_truth = output(data_.test().x, target_);
        }
        Fit fit = linear_fit(pseudo ? relabelled : data_.train(), test_truth, extras,
                             [&](const Vector& y, Labels which) { return fit_to(y, which, options); });
        if (pseudo) fit.own_truth = [this](const Points& x) { return output(x, target_); };
        add_conditioning(fit, *system_, options.ridge, extras);
        if (extras.has(work::anatomy)) fit.anatomy = relu_layer_anatomy(neurons_);
        return fit;
    }

private:
    void prepare(const NtkOptions& options) {
        bias_ = options.bias;
        if (!features_) {
            features_ = NtkFeatures::make(embedded(data_.train().x), embedded(data_.test().x), neurons_, data_.stop());
        }
        if (options.p != neurons_.rows() || options.ridge != ridge_) descents_.clear();
        ridge_ = options.ridge;
        if (options.p == neurons_.rows()) return;
        system_.reset();
        extend_neurons(neurons_, options.p, options.embedded_d(data_.problem()), data_);
        features_->widen();
        system_.emplace(*features_, data_.stop());
    }

    [[nodiscard]] Points embedded(const Points& x) const { return data_.embedded(x, bias_); }

    /// h(x)·ΔV, with the paper's features, which have no 1/√p.
    [[nodiscard]] Vector output(const Points& x, const Points& change) const {
        const Points z = embedded(x);
        return row_dots(masked_sums(z, neurons_, change, data_.stop()), z);
    }

    [[nodiscard]] Points change_of(const Vector& weights) const {
        return features_->by_neuron(weights) / std::sqrt(static_cast<double>(neurons_.rows()));
    }

    Fit fit_to(const Vector& y, Labels which, const NtkOptions& options) {
        const double penalty = options.ridge * data_.problem().n;
        GramDescent* descent = nullptr;
        if (options.step_size) {
            descent =
                &descents_
                     .try_emplace(which, system_->gram(), y, penalty, options.stochastic, *options.step_size, data_)
                     .first->second;
        }
        const LinearSolution solution = descent != nullptr ? descent->advance_to(options.steps.value())
                                                           : system_->solve(y, penalty, options.cutoff);
        const auto weights = std::make_shared<const Vector>(solution.weights_for(*features_));
        Fit fit = fit_from(solution, y, features_->test_predictions(*weights),
                           [this, weights](const Points& x) { return output(x, change_of(*weights)); });
        fit.metrics.set(metric::weight_norm(), weights->norm());
        if (descent != nullptr) fit.step_size = descent->step_size();
        if (options.pseudo_truth != PseudoTruth::off) {
            fit.metrics.set(metric::model_error(), (change_of(*weights) - target_).norm());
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

std::unique_ptr<Solver> NtkOptions::start(const RunData& data) const {
    return std::make_unique<NtkSolver>(data);
}

Setting pseudo_truth_setting() {
    return {.key = "pseudo_truth",
            .name = "Pseudo truth",
            .symbol = "g",
            .help =
                "Replaces the truth by one that this very network can express (paper A's Definition 2), from g = δ or "
                "g = 1.",
            .kind = Setting::Kind::choice,
            .group = Setting::Group::advanced,
            .fallback = "off",
            .words = {"off", "delta", "constant"},
            .label_phrases = {{"delta", "g = δ"}, {"constant", "g = 1"}},
            .qualifies = true};
}

}  // namespace

Model ntk_model() {
    std::vector<const Quantity*> reports = linear_metrics();
    reports.push_back(&metric::model_error());
    return {.key = "ntk",
            .name = "NTK",
            .help = "The two-layer ReLU network, linearised at its start and fitted by least norm (paper A).",
            .called = "the NTK",
            .read = read_as<NtkOptions>,
            .settings = {pseudo_truth_setting()},
            .shared_settings = {"p", "steps", "ridge"},
            .reports = reports,
            .arrays = {"neurons"},
            .when_trained = "the NTK with solver gd or sgd"};
}

}  // namespace descent
