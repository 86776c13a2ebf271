// Paper B's training: gradient descent on the direction and the top layer (Procedure 1), then a ridge refit
// (Procedure 2), for each combination of the listed step sizes and ridges.
#include <fmt/core.h>

#include "core/models/population.hpp"
#include "core/models/solver.hpp"

namespace descent {
namespace {

/// One descent, which can be taken further.
struct Trajectory {
    double step_size;
    double ridge;
    IndexState state;
    int steps = 0;
    std::optional<double> start_loss;
    double loss = 0;

    void advance(IndexLoss& objective, int until, const IndexOptions& options, const std::stop_token& stop) {
        IndexGradient gradient;
        const double slow_step = step_size / options.step_ratio;
        for (;; ++steps) {
            throw_if_stopped(stop);
            if (!state.direction.allFinite() || !state.neurons.biases.allFinite()) check_divergence(NAN, 0, steps);
            objective.evaluate(state, gradient);
            loss = gradient.loss;
            const double penalised = loss + (options.known_link ? 0 : ridge * state.c.squaredNorm());
            if (!start_loss) start_loss = penalised;
            check_divergence(penalised, *start_loss, steps);
            if (steps >= until) return;
            const double along = gradient.direction.dot(state.direction);
            state.direction -= step_size * (gradient.direction - along * state.direction);
            state.direction /= state.direction.norm();
            if (options.known_link || steps < options.warmup) continue;
            state.c -= slow_step * (gradient.c + 2 * ridge * state.c);
            if (options.train_biases) state.neurons.biases -= slow_step * gradient.biases;
        }
    }
};

struct Candidate {
    const Trajectory* trajectory;
    IndexState state;
    double refit_ridge = NAN;
};

bool gaussian_link(const GroundTruth& truth) {
    return truth.options().space.law == InputLaw::gaussian && truth.function_of_u();
}

class SingleIndexSolver : public Solver {
public:
    using Solver::Solver;

    Fit fit(const FitOptions& options, const Extras& extras) override {
        if (!loss_) start(options);
        std::vector<Candidate> candidates;
        std::string last_failure;
        for (Trajectory& trajectory : trajectories_) {
            try {
                trajectory.advance(*loss_, options.steps, index_, data_.stop());
                add_refits(trajectory, candidates);
            } catch (const Diverged& failure) {
                last_failure = failure.what();
            }
        }
        if (candidates.empty()) throw Diverged(last_failure + (index_.ridges.back() > 0 ? " or ridge" : ""));
        return report(best_of(candidates), extras);
    }

private:
    [[nodiscard]] double input_scale() const {
        return data_.space().law == InputLaw::sphere ? std::sqrt(data_.space().d) : 1;
    }

    [[nodiscard]] Vector true_link(const Vector& u) const {
        if (data_.space().law == InputLaw::gaussian) return data_.truth().along_line(u);
        const Vector cosines = (u / input_scale()).cwiseMax(-1).cwiseMin(1);
        return data_.truth().along_line(data_.space().circle() ? Vector(cosines.array().acos()) : cosines);
    }

    [[nodiscard]] Vector output(const IndexState& state, const Points& x) const {
        const Vector u = input_scale() * (x * state.direction);
        return index_.known_link ? true_link(u) : state.neurons.output(u, state.c, data_.stop());
    }

    void start(const FitOptions& options) {
        index_ = options.index;
        start_ = {IndexNeurons::draw(data_, options.p, index_), data_.stream(Purpose::top_weights).normals(options.p),
                  data_.stream(Purpose::direction).normals(data_.space().d).normalized()};
        if (index_.start_nonzeros > 0) {  // The neurons are exchangeable, so the first ones are a random support.
            start_.c.tail(options.p - index_.start_nonzeros).setZero();
            start_.c *= index_.start_norm / start_.c.norm();
        }
        if (index_.aligned_start) align_start();
        for (const double step_size : index_.step_sizes) {
            for (const double ridge : index_.ridges) trajectories_.push_back({step_size, ridge, start_});
        }
        loss_ = make_loss();
    }

