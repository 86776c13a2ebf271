// Bietti et al.'s training: gradient descent on the direction and the top layer (Procedure 1), then a ridge refit
// (Procedure 2).
#include "core/learning/minimisers/exact/choice_of_ridge.hpp"
#include "core/learning/minimisers/training.hpp"
#include "core/learning/models/single_index/population.hpp"
#include "core/learning/models/single_index/single_index.hpp"
#include "core/learning/solver.hpp"

namespace descent {
namespace {

using Refit = SingleIndexModel::Refit;

/// What all trainings of a run minimise. The top weights are kept in the labels' own units, so scaling the labels only
/// changes the steps of the direction and the biases.
struct Objective {
    std::unique_ptr<IndexLoss> loss;
    std::optional<Batches> batches;  ///< None if every step sees the same samples.
    double label_unit = 1;
    double usual_loss = 0;  ///< See Training.
};

/// The training with one step size and one ridge.
class IndexTraining : public Training {
public:
    IndexTraining(IndexState start, Objective& objective, const SingleIndexModel& model, const std::stop_token& stop)
        : Training(stop, model.step_rule), state(std::move(start)), objective_(objective) {
        if (objective.batches) batches_ = &*objective.batches;
        usual_loss_ = objective.usual_loss;
        if (model.ridge > 0) divergence_advice_ = " or ridge";
    }

    void train(const SingleIndexModel& model) {
        model_ = &model;
        advance_to(model.steps.value());
    }

    IndexState state;
    IndexGradient gradient;

private:
    double evaluate(const Batch* batch) override {
        if (!state.direction.allFinite() || !state.neurons.biases.allFinite()) return NAN;
        if (batch != nullptr) objective_.loss->take(batch->x, batch->y);
        objective_.loss->evaluate(state, gradient);
        return gradient.loss + (model_->known_link ? 0 : model_->ridge * state.c.squaredNorm());
    }

    int step(int /*until*/) override {
        const SingleIndexModel& model = *model_;
        const double label_power = objective_.label_unit * objective_.label_unit;
        // The direction moves along the sphere.
        gradient.direction /= label_power;
        gradient.direction -= gradient.direction.dot(state.direction) * state.direction;
        update(state.direction, gradient.direction, model.step_size);
        state.direction /= state.direction.norm();
        if (model.known_link || steps_taken() < model.warmup) return 1;
        const double slow_step = model.step_size / model.step_ratio;
        update(state.c, gradient.c += 2 * model.ridge * state.c, slow_step);
        if (model.train_biases) update(state.neurons.biases, gradient.biases /= label_power, slow_step);
        return 1;
    }

    Objective& objective_;
    const SingleIndexModel* model_ = nullptr;  ///< That of the fit under way.
};

/// Procedure 2's fit of the top layer, which serves every ridge.
struct RefitProblem {
    RefitProblem(IndexNeurons layer, RefitSystem system, const std::stop_token& stop)
        : neurons(std::move(layer)),
          labels(std::move(system.labels)),
          features(std::move(system.features)),
          solver(features, {stop}) {}

    LinearSolution solve(const Loss& loss, double ridge, double samples, const std::stop_token& stop) {
        if (loss.quadratic) return solver.solve(labels, ridge * samples, LeastSquares::usual_cutoff);
        const auto functions = LinearFunctions::of(solver, 1);
        const Classifier found = fit_classifier({functions, labels, false, stop}, loss, ridge);
        return solutions_from(found.coefficients, found.linear, functions.dual).front();
    }

