// The real two-layer ReLU network, trained by full-batch gradient descent on its bottom layer.
#include <bit>
#include <span>

#include "core/learning/learner.hpp"
#include "core/learning/minimisers/batches.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/linear/ntk_features.hpp"
#include "core/learning/models/network/final_ridge.hpp"
#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/models/relu/sectors.hpp"
#include "core/learning/probes/curvature.hpp"
#include "core/learning/solver.hpp"
#include "core/math/linear_algebra/lanczos.hpp"

namespace descent {
namespace {

/// The bottom layer. One call takes a whole gradient step, and returns the new outputs on the training inputs.
class Layer {
public:
    Layer(Points x, Points neurons, Vector top)
        : x_(std::move(x)), neurons_(std::move(neurons)), top_(std::move(top)) {}
    virtual ~Layer() = default;
    /// v_j −= top_j · Σ pull_i·x_i over the samples on which it is active.
    virtual Vector step(const Vector& pull) = 0;
    [[nodiscard]] virtual Points neurons() const { return neurons_; }
    [[nodiscard]] const Vector& top() const { return top_; }

protected:
    Points x_;
    Points neurons_;
    Vector top_;
};

class MaskedLayer : public Layer {
public:
    /// Moves the neurons against this gradient. If it is empty, the gradient is subtracted.
    using Move = std::function<void(Points& neurons, Points& gradient)>;

    MaskedLayer(const Points& x, const Points& neurons, const Vector& top, Move move, std::stop_token stop)
        : Layer(x, neurons, top), move_(std::move(move)), masks_(x_, std::move(stop)) {
        masks_.extend(neurons_);
    }

    Vector step(const Vector& pull) override {
        if (move_) {
            weighted_ = top_.asDiagonal() * masks_.transposed_sums(pull.asDiagonal() * x_);
            move_(neurons_, weighted_);
        } else {
            neurons_.noalias() -= top_.asDiagonal() * masks_.transposed_sums(pull.asDiagonal() * x_);
        }
        masks_.clear();
        masks_.extend(neurons_);
        weighted_.noalias() = top_.asDiagonal() * neurons_;
        return row_dots(masks_.masked_sums(weighted_), x_);
    }

private:
    Move move_;
    ActivationMasks masks_;
    Points weighted_;
};

/// For inputs in the plane. The samples cut the neurons' directions into sectors, all neurons of a sector have the same
/// gradient up to their top weight, and few leave their sector in a step. So each sector keeps its total drift, a
/// neuron is stored as v + top·drift, and a step only looks for neurons that crossed a wall. That costs O(n + p).
class PlanarLayer : public Layer {
public:
    PlanarLayer(const Points& x, const Points& neurons, const Vector& top)
        : Layer(x, neurons, top),
          sectors_(x_),
          states_(sectors_.size()),
          limits_(2 * states_.size(), Planar::Zero()),
          homes_(neurons_.rows()),
          margins_(neurons_.rows()) {
        for (Index s = 0; s < sectors_.size(); ++s) {
            const Planar& start = sectors_.boundary(s);
            const Planar& end = sectors_.boundary((s + 1) % sectors_.size());
            states_[s].walls << -start.y(), start.x(), end.y(), -end.x();
        }
        for (Index j = 0; j < neurons_.rows(); ++j) {
            const Planar neuron = Planar::Map(&neurons_(j, 0));
            settle(j, neuron, sectors_.locate(neuron));
        }
    }

    Vector step(const Vector& pull) override {
        const double size = std::abs(top_[0]);
        Points sums = sectors_.sums(x_, pull);
        Planar move = Planar::Zero();
        Planar away = Planar::Zero();
        for (Index s = 0; s < sectors_.size(); ++s) {
            State& state = states_[s];
            state.drift += Planar::Map(&sums(s, 0));
            const Planar limit = size * state.walls * state.drift;
            move = move.cwiseMax((limit - limits_[2 * s]).cwiseAbs());
            away = away.cwiseMax((limit - state.surveyed).cwiseAbs());
            limits_[2 * s] = limit;
            limits_[2 * s + 1] = -limit;
        }
        const double reach = 24 * move.maxCoeff() + 1e-12;
        if (!(away.maxCoeff() < 0.9 * reach_) || 2 * reach < reach_) survey(reach);
        // The searches run in a loop of their own, so that the processor can overlap them.
        const std::span<const std::uint32_t> leaving = strays();
        for (std::size_t k = 0; k < leaving.size(); ++k)
            destinations_[k] = static_cast<std::uint32_t>(sectors_.locate(position(leaving[k])));
        for (std::size_t k = 0; k < leaving.size(); ++k) {
            const std::uint32_t j = leaving[k];
            State& old = states_[homes_[j] / 2];
            old.sum -= top_[j] * Planar::Map(&neurons_(j, 0));
            --old.count;
            settle(j, position(j), destinations_[k]);
        }
        for (Index s = 0; s < sectors_.size(); ++s)
            Planar::Map(&sums(s, 0)) = states_[s].sum - states_[s].count * size * size * states_[s].drift;
        return sectors_.dots(x_, sums);
    }

