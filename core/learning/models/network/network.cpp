// The two-layer ReLU network, trained by full-batch gradient descent on its bottom layer. Its output is divided by √p
// and the output at the start is subtracted, so that it tends to the NTK model as it widens. Ju et al. leave both open.
#include "core/learning/learner.hpp"
#include "core/learning/minimisers/batches.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/linear/ntk_features.hpp"
#include "core/learning/models/network/bottom_layer.hpp"
#include "core/learning/models/network/final_ridge.hpp"
#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/probes/curvature.hpp"
#include "core/learning/solver.hpp"
#include "core/math/linear_algebra/lanczos.hpp"
#include "core/math/linear_algebra/products.hpp"

namespace descent {
namespace {

struct NetworkModel : Learner {
    explicit NetworkModel(const SettingReader& read)
        : p(read.whole("p")), init_scale(read.real("init_scale")), step_size(read) {
        read_training(read);
        read_final_ridge(read);
        read_intercept(read);
        scale_labels = read_scale_labels(read);
        bias = read.flag("bias");
        trains_neurons = kernel_moves = true;
        kernel = relu_ntk(bias);
    }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;

    [[nodiscard]] double parameters(const Problem& problem) const override {
        return static_cast<double>(p) * embedded_d(problem);
    }

    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override {
        const double n = problem.n;
        const double step = embedded_d(problem) == 2 && step_rule.plain() ? 3e-9 * p + 2e-8 * n
                                                                          : parameters(problem) * (1e-8 + 1e-10 * n);
        return 1e-3 + steps_left * (5e-7 + step) + refit_cost(*this, problem, p);
    }

    [[nodiscard]] double memory(const Problem& problem) const override {
        const double n = problem.n;
        return 80 * parameters(problem) + n * p / 4 + refit_memory(*this, problem, p);
    }