    IndexNeurons neurons;
    Vector labels;
    StoredFeatures features;
    LeastSquares solver;
};

class IndexSolver : public SolverOf<SingleIndexModel> {
public:
    IndexSolver(const RunData& data, const SingleIndexModel& model)
        : SolverOf(data),
          truth_(data.problem().truth()),
          known_link_(model.known_link),
          input_scale_(data.problem().on_sphere() ? std::sqrt(data.problem().d()) : 1),
          start_{IndexNeurons::draw(data.id(), model.p, model.tau, model.smoothing),
                 data.stream(Purpose::top_weights).normals(model.p),
                 data.stream(Purpose::direction).normals(data.problem().d()).normalized()} {
        if (model.start_nonzeros > 0) {  // The neurons are exchangeable, so the first ones are a random support.
            start_.c.tail(model.p - model.start_nonzeros).setZero();
            start_.c *= model.start_norm / start_.c.norm();
        }
        if (model.aligned_start) align_start();
        const double labels = model.scale_labels || !model.sampling.full_batch(data.problem())
                                  ? label_size(data, model.trains_on_samples)
                                  : 1;
        if (model.scale_labels) start_.c *= objective_.label_unit = label_unit(labels, model);
        if (!model.sampling.full_batch(data.problem())) {
            objective_.batches.emplace(data, model.sampling,
                                       [](const Sample& sample) { return Batch{sample.x, sample.labels()}; });
            objective_.usual_loss = labels * labels;
        }
        objective_.loss = make_loss(model);
    }

    Fit fit_candidate(const Learner& learner) override {
        return {.predict = predictor(train(model_of(learner)).state)};
    }

protected:
    Fit solve(const SingleIndexModel& model, const Extras& extras) override {
        const Trained trained = train(model);
        const IndexState& state = trained.state;
        Fit fit{.predict = predictor(state), .test = output(state, data_.test().x), .step_size = model.step_size};
        fit.parameters = [state, top = known_link_ ? 0 : state.c.size(), biases = model.train_biases]() -> Vector {
            const Index count = biases ? top : 0;
            return (Vector(state.direction.size() + top + count) << state.direction, state.c.head(top),
                    state.neurons.biases.head(count))
                .finished();
        };
        if (model.population) fit.metrics.set(metric::train_mse, population_error(model, state));
        if (truth_) fit.metrics.set(metric::correlation, std::min(1.0, std::abs(overlap(state))));
        if (!known_link_) fit.metrics.set(metric::weight_norm, state.c.norm());
        const Vector before_refit = model.refits() ? output(latest_->state, data_.test().x) : fit.test;
        fit.metrics.set(metric::test_mse_before_refit, data_.test_error(before_refit - data_.test().truth));
        if (model.refit_ridges.empty()) fit.metrics.set(metric::chosen("refit_ridge"), trained.refit_ridge);
        if (extras.contains(work::internals)) fit.internals = internals(model, state);
        return fit;
    }

private:
    struct Trained {
        IndexState state;
        double refit_ridge = NAN;
    };