    [[nodiscard]] Points neurons() const override {
        Points out(neurons_.rows(), 2);
        for (Index j = 0; j < out.rows(); ++j) out.row(j) = position(j);
        return out;
    }

private:
    struct State {
        Eigen::Matrix2d walls;  ///< The inward normals of the sector's two boundaries.
        Planar drift = Planar::Zero();
        Planar sum = Planar::Zero();       ///< The sum of top times the stored neuron, over its neurons.
        Planar surveyed = Planar::Zero();  ///< Its limits when `survey` last ran.
        double count = 0;
    };

    [[nodiscard]] Planar position(Index j) const {
        return Planar::Map(&neurons_(j, 0)) - top_[j] * states_[homes_[j] / 2].drift;
    }

    void settle(Index j, const Planar& neuron, Index sector) {
        State& state = states_[sector];
        const Planar stored = neuron + top_[j] * state.drift;
        Planar::Map(&neurons_(j, 0)) = stored;
        homes_[j] = static_cast<std::uint32_t>(2 * sector + (top_[j] < 0 ? 1 : 0));
        margins_[j] = state.walls * stored;
        state.sum += top_[j] * stored;
        ++state.count;
    }

    /// Copies to `out` those of the neurons that are within `reach` of a wall.
    template <typename Neurons>
    std::span<const std::uint32_t> near_walls(const Neurons& neurons, Index count, double reach,
                                              std::vector<std::uint32_t>& out) const {
        std::size_t found = 0;
        for (Index first = 0; first < count; first += 64) {
            // Collecting bits avoids both mispredicted branches and stores that the next load would wait for.
            std::uint64_t near = 0;
            for (Index k = std::min(count, first + 64); k-- > first;) {
                const std::uint32_t j = neurons(k);
                near = 2 * near + static_cast<std::uint64_t>(!((margins_[j] - limits_[homes_[j]]).minCoeff() > reach));
            }
            for (; near != 0; near &= near - 1) out[found++] = neurons(first + std::countr_zero(near));
        }
        return {out.data(), found};
    }

    /// Lists the neurons within `reach` of a wall. Until a wall has moved that far, only those need to be checked.
    void survey(double reach) {
        reach_ = reach;
        watched_ =
            near_walls([](Index k) { return static_cast<std::uint32_t>(k); }, neurons_.rows(), reach_, watch_list_);
        for (Index s = 0; s < sectors_.size(); ++s) states_[s].surveyed = limits_[2 * s];
    }

    std::span<const std::uint32_t> strays() {
        return near_walls([this](Index k) { return watched_[k]; }, std::ssize(watched_), 0, stray_list_);
    }

    Sectors sectors_;
    std::vector<State> states_;
    /// For each sector and sign of the top weight: how far the drift has moved the neurons towards the walls.
    std::vector<Planar> limits_;
    std::vector<std::uint32_t> homes_;  ///< For each neuron: its entry of `limits_`.
    std::vector<Planar> margins_;       ///< For each stored neuron: its distances from the two walls.
    double reach_ = 0;
    std::vector<std::uint32_t> watch_list_ = homes_;
    std::vector<std::uint32_t> stray_list_ = homes_;
    std::vector<std::uint32_t> destinations_ = homes_;
    std::span<const std::uint32_t> watched_;
};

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

/// The largest eigenvalue of that matrix. For few samples it is quicker to form it.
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
            layer_ = std::make_unique<PlanarLayer>(x, start_, top);
        } else {
            MaskedLayer::Move move;
            if (!model.step_rule.plain()) move = [this](Points& neurons, Points& pulls) { update(neurons, pulls, 1); };
            layer_ = std::make_unique<MaskedLayer>(x, start_, top, move, data.stop());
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
            return (data_.embedded(x, bias_) * layer_->neurons().transpose()).cwiseMax(0);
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
    std::unique_ptr<Layer> layer_;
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