    int p;
    double init_scale;
    StepSize step_size;
    bool scale_labels;
};

/// Returns the product with the tangent kernel's matrix H·Hᵀ/p. The inputs and the masks must outlive it.
auto kernel_times(const Points& x, const ActivationMasks& masks, Index p) {
    return [&, p](const Vector& v) -> Vector {
        return row_dots(masks.masked_sums(masks.transposed_sums(v.asDiagonal() * x)), x) / p;
    };
}

/// The largest eigenvalue of that matrix. The automatic step is 1 over it. For few samples it is quicker to form
/// the matrix than to use Lanczos iteration.
double largest_kernel_eigenvalue(const Points& x, const Points& neurons, const std::stop_token& stop) {
    if (x.rows() <= 300) return symmetric_eigen(ntk_gram(x, neurons, stop), false).values.maxCoeff();
    ActivationMasks masks(x, stop);
    masks.extend(neurons);
    return largest_eigenvalue(x.rows(), kernel_times(x, masks, neurons.rows()), stop);
}

class NetworkSolver : public SolverOf<NetworkModel>, Training {
public:
    NetworkSolver(const RunData& data, const NetworkModel& model)
        : SolverOf(data),
          Training(data.stop(), model.step_rule),
          bias_(model.bias),
          loss_(*model.loss),
          has_intercept_(model.has_intercept(data.problem())),
          label_unit_(model.scale_labels ? label_size(data, true) : 1) {
        const Points x = data.embedded(data.train().x, model.bias);
        extend_neurons(start_, model.p, x.cols(), data);
        start_ *= model.init_scale;
        const Vector top = data.stream(Purpose::signs).signs(model.p) / std::sqrt(model.p);
        step_size_ = model.step_size.value([&] {
            return loss_.descent_curvature(1) *
                   (largest_kernel_eigenvalue(x, start_, data.stop()) + (has_intercept_ ? data.problem().n : 0));
        });
        if (x.cols() == 2 && model.step_rule.plain()) {
            layer_ = planar_layer(x, start_, top);
        } else {
            BottomLayer::Move move;
            if (!model.step_rule.plain()) move = [this](Points& neurons, Points& pulls) { update(neurons, pulls, 1); };
            layer_ = masked_layer(x, start_, top, move, data.stop());
        }
        start_outputs_ = layer_->step(Vector::Zero(x.rows()));
    }

protected:
    Fit solve(const NetworkModel& model, const Extras& extras) override {
        advance_to(model.steps.value());

        Fit fit{.step_size = step_size_};
        fit.predict = [this](const Points& x) {
            // One pass computes the trained network and, with negated top weights, subtracts the initial one.
            const Index p = start_.rows();
            return relu_sums(data_.embedded(x, bias_),
                             (Points(2 * p, start_.cols()) << layer_->neurons(), start_).finished(),
                             label_unit_ * (Vector(2 * p) << layer_->top(), -layer_->top()).finished(), data_.stop());
        };
        if (has_intercept_) fit.add_intercept(intercept_);
        fit.metrics.set(metric::train_mse, label_unit_ * label_unit_ * mean_square(outputs_ - labels_));
        fit.parameters = [this]() -> Vector { return layer_->neurons().reshaped(); };
        fit.metrics.set(metric::weight_norm, (layer_->neurons() - start_).norm());
        fit.sharpness = [this] { return sharpness(); };
        fit.tangent_kernel = [this](Index count, bool at_start) -> Matrix {
            const Points x = data_.embedded(data_.train().x.topRows(count), bias_);
            const Matrix lower = ntk_gram(x, at_start ? start_ : layer_->neurons(), data_.stop());
            return mirrored(lower).array() + (has_intercept_ ? 1 : 0);
        };
        const auto hidden = [this](const Points& x) -> Matrix {
            throw_if_stopped(data_.stop());
            return product(data_.embedded(x, bias_), layer_->neurons().transpose()).cwiseMax(0);
        };
        if (extras.contains(work::internals)) {
            const Matrix signs = layer_->top().cwiseSign();
            fit.internals = trained_layer_internals(start_, layer_->neurons(), {"sign"}, signs, signs, true);
            fit.internals.neuron_outputs = [hidden](const Points& x) { return std::vector{hidden(x)}; };
            fit.internals.connections = {layer_->neurons().leftCols(data_.problem().d()), signs.transpose()};
        }
        if (model.final_ridge) refit_output_layer(hidden, model, has_intercept_, data_, fit);
        return fit;
    }

private:
    /// The outputs are piecewise linear in the weights, so the Hessian has the eigenvalues of the tangent kernel,
    /// weighted by the loss's curvature at each sample.
    [[nodiscard]] double sharpness() const {
        const Points x = data_.embedded(data_.train().x, bias_);
        ActivationMasks masks(x, data_.stop());
        masks.extend(layer_->neurons());
        const Vector roots = curvature_times(loss_, outputs_, Vector::Ones(x.rows())).cwiseSqrt();
        const auto times = [&](const Vector& direction) -> Vector {
            const Vector v = roots.cwiseProduct(direction);
            return roots.array() * (kernel_times(x, masks, start_.rows())(v).array() + (has_intercept_ ? v.sum() : 0));
        };
        return largest_curvature(x.rows(), times, data_.stop());
    }
    double evaluate(const Batch* /*batch*/) override { return loss_.value(outputs_, labels_); }

    /// The layer fuses the gradient, the move and the next outputs.
    int step(int /*until*/) override {
        loss_.differentiate(outputs_, labels_);
        outputs_ *= step_size_ * loss_.descent_factor;
        if (has_intercept_) {
            Eigen::RowVectorXd pull = outputs_.colwise().sum();
            update(intercept_, pull, 1);
        }
        outputs_ = (layer_->step(outputs_) - start_outputs_).array() + intercept_[0];
        return 1;
    }

    bool bias_;
    const Loss& loss_;
    bool has_intercept_;
    Eigen::RowVectorXd intercept_ = Eigen::RowVectorXd::Zero(1);
    double label_unit_;  ///< The labels are divided by this.
    Vector labels_ = data_.train().labels() / label_unit_;
    Vector outputs_ = Vector::Zero(labels_.size());  ///< On the training inputs, less those at the start.
    Points start_;
    std::unique_ptr<BottomLayer> layer_;
    Vector start_outputs_;
    double step_size_ = 0;
};

std::unique_ptr<Solver> NetworkModel::start(const RunData& data) const {
    return std::make_unique<NetworkSolver>(data, *this);
}

}  // namespace

Model network_model() {
    return {
        .key = "network",
        .name = "Network, gradient descent",
        .help = "A two-layer ReLU network, minus its output at the start. Gradient descent trains its hidden layer.",
        .group = Model::special_networks,
        .called = "the network",
        .read = read_as<NetworkModel>,
        .main_settings = {"p", "bias", "steps"},
        .shared_settings = {"steps", "final_ridge"},
        .tunes = {"steps", "final_ridge"},
        .reports = {&metric::weight_norm},
        .arrays = {"neurons", "trained", "refit"},
        .when_trained = "the network"};
}

}  // namespace descent
