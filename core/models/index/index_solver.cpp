// Bietti et al.'s training: gradient descent on the direction and the top layer (Procedure 1), then a ridge refit
// (Procedure 2).
#include "core/models/descent.hpp"
#include "core/models/index/population.hpp"
#include "core/models/index/single_index.hpp"
#include "core/models/solver.hpp"

namespace descent {
namespace {

using Refit = IndexOptions::Refit;

/// What all descents of a run minimise. The top weights are kept in the labels' own units, so labels that are scaled
/// down only shorten the steps of the direction and the biases.
struct Objective {
    std::unique_ptr<IndexLoss> loss;
    std::optional<Batches> batches;  ///< Unless every step sees the same.
    double label_unit = 1;
    /// The loss of a few samples may start near 0, so this is added before it is judged.
    double usual_loss = 0;

    void evaluate(const IndexState& state, int step, IndexGradient& out) {
        if (batches) {
            const Batch& batch = batches->at(step);
            loss->take(batch.x, batch.y);
        }
        loss->evaluate(state, out);
        if (label_unit == 1) return;
        out.direction /= label_unit * label_unit;
        out.biases /= label_unit * label_unit;
    }
};

/// One descent, which can be taken further.
struct Trajectory {
    IndexState state;
    Descent descent;
    double loss = 0;

    void advance(Objective& objective, const IndexOptions& options, const std::stop_token& stop) {
        IndexGradient gradient;
        const double slow_step = options.step_size / options.step_ratio;
        const auto penalised_loss = [&]() -> double {
            if (!state.direction.allFinite() || !state.neurons.biases.allFinite()) return NAN;
            objective.evaluate(state, descent.steps(), gradient);
            loss = gradient.loss;
            return objective.usual_loss + loss + (options.known_link ? 0 : options.ridge * state.c.squaredNorm());
        };
        const auto step = [&] {
            const double along = gradient.direction.dot(state.direction);
            state.direction -= options.step_size * (gradient.direction - along * state.direction);
            state.direction /= state.direction.norm();
            if (options.known_link || descent.steps() < options.warmup) return;
            state.c -= slow_step * (gradient.c + 2 * options.ridge * state.c);
            if (options.train_biases) state.neurons.biases -= slow_step * gradient.biases;
        };
        try {
            descent.advance_to(options.steps.value(), stop, penalised_loss, step);
        } catch (const Diverged& failure) {
            throw Diverged(failure.what() + std::string(options.ridge > 0 ? " or ridge" : ""));
        }
    }
};

/// Procedure 2's least-squares problem, which serves every ridge.
struct RefitProblem {
    RefitProblem(IndexNeurons layer, RefitSystem system, const std::stop_token& stop)
        : neurons(std::move(layer)),
          labels(std::move(system.labels)),
          features(std::move(system.features)),
          solver(features, {stop}) {}

    IndexNeurons neurons;
    Vector labels;
    StoredFeatures features;
    LeastSquares solver;
};

class IndexSolver : public SolverOf<IndexOptions> {
public:
    IndexSolver(const RunData& data, const IndexOptions& options)
        : SolverOf(data),
          truth_(data.problem().truth()),
          known_link_(options.known_link),
          input_scale_(data.problem().on_sphere() ? std::sqrt(data.problem().d()) : 1),
          start_{IndexNeurons::draw(data.id(), options.p, options.tau, options.smoothing),
                 data.stream(Purpose::top_weights).normals(options.p),
                 data.stream(Purpose::direction).normals(data.problem().d()).normalized()} {
        if (options.start_nonzeros > 0) {  // The neurons are exchangeable, so the first ones are a random support.
            start_.c.tail(options.p - options.start_nonzeros).setZero();
            start_.c *= options.start_norm / start_.c.norm();
        }
        if (options.aligned_start) align_start();
        const double labels = options.scale_labels || !options.sampling.whole(data.problem())
                                  ? label_size(data, options.trains_on_samples)
                                  : 1;
        if (options.scale_labels) start_.c *= objective_.label_unit = label_unit(labels, options);
        if (!options.sampling.whole(data.problem())) {
            objective_.batches.emplace(data, options.sampling,
                                       [](const Sample& sample) { return Batch{sample.x, sample.labels()}; });
            objective_.usual_loss = labels * labels;
        }
        objective_.loss = make_loss(options);
    }

