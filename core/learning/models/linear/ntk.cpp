// Ju et al.'s model: features σ′(x·v)·x/√p, fitted by least norm (Eq. 3) or by gradient descent (Lemma 6).
#include <numbers>

#include "core/learning/models/linear/ntk_features.hpp"
#include "core/learning/models/linear/ntk_infinite.hpp"
#include "core/learning/models/linear/ridge_fitter.hpp"
#include "core/math/special_functions.hpp"

namespace descent {
namespace {

enum class PseudoTruth { off, delta, constant };

struct NtkModel : RidgeModel {
    explicit NtkModel(const SettingReader& read)
        : RidgeModel(read, On::features), p(read.whole("p")), activation(activation_named(read.word("activation"))) {
        // With the lasso it tends to no kernel fit, and Ju et al.'s theory does not hold.
        if (!regression->has_lasso()) {
            wide_limit = {{"model", std::string(infinite_ntk_key)}, {"solver", std::string("exact")}};
            tangent = {width, activation.rectifier};
        }
        draws_weights = true;
        bias = read.flag("bias");
        kernel = tangent_kernel(activation, bias);
        if (const std::string g = read.word("pseudo_truth"); g != "off") {
            pseudo_truth = g == "delta" ? PseudoTruth::delta : PseudoTruth::constant;
            own_truth = SourceNorms{.sup = g == "delta" ? INFINITY : 1.0, .l1 = 1};
        }
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;

    [[nodiscard]] double parameters(const Problem& problem) const override { return width * embedded_d(problem); }

    /// With the square activation, moving neuron j along neuron i gives the same function as moving i along j.
    [[nodiscard]] double independent_at(double neurons, const Problem& problem) const {
        if (activation.linear()) return embedded_d(problem);  // All neurons have the same features.
        const double paired = activation.polynomial() ? std::min<double>(neurons, embedded_d(problem)) : 0;
        return neurons * embedded_d(problem) - paired * (paired - 1) / 2;
    }
    [[nodiscard]] double independent_parameters(const Problem& problem) const override {
        return independent_at(width, problem);
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        const double n = problem.n;
        const double points = n + problem.test_points;
        const double masks = planar(problem) ? 1e-8 * parameters(problem) + 2e-8 * points
                                             : 4e-11 * parameters(problem) * points + 2e-12 * n * n * p;
        const double slopes = activation.rectifier ? 0 : p * (3e-9 * points + 3e-11 * n * n);
        return masks + slopes + fitting_cost(problem, merged_columns(problem), steps_left);
    }

    [[nodiscard]] double memory(const Problem& problem) const override {
        const double n = problem.n;
        const double masks = !activation.rectifier ? std::min(8 * n * (width + 256), kept_slope_bytes)
                             : planar(problem)     ? 0
                                                   : width * n / 4 + std::min(width * problem.test_points / 4, 3e8);
        const double columns = merged_columns(problem);
        return (32 + 8.0 * problem.outputs()) * parameters(problem) + masks + search_memory(problem, columns) +
               LeastSquares::memory(n, columns);
    }

    [[nodiscard]] std::string why_not_applicable(const Problem& problem) const override {
        if (own_truth && (problem.space() == nullptr || problem.task->classes() > 0))
            return "pseudo_truth works only for regression on a formula: set it to off";
        return own_truth && !activation.rectifier
                   ? "pseudo_truth works only with ReLU neurons: set it to off, or activation to relu"
                   : "";
    }

    [[nodiscard]] std::optional<Threshold> threshold(const Problem& problem, const std::string& over) const override {
        // In the plane neurons repeat each other's patterns, and it takes about n·ln n of them to reach full rank.
        if (over == "p" && planar(problem)) return Threshold{std::ceil(problem.n * std::log(problem.n)), false};
        if (over == "p" && activation.linear()) return std::nullopt;
        auto found = where_parameters_equal_samples(problem, over);
        while (found && over == "p" && independent_at(found->at, problem) < problem.n) ++found->at;
        return found;
    }

    /// Whether neurons with the same pattern are merged. That keeps the weights' ℓ2 norm, but not their ℓ1 norm.
    [[nodiscard]] bool planar(const Problem& problem) const {
        return activation.rectifier && embedded_d(problem) == 2 && !regression->has_lasso();
    }
    [[nodiscard]] double merged_columns(const Problem& problem) const {
        return planar(problem) ? std::min(parameters(problem), 4.0 * problem.n) : parameters(problem);
    }

    int p;
    double width = p;
    const Activation& activation;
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

class NtkSolver : public SolverOf<NtkModel> {
public:
    NtkSolver(const RunData& data, const NtkModel& model)
        : SolverOf(data), activation_(model.activation), bias_(model.bias) {}

protected:
    Fit solve(const NtkModel& model, const Extras& extras) override {
        widen(model);
        const bool pseudo = model.pseudo_truth != PseudoTruth::off;
        Sample relabelled;
        Vector test_truth = data_.test().truth;
        if (pseudo) {
            target_ = pseudo_weights(neurons_, model.pseudo_truth);
            relabelled = {{}, output(data_.train().x, target_), data_.train().noise};
            if (extras.contains(work::error_parts)) test_truth = output(data_.test().x, target_);
        }
        const auto finish = [&](const Solutions& solutions, Fit& fit) {
            const auto weights = std::make_shared<std::vector<Vector>>();
            double norm = 0;
            for (const LinearSolution& solution : solutions)
                norm = std::hypot(norm, weights->emplace_back(solution.weights_for(*features_)).norm());
            activation_.rectifier ? predict_by_masks(weights, fit) : expand_in_slopes(*weights, fit);
            fit.metrics.set(metric::weight_norm, norm);
            fit.parameters = [this, weights]() -> Vector {
                return columns_from(*weights,
                                    [&](const Vector& one) -> Vector { return features_->by_neuron(one).reshaped(); })
                    .reshaped();
            };
            if (pseudo) fit.metrics.set(metric::model_error, (change_of(weights->front()) - target_).norm());
        };
        Fit fit = fitter_->fit(model, pseudo ? relabelled : data_.train(), test_truth, extras, finish);
        if (pseudo) fit.own_truth = [this](const Points& x) { return output(x, target_); };
        if (extras.contains(work::internals)) fit.internals = layer_internals(neurons_, activation_.kinked());
        return fit;
    }

private:
    void predict_by_masks(const std::shared_ptr<std::vector<Vector>>& weights, Fit& fit) {
        fit.predict = [this, weights](const Points& x) -> Vector {
            return columns_from(*weights, [&](const Vector& one) { return output(x, change_of(one)); }).reshaped();
        };
        fit.test =
            columns_from(*weights, [&](const Vector& one) { return features_->test_predictions(one); }).reshaped();
    }

    void expand_in_slopes(const std::vector<Vector>& weights, Fit& fit) const {
        const Index d = neurons_.cols();
        Matrix changes(neurons_.rows(), d * std::ssize(weights));
        for (Index k = 0; k < std::ssize(weights); ++k) changes.middleCols(k * d, d) = change_of(weights[k]);
        fit.expand_in(slopes_, std::move(changes));
    }

    void widen(const NtkModel& model) {
        const bool unmerged = model.regression->has_lasso();
        const bool same_samples =
            std::exchange(unmerged_, unmerged) == unmerged && features_ && features_->rows() == data_.problem().n;
        if (same_samples && model.p == neurons_.rows()) return;
        fitter_.reset();
        if (!same_samples) {
            features_ = (unmerged ? slope_features : NtkFeatures::make)(
                activation_, embedded(data_.train().x), embedded(data_.test().x), neurons_, data_.stop());
        }
        extend_neurons(neurons_, model.p, model.embedded_d(data_.problem()), data_);
        features_->widen();
        fitter_ = std::make_unique<RidgeFitter>(*features_, data_);
    }

    [[nodiscard]] Points embedded(const Points& x) const { return data_.embedded(x, bias_); }

    /// h(x)·ΔV, with the paper's features, which have no 1/√p.
    [[nodiscard]] Vector output(const Points& x, const Points& change) const {
        return tangent_outputs(activation_, embedded(x), neurons_, change, data_.stop());
    }

    [[nodiscard]] Points change_of(const Vector& weights) const {
        return features_->by_neuron(weights) / std::sqrt(static_cast<double>(neurons_.rows()));
    }

    const Activation& activation_;
    bool bias_;
    bool unmerged_ = false;  ///< Whether `features_` has a column for every weight.
    Points neurons_;
    Points target_;
    std::unique_ptr<NtkFeatures> features_;
    std::unique_ptr<RidgeFitter> fitter_;
    std::shared_ptr<const Basis> slopes_ = std::make_shared<Basis>([this](const Points& x, const WeightList& changes) {
        return tangent_sums(activation_, embedded(x), neurons_, changes, data_.stop());
    });
};

std::unique_ptr<Solver> NtkModel::start(const RunData& data) const {
    return std::make_unique<NtkSolver>(data, *this);
}

Setting pseudo_truth_setting() {
    return {
        .key = "pseudo_truth",
        .name = "Pseudo truth",
        .symbol = "g",
        .help = "Replaces the truth by one that this network can express exactly (Ju et al., Definition 2).",
        .kind = Setting::Kind::choice,
        .group = Setting::Group::advanced,
        .fallback = "off",
        .words = {"off", "delta", "constant"},
        .choices = {{"off", "the formula's truth"}, {"delta", "from a point mass"}, {"constant", "from a constant"}},
        .label_phrases = {{"delta", "g = δ"}, {"constant", "g = 1"}}};
}

}  // namespace

Model ntk_model() {
    return ridge_model({.key = "ntk",
                        .name = "NTK",
                        .help = "The two-layer network, linearised at its start and fitted by least norm (Ju et al.).",
                        .group = Model::fixed_features,
                        .called = "the NTK",
                        .read = read_as<NtkModel>,
                        .settings = {pseudo_truth_setting()},
                        .main_settings = {"p", "ridge", "bias"},
                        .shared_settings = {"p", "steps", "n"},
                        .reports = {&metric::model_error},
                        .arrays = {"neurons"}});
}

}  // namespace descent