    /// Makes m positive, and gives c the sign with which the truth's leading degree pulls m upwards.
    void align_start() {
        if (start_.direction[0] < 0) start_.direction *= -1;
        if (!gaussian_link(data_.truth()) || index_.known_link) return;
        const auto exponent = information_exponent(data_.truth().coefficients(64), data_.truth().moments().null_risk);
        if (exponent && Population(data_.truth(), 0, start_.neurons).overlap_of_degree(*exponent).dot(start_.c) < 0) {
            start_.c *= -1;
        }
    }

    std::unique_ptr<IndexLoss> make_loss() {
        const double noise = data_.problem().noise_variance();
        if (index_.population) {
            if (index_.known_link) return known_link_population_loss(data_.truth(), noise);
            auto population = std::make_unique<Population>(data_.truth(), noise, start_.neurons);
            population_ = population.get();
            return population;
        }
        const IndexSample sample{data_.train().x, input_scale(), data_.train().labels()};
        if (index_.known_link)
            return known_link_loss(
                sample, [this](const Vector& u) { return true_link(u); }, data_.stop());
        return index_.smoothing < 1 ? plain_loss(sample, data_.stop()) : piecewise_loss(sample, data_.stop());
    }

    [[nodiscard]] bool refits() const { return index_.refit != Refit::off && !index_.known_link; }

    void add_refits(const Trajectory& trajectory, std::vector<Candidate>& candidates) {
        IndexState state = trajectory.state;
        if (!refits()) return candidates.push_back({&trajectory, state});
        if (index_.refit == Refit::same && index_.population) {
            for (const double ridge : index_.refit_ridges.empty() ? std::vector{0.0} : index_.refit_ridges) {
                state.c = population_->best_weights(state.direction[0], ridge);
                candidates.push_back({&trajectory, state, ridge});
            }
            return;
        }
        if (index_.refit == Refit::fresh) {
            if (!fresh_) fresh_ = data_.fresh(index_.refit_n > 0 ? index_.refit_n : data_.problem().n);
            state.neurons = IndexNeurons::draw(data_, index_.refit_p > 0 ? index_.refit_p : state.c.size(), index_);
            const Index kept = std::min(state.neurons.size(), state.c.size());
            state.neurons.biases.head(kept) = trajectory.state.neurons.biases.head(kept);
        }
        const Sample& sample = fresh_ ? *fresh_ : data_.train();
        const auto samples = static_cast<double>(sample.x.rows());
        RefitSystem system = refit_system(state.neurons, input_scale() * (sample.x * state.direction), sample.labels());
        const StoredFeatures features(std::move(system.features));
        LeastSquares solver(features, data_.stop());
        std::vector<double> ridges = index_.refit_ridges;
        if (ridges.empty())
            ridges = {scheduled_ridge(data_.truth(), data_.problem().noise_variance(), index_.tau, samples)};
        for (const double ridge : ridges) {
            state.c = solver.solve(system.labels, ridge * samples, 1e-12).weights_for(features);
            candidates.push_back({&trajectory, state, ridge});
        }
    }

    const Candidate& best_of(const std::vector<Candidate>& candidates) {
        if (candidates.size() == 1) return candidates.front();
        if (index_.tune_on == TuneOn::validation && !validation_) validation_ = data_.validation();
        const Sample& judge = validation_ ? *validation_ : data_.test();
        std::vector<double> errors;
        for (const Candidate& candidate : candidates) {
            const double error = mean_square(output(candidate.state, judge.x) - judge.labels());
            errors.push_back(std::isfinite(error) ? error : INFINITY);
        }
        return candidates[std::ranges::min_element(errors) - errors.begin()];
    }

    [[nodiscard]] double train_error(const Candidate& best) const {
        if (!index_.population) return mean_square(output(best.state, data_.train().x) - data_.train().labels());
        if (!refits()) return std::max(0.0, best.trajectory->loss);
        return Population(data_.truth(), data_.problem().noise_variance(), best.state.neurons)
            .loss(best.state.direction[0], best.state.c);
    }