    Fit audition(const Learner& learner) override { return {.predict = predictor(train(options_of(learner)).state)}; }

protected:
    Fit solve(const IndexOptions& options, const Extras& extras) override {
        const Trained trained = train(options);
        const IndexState& state = trained.state;
        Fit fit{.predict = predictor(state), .test = output(state, data_.test().x), .step_size = options.step_size};
        if (options.population) fit.metrics.set(metric::train_mse(), population_error(options, state));
        if (truth_) fit.metrics.set(metric::correlation(), std::min(1.0, std::abs(overlap(state))));
        if (!known_link_) fit.metrics.set(metric::weight_norm(), state.c.norm());
        const Vector before_refit = options.refits() ? output(latest_->state, data_.test().x) : fit.test;
        fit.metrics.set(metric::test_mse_before_refit(), data_.test_error(before_refit - data_.test().truth));
        if (options.refit_ridges.empty()) fit.metrics.set(metric::chosen("refit_ridge"), trained.refit_ridge);
        if (extras.has(work::anatomy)) fit.anatomy = anatomy(options, state);
        return fit;
    }

private:
    struct Trained {
        IndexState state;
        double refit_ridge = NAN;
    };

    /// `size` is the labels' root mean square.
    [[nodiscard]] double label_unit(double size, const IndexOptions& options) const {
        const double mean = options.trains_on_samples ? data_.train().labels().mean() : truth_->moments().mean;
        const double power = IndexOptions::scaled_power(size * size, size * size - mean * mean);
        return power < size * size ? std::sqrt(power) : size;
    }

    /// m, against the truth's own direction, or against x1 if it has none.
    [[nodiscard]] double overlap(const IndexState& state) const {
        return truth_ && truth_->direction().size() > 0 ? truth_->direction().dot(state.direction) : state.direction[0];
    }

    [[nodiscard]] Vector true_link(const Vector& u) const { return truth_->along_u(u / input_scale_); }

    [[nodiscard]] Vector output(const IndexState& state, const Points& x) const {
        const Vector u = input_scale_ * (x * state.direction);
        return known_link_ ? true_link(u) : state.neurons.output(u, state.c, data_.stop());
    }

    [[nodiscard]] Predictor predictor(const IndexState& state) const {
        return [this, state](const Points& x) { return output(state, x); };
    }

    /// Makes m positive, and gives c the sign with which the truth's leading degree pulls m upwards.
    void align_start() {
        if (overlap(start_) < 0) start_.direction *= -1;
        if (!data_.problem().standard_normal() || !data_.problem().has_link() || known_link_) return;
        const auto exponent = information_exponent(truth_->coefficients(64), truth_->moments().null_risk);
        if (exponent && Population(*truth_, 0, start_.neurons).overlap_of_degree(*exponent).dot(start_.c) < 0) {
            start_.c *= -1;
        }
    }

    std::unique_ptr<IndexLoss> make_loss(const IndexOptions& options) {
        const double noise = data_.problem().noise_variance();
        if (options.population) {
            if (known_link_) return known_link_population_loss(*truth_, noise);
            auto population = std::make_unique<Population>(*truth_, noise, start_.neurons);
            population_ = population.get();
            return population;
        }
        const Batch* first = objective_.batches ? &objective_.batches->at(0) : nullptr;
        const IndexSample sample{first != nullptr ? first->x : data_.train().x, input_scale_,
                                 first != nullptr ? Vector(first->y) : data_.train().labels()};
        const auto link = [this](const Vector& u) { return true_link(u); };
        if (known_link_) return known_link_loss(sample, link, data_.stop());
        return options.smoothing < 1 ? plain_loss(sample, data_.stop()) : piecewise_loss(sample, data_.stop());
    }

    /// Leaves `latest_` at the end of these options' descent.
    void descend(const IndexOptions& options) {
        Trajectory& trajectory =
            trajectories_.try_emplace({options.step_size, options.ridge}, Trajectory{start_}).first->second;
        if (latest_ == &trajectory && trajectory.descent.steps() == options.steps) return;
        latest_ = nullptr;
        refit_.reset();
        trajectory.advance(objective_, options, data_.stop());
        latest_ = &trajectory;
    }

