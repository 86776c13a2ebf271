#include "core/run/trial.hpp"

#include <algorithm>
#include <utility>

#include "core/learning/minimisers/training.hpp"
#include "core/quantities/quantities.hpp"
#include "core/run/tuner.hpp"

namespace descent {
namespace {

Vector targets_of(const Fit* fit, const Sample& sample) {
    return fit != nullptr && fit->own_truth ? fit->own_truth(sample.x) : sample.truth;
}

}  // namespace

struct Trial::PendingFit {
    Row row;
    /// Keeps the fit's solver alive.
    std::shared_ptr<Tuner> tuner;
    /// Null if it failed.
    std::unique_ptr<Fit> fit;
};

Trial::Trial(std::uint64_t seed, int run, std::stop_token stop, SweepContext sweep_context, const QuantityList& metrics)
    : seed_(seed), run_(run), stop_(std::move(stop)), sweep_context_(std::move(sweep_context)), metrics_(metrics) {}

Trial::~Trial() = default;

Vector Trial::targets(const Sample& sample) const {
    return targets_of(fit_.get(), sample);
}

std::vector<const Quantity*> Trial::wanted_probes(const Extras& extras, bool on_test_set) const {
    std::vector<const Quantity*> out;
    for (const Quantity& metric : metrics_) {
        const auto* probe = metric.as<Probe>();
        if (probe != nullptr && probe->on_test_set == on_test_set && (!metric.work || extras.contains(*metric.work)) &&
            probe->applies(data_->problem()))
            out.push_back(&metric);
    }
    return out;
}

void Trial::score_test(PendingFit& pending) const {
    Fit& fit = *pending.fit;
    // `targets_of` would need `test()`, which encodes the test inputs. That is slow for images.
    const Vector targets = fit.own_truth ? fit.own_truth(data_->test().x) : data_->test_truth();
    fit.metrics.set(metric::test_mse, data_->test_error(fit.test - targets));
    for (const Quantity* metric : wanted_probes(pending.row.extras, true))
        fit.metrics.set(*metric, metric->as<Probe>()->measure(fit, *data_));
    if (!pending.row.extras.contains(work::test_outputs)) return;
    const auto by_point = [&](const Vector& outputs) {
        return to_list(Matrix(data_->class_scores(outputs).transpose()).reshaped());
    };
    pending.row.test_outputs = std::make_shared<const TestOutputs>(
        TestOutputs{static_cast<std::size_t>(data_->problem().outputs()), by_point(fit.test), by_point(targets),
                    to_list(data_->test().weights)});
}

void Trial::score_training(const Learner& learner, PendingFit& pending) const {
    Fit& fit = *pending.fit;
    const Sample& train = data_->train();
    // A model that always sees new samples has no training set. Its training error is the one to expect on the next
    // sample. For classes, or if the test set is shifted, that is measured on samples which it has not seen.
    const Task& task = *data_->problem().task;
    const double noise = data_->problem().outputs() * data_->problem().noise_variance();
    if (!learner.trains_on_samples && task.classes() == 0 && !task.test_shift().moves() &&
        std::isnan(fit.metrics[metric::train_mse]))
        fit.metrics.set(metric::train_mse, fit.metrics[metric::test_mse] + noise);
    const std::vector<const Quantity*> probes = wanted_probes(pending.row.extras, false);
    const bool scores_training = std::isnan(fit.metrics[metric::train_mse]);
    if (fit.train.size() == 0 && (scores_training || !probes.empty())) fit.train = fit.predict(train.x);
    if (scores_training)
        fit.metrics.set(metric::train_mse, data_->square_error(fit.train - (targets_of(&fit, train) + train.noise)));
    for (const Quantity* metric : probes) fit.metrics.set(*metric, metric->as<Probe>()->measure(fit, *data_));
    if (pending.row.extras.contains(work::shared_points) && data_->problem().shares_points()) {
        const Sample shared_points = data_->shared_points();
        // The test error is summed over the outputs, and these are averaged.
        const Vector errors = std::sqrt(data_->problem().outputs()) *
                              shared_points.weighted(fit.predict(shared_points.x) - targets_of(&fit, shared_points));
        for (const double error : errors)
            pending.row.shared_errors.push_back(static_cast<float>(std::clamp(error, -1e38, 1e38)));
    }
}

void Trial::guarded(std::span<PendingFit> affected, const std::function<void()>& work) {
    const auto fail = [&](Status status, const std::string& message, bool out_of_memory = false) {
        for (PendingFit& pending : affected) {
            if (pending.row.status != Status::ok) continue;
            pending.fit.reset();
            pending.row = {
                .status = status, .extras = pending.row.extras, .message = message, .out_of_memory = out_of_memory};
        }
    };
    try {
        work();
    } catch (const Diverged& error) {
        fail(Status::diverged, error.what());
    } catch (const std::runtime_error& error) {
        tuner_.reset();
        fail(Status::failed, error.what());
    } catch (const std::bad_alloc&) {
        tuner_.reset();
        fail(Status::failed, "the memory ran out: free some, or use fewer threads, and run it again", true);
    }
}

void Trial::prepare_data(const FitSpec& spec) {
    const Problem& problem = spec.problem();
    // If the samples are not nested, another n changes the old samples too. The solvers are then kept only if they
    // were started for a sweep over n, and their model can follow it.
    if (data_ && data_->problem().n != problem.n && !problem.task->samples_are_nested()) {
        if (pending_.size() > 1) throw std::logic_error("fits are still waiting for the data of another n");
        if (!spec.learner().shares_along_n(problem) || sweep_context_.setting != "n") {
            tuner_.reset();
            data_.reset();
        }
    }
    if (!data_) data_ = std::make_unique<RunData>(problem, seed_, run_, stop_, sweep_context_);
    if (data_->train().x.rows() != problem.n) data_->resample(problem.n);
}

bool Trial::begin(const FitSpec& spec, const Extras& extras) {
    fit_.reset();
    PendingFit& pending = pending_.emplace_back(PendingFit{{.status = Status::ok, .extras = extras}});
    bool waits = false;
    guarded({&pending, 1}, [&] {
        if (spec.problem().why_not_applicable().empty()) prepare_data(spec);
        if (const std::string reason = spec.why_not_applicable(); !reason.empty()) {
            pending.row = {.status = Status::not_applicable, .extras = extras, .message = reason};
            return;
        }
        if (!tuner_) tuner_ = std::make_shared<Tuner>(*data_);
        pending.tuner = tuner_;
        pending.fit = std::make_unique<Fit>(tuner_->fit(spec, extras));
        Fit& fit = *pending.fit;
        fit.loss = spec.learner().loss;
        const auto measured = [&](const Quantity& metric) {
            return metric.as<Probe>() && metric.work && extras.contains(*metric.work);
        };
        waits = fit.may_wait() && fit.test.size() == 0 && !fit.own_truth && spec.learner().trains_on_samples &&
                std::ranges::none_of(metrics_, measured);
        if (!waits && fit.test.size() == 0) fit.test = fit.predict(data_->test().x);
        if (!waits) score_test(pending);
        score_training(spec.learner(), pending);
    });
    return waits && pending.fit;
}

std::vector<Row> Trial::finish() {
    std::vector<PendingFit> all = std::exchange(pending_, {});
    guarded(all, [&] {
        std::vector<PendingFit*> waiting;
        std::vector<const Fit*> fits;
        for (PendingFit& pending : all) {
            if (!pending.fit || pending.fit->test.size() > 0) continue;
            waiting.push_back(&pending);
            fits.push_back(pending.fit.get());
        }
        if (fits.empty()) return;
        std::vector<Vector> predictions = predict_together(fits, data_->test().x);
        for (std::size_t k = 0; k < waiting.size(); ++k) {
            waiting[k]->fit->test = std::move(predictions[k]);
            score_test(*waiting[k]);
        }
    });
    std::vector<Row> rows;
    for (PendingFit& pending : all) {
        guarded({&pending, 1}, [&] {
            if (!pending.fit) return;
            const Metrics& found = pending.row.metrics = pending.fit->metrics;
            if (std::isnan(found[metric::test_mse]) ||
                std::ranges::any_of(found.entries(), [](const auto& entry) { return std::isinf(entry.second); }))
                throw SolveError("the fit's predictions are infinite or not a number");
        });
        rows.push_back(std::move(pending.row));
        fit_ = std::move(pending.fit);
    }
    return rows;
}

Row Trial::fit(const FitSpec& spec, const Extras& extras) {
    begin(spec, extras);
    return finish().back();
}

}  // namespace descent