    [[nodiscard]] Fit report(const Candidate& best, const Extras& extras) const {
        const Trajectory& trajectory = *best.trajectory;
        Fit fit{.test = output(best.state, data_.test().x), .step_size = trajectory.step_size};
        fit.predict = [this, state = best.state](const Points& x) { return output(state, x); };
        fit.metrics[Metric::train_mse] = train_error(best);
        fit.metrics[Metric::correlation] = std::min(1.0, std::abs(best.state.direction[0]));
        if (!index_.known_link) fit.metrics[Metric::weight_norm] = best.state.c.norm();
        fit.metrics[Metric::test_mse_before_refit] =
            mean_square((refits() ? output(trajectory.state, data_.test().x) : fit.test) - data_.test().truth);
        if (index_.step_sizes.size() > 1) fit.metrics[Metric::chosen_step_size] = trajectory.step_size;
        if (index_.ridges.size() > 1) fit.metrics[Metric::chosen_ridge] = trajectory.ridge;
        if (index_.refit_ridges.size() != 1) fit.metrics[Metric::chosen_refit_ridge] = best.refit_ridge;
        if (extras.arrays) {
            fit.arrays["neurons"] = {
                {"sign", "bias", "c"},
                (Matrix(start_.c.size(), 3) << start_.neurons.signs, start_.neurons.biases, start_.c).finished()};
            fit.arrays["direction"] = {
                {"start", "end"}, (Matrix(data_.space().d, 2) << start_.direction, best.state.direction).finished()};
        }
        return fit;
    }

    IndexOptions index_;
    IndexState start_;
    std::vector<Trajectory> trajectories_;
    std::unique_ptr<IndexLoss> loss_;
    Population* population_ = nullptr;
    std::optional<Sample> fresh_;
    std::optional<Sample> validation_;
};

std::string obstacle(const FitOptions& options) {
    const IndexOptions& index = options.index;
    const auto truth = ground_truth(options.problem.truth);
    if (index.start_nonzeros > options.p) {
        return fmt::format("start_nonzeros = {} needs at least that many neurons", index.start_nonzeros);
    }
    if (index.population && !gaussian_link(*truth))
        return "the population loss needs Gaussian inputs and a truth in u alone";
    if (index.population && index.train_biases) return "the population loss is worked out for frozen biases only";
    if (index.known_link && !truth->function_of_u()) return "a known link needs a truth in u alone";
    if (index.refit_ridges.empty() && (!gaussian_link(*truth) || index.tau <= 1)) {
        return "Proposition 6.3's schedule needs Gaussian inputs, a truth in u alone and tau above 1";
    }
    return {};
}

double refit_rows(const FitOptions& options) {
    const double samples = std::max(options.problem.n, options.index.refit_n);
    return options.index.smoothing < 1 ? samples
                                       : std::min(samples, 2.0 * std::max(options.p, options.index.refit_p) + 2);
}

double cost(const FitOptions& options) {
    const IndexOptions& index = options.index;
    const double n = options.problem.n;
    const double p = options.p;
    const double step = index.population      ? 2e-7 * p + 2e-10 * p * p
                        : index.smoothing < 1 ? 2e-8 * n * p
                                              : n * (2e-9 + 8e-11 * options.problem.space().d) + 8e-9 * p;
    const auto descents = static_cast<double>(index.step_sizes.size() * index.ridges.size());
    return descents * (options.steps * (2e-7 + step) + solve_cost(refit_rows(options), p));
}

double memory(const FitOptions& options) {
    const IndexOptions& index = options.index;
    const double p = std::max(options.p, index.refit_p);
    const double fresh = index.refit == Refit::fresh ? (index.refit_n > 0 ? index.refit_n : options.problem.n) : 0;
    const double inputs =
        (options.problem.space().d + 4.0) * (4.0 * options.problem.n + 8 * (fresh + options.problem.test_points));
    const double population = index.population || index.aligned_start ? 40 * p * (p + population_degree) : 0;
    const double refit =
        index.refit == Refit::off ? 0 : 8 * p * refit_rows(options) + LeastSquares::memory(refit_rows(options), p);
    const auto candidates =
        static_cast<double>(index.step_sizes.size() * index.ridges.size() * (index.refit_ridges.size() + 2));
    return inputs + population + refit + candidates * 8 * (3 * p + options.problem.space().d);
}

double parameters(const FitOptions& options) {
    const double top = options.index.known_link ? 0 : options.p * (options.index.train_biases ? 2.0 : 1.0);
    return top + options.problem.space().d - 1;
}

}  // namespace

Model single_index_model() {
    return {"single-index",
            "Single-index",
            "All neurons share one trained direction and keep their random biases (paper B).",
            {"steps"},
            obstacle,
            cost,
            memory,
            parameters,
            start_solver<SingleIndexSolver>};
}

}  // namespace descent