    Trained train(const IndexOptions& options) {
        descend(options);
        IndexState state = latest_->state;
        if (!options.refits()) return {state};
        if (options.refit == Refit::same && options.population) {
            const double ridge = options.refit_ridges.empty() ? 0 : options.refit_ridges.front();
            state.c = population_->best_weights(state.direction[0], ridge);
            return {state, ridge};
        }
        if (!refit_) pose_refit(options, state);
        const double samples = options.refit_samples(data_.problem());
        const double ridge = options.refit_ridges.empty() ? options.scheduled_ridge(data_.problem(), samples)
                                                          : options.refit_ridges.front();
        state.neurons = refit_->neurons;
        state.c = refit_->solver.solve(refit_->labels, ridge * samples, 1e-12).weights_for(refit_->features);
        return {state, ridge};
    }

    Sample last_samples(const IndexOptions& options) {
        const Index count = options.refit_samples(data_.problem());
        const Index size = options.sampling.size(data_.problem());
        const Index first = std::max<Index>(0, options.steps.value() - count / size);
        Sample out{Points(count, data_.problem().d()), Vector(count), Vector::Zero(count)};
        for (Index k = 0; k < count / size; ++k) {
            const Batch& batch = objective_.batches.value().at(static_cast<int>(first + k));
            out.x.middleRows(k * size, size) = batch.x;
            out.truth.segment(k * size, size) = batch.y;
        }
        return out;
    }

    void pose_refit(const IndexOptions& options, const IndexState& state) {
        IndexNeurons neurons = state.neurons;
        if (options.refit == Refit::fresh) {
            if (!fresh_) fresh_ = data_.fresh(options.refit_samples(data_.problem()));
            neurons = IndexNeurons::draw(data_.id(), options.refit_p, options.tau, options.smoothing);
            const Index kept = std::min(neurons.size(), state.c.size());
            neurons.biases.head(kept) = state.neurons.biases.head(kept);
        }
        if (options.refit == Refit::same && options.sampling.online) fresh_ = last_samples(options);
        const Sample& sample = fresh_ ? *fresh_ : data_.train();
        RefitSystem system = refit_system(neurons, input_scale_ * (sample.x * state.direction), sample.labels());
        refit_.emplace(std::move(neurons), std::move(system), data_.stop());
    }

    [[nodiscard]] double population_error(const IndexOptions& options, const IndexState& state) const {
        if (!options.refits()) return std::max(0.0, latest_->loss);
        return Population(*truth_, data_.problem().noise_variance(), state.neurons).loss(state.direction[0], state.c);
    }

    [[nodiscard]] Anatomy anatomy(const IndexOptions& options, const IndexState& state) const {
        const IndexNeurons& neurons = start_.neurons;
        Anatomy out{.direction = state.direction,
                    .mirrored = overlap(state) < 0 && !known_link_,
                    .kinks_moved = options.train_biases};
        if (!known_link_) out.kinks = neurons.signs.cwiseProduct(neurons.biases) / input_scale_;
        out.arrays["neurons"] = {{"sign", "bias", "c"}, side_by_side({neurons.signs, neurons.biases, start_.c})};
        out.arrays["trained"] = {{"sign", "bias", "c"},
                                 side_by_side({state.neurons.signs, state.neurons.biases, state.c})};
        out.arrays["direction"] = {{"start", "end"}, side_by_side({start_.direction, state.direction})};
        return out;
    }

    std::shared_ptr<const GroundTruth> truth_;
    bool known_link_;
    double input_scale_;
    IndexState start_;
    Objective objective_;
    Population* population_ = nullptr;
    std::map<std::pair<double, double>, Trajectory> trajectories_;  ///< By step size and ridge.
    const Trajectory* latest_ = nullptr;
    std::optional<RefitProblem> refit_;  ///< At the end of the latest.
    std::optional<Sample> fresh_;
};

}  // namespace

std::unique_ptr<Solver> IndexOptions::start(const RunData& data) const {
    return std::make_unique<IndexSolver>(data, *this);
}

}  // namespace descent