    /// `size` is the labels' root mean square.
    [[nodiscard]] double label_unit(double size, const SingleIndexModel& model) const {
        const bool has_mean = truth_ && data_.problem().task->classes() == 0;
        const double mean =
            model.trains_on_samples || !has_mean ? data_.train().labels().mean() : truth_->moments().mean;
        const double power = SingleIndexModel::scaled_power(size * size, size * size - mean * mean);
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

    std::unique_ptr<IndexLoss> make_loss(const SingleIndexModel& model) {
        const double noise = data_.problem().noise_variance();
        if (model.population) {
            if (known_link_) return known_link_population_loss(*truth_, noise);
            auto population = std::make_unique<Population>(*truth_, noise, start_.neurons);
            population_ = population.get();
            return population;
        }
        const Batch* first = objective_.batches ? &objective_.batches->at(0) : nullptr;
        const IndexSample sample{first != nullptr ? first->x : data_.train().x, input_scale_,
                                 first != nullptr ? Vector(first->y) : data_.train().labels(), *model.loss};
        const auto link = [this](const Vector& u) { return true_link(u); };
        if (known_link_) return known_link_loss(sample, link, data_.stop());
        return model.smoothing < 1 || !model.loss->quadratic ? plain_loss(sample, data_.stop())
                                                             : piecewise_loss(sample, data_.stop());
    }

    /// Trains with the model's step size and ridge up to its steps, and points `latest_` at that training.
    void descend(const SingleIndexModel& model) {
        IndexTraining& training =
            trainings_.try_emplace({model.step_size, model.ridge}, start_, objective_, model, data_.stop())
                .first->second;
        if (latest_ == &training && training.steps_taken() == model.steps) return;
        latest_ = nullptr;
        refit_.reset();
        training.train(model);
        latest_ = &training;
    }

    Trained train(const SingleIndexModel& model) {
        descend(model);
        IndexState state = latest_->state;
        if (!model.refits()) return {state};
        if (model.refit == Refit::same && model.population) {
            const double ridge = model.refit_ridges.empty() ? 0 : model.refit_ridges.front();
            state.c = population_->best_weights(state.direction[0], ridge);
            return {state, ridge};
        }
        if (!refit_) prepare_refit(model, state);
        const double samples = model.refit_samples(data_.problem());
        const double ridge =
            model.refit_ridges.empty() ? model.scheduled_ridge(data_.problem(), samples) : model.refit_ridges.front();
        state.neurons = refit_->neurons;
        state.c = refit_->solve(*model.loss, ridge, samples, data_.stop()).weights_for(refit_->features);
        return {state, ridge};
    }

    Sample last_samples(const SingleIndexModel& model) {
        const Index count = model.refit_samples(data_.problem());
        const Index size = model.sampling.size(data_.problem());
        const Index first = std::max<Index>(0, model.steps.value() - count / size);
        Sample out{Points(count, data_.problem().d()), Vector(count), Vector::Zero(count)};
        for (Index k = 0; k < count / size; ++k) {
            const Batch& batch = objective_.batches.value().at(static_cast<int>(first + k));
            out.x.middleRows(k * size, size) = batch.x;
            out.truth.segment(k * size, size) = batch.y;
        }
        return out;
    }

    void prepare_refit(const SingleIndexModel& model, const IndexState& state) {
        IndexNeurons neurons = state.neurons;
        if (model.refit == Refit::fresh) {
            if (!fresh_) fresh_ = data_.fresh(model.refit_samples(data_.problem()));
            neurons = IndexNeurons::draw(data_.id(), model.refit_p, model.tau, model.smoothing);
            const Index kept = std::min(neurons.size(), state.c.size());
            neurons.biases.head(kept) = state.neurons.biases.head(kept);
        }
        if (model.refit == Refit::same && model.sampling.online) fresh_ = last_samples(model);
        const Sample& sample = fresh_ ? *fresh_ : data_.train();
        const Vector u = input_scale_ * (sample.x * state.direction);
        RefitSystem system = model.loss->quadratic ? refit_system(neurons, u, sample.labels())
                                                   : RefitSystem{neurons.features(u), sample.labels()};
        refit_.emplace(std::move(neurons), std::move(system), data_.stop());
    }

    [[nodiscard]] double population_error(const SingleIndexModel& model, const IndexState& state) const {
        if (!model.refits()) return std::max(0.0, latest_->gradient.loss);
        return Population(*truth_, data_.problem().noise_variance(), state.neurons).loss(state.direction[0], state.c);
    }

    [[nodiscard]] FitInternals internals(const SingleIndexModel& model, const IndexState& state) const {
        const IndexNeurons& neurons = start_.neurons;
        FitInternals out{.direction = state.direction,
                         .mirrored = overlap(state) < 0 && !known_link_,
                         .kinks_moved = model.train_biases};
        if (!known_link_) out.kinks = neurons.signs.cwiseProduct(neurons.biases) / input_scale_;
        out.arrays["neurons"] = {{"sign", "bias", "c"}, side_by_side({neurons.signs, neurons.biases, start_.c})};
        out.arrays["trained"] = {{"sign", "bias", "c"},
                                 side_by_side({state.neurons.signs, state.neurons.biases, state.c})};
        out.arrays["direction"] = {{"start", "end"}, side_by_side({start_.direction, state.direction})};
        return out;
    }

    std::shared_ptr<const GroundTruth> truth_;
    bool known_link_;
    double input_scale_;  ///< √d on the sphere, which gives u a variance of 1. Otherwise 1.
    IndexState start_;
    Objective objective_;
    Population* population_ = nullptr;
    std::map<std::pair<double, double>, IndexTraining> trainings_;  ///< By step size and ridge.
    const IndexTraining* latest_ = nullptr;
    std::optional<RefitProblem> refit_;  ///< For the end of the latest training.
    std::optional<Sample> fresh_;
};

}  // namespace

std::unique_ptr<Solver> SingleIndexModel::start(const RunData& data) const {
    return std::make_unique<IndexSolver>(data, *this);
}

}  // namespace descent
