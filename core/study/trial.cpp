#include "core/study/trial.hpp"

#include <algorithm>
#include <numeric>

#include "core/data/dataset.hpp"
#include "core/models/descent.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/tuner.hpp"

namespace descent {
namespace {

double share_misclassified(const Targets& targets, const Vector& outputs, const Vector& labels) {
    const std::vector<double> found = targets.values_of(outputs);
    const std::vector<double> wanted = targets.values_of(labels);
    return std::inner_product(found.begin(), found.end(), wanted.begin(), 0.0, std::plus{}, std::not_equal_to{}) /
           static_cast<double>(found.size());
}

}  // namespace

Trial::Trial(std::uint64_t seed, int run, std::stop_token stop) : seed_(seed), run_(run), stop_(std::move(stop)) {}

Trial::~Trial() = default;

Vector Trial::targets(const Sample& sample) const {
    return fit_ && fit_->own_truth ? fit_->own_truth(sample.x) : sample.truth;
}

Row Trial::score(const Learner& learner, const Extras& extras) {
    Fit& fit = *fit_;
    const Sample& train = data_->train();
    if (fit.test.size() == 0) fit.test = fit.predict(data_->test().x);
    fit.metrics.set(metric::test_mse(), data_->square_error(fit.test - targets(data_->test())));
    // With ever new samples, it is the error to expect on the next.
    if (!learner.trains_on_samples && std::isnan(fit.metrics[metric::train_mse()]))
        fit.metrics.set(metric::train_mse(), fit.metrics[metric::test_mse()] + data_->problem().noise_variance());
    const Dataset* dataset = data_->problem().source->dataset();
    const bool has_classes = dataset != nullptr && !dataset->targets().classes.empty();
    const bool scores_training = std::isnan(fit.metrics[metric::train_mse()]);
    if (fit.train.size() == 0 && (scores_training || has_classes)) fit.train = fit.predict(train.x);
    if (scores_training)
        fit.metrics.set(metric::train_mse(), data_->square_error(fit.train - (targets(train) + train.noise)));
    if (has_classes) {
        fit.metrics.set(metric::test_error(), share_misclassified(dataset->targets(), fit.test, data_->test().truth));
        fit.metrics.set(metric::train_error(), share_misclassified(dataset->targets(), fit.train, train.labels()));
    }
    for (const Quantity& metric : metrics()) {
        if (metric.measure != nullptr && extras.has(metric.work.value()))
            fit.metrics.set(metric, metric.measure(fit, *data_));
    }
    if (std::isnan(fit.metrics[metric::test_mse()]) ||
        std::ranges::any_of(fit.metrics.entries(), [](const auto& entry) { return std::isinf(entry.second); })) {
        throw SolveError("the fit's predictions are not finite");
    }
    Row row{.extras = extras, .metrics = fit.metrics};
    if (extras.has(work::probes) && dataset == nullptr) {
        const Sample probes = data_->probes();
        const Vector errors = fit.predict(probes.x) - targets(probes);
        for (const double error : errors)
            row.probe_errors.push_back(static_cast<float>(std::clamp(error, -1e38, 1e38)));
    }
    return row;
}

Row Trial::fit(const FitSpec& spec, const Extras& extras) {
    fit_.reset();
    const auto failure = [&](Status status, const std::string& message) {
        fit_.reset();
        return Row{.status = status, .extras = extras, .message = message};
    };
    try {
        if (!data_ && spec.problem().source->obstacle(spec.problem()).empty())
            data_ = std::make_unique<RunData>(spec.problem(), seed_, run_, stop_);
        if (const std::string reason = spec.obstacle(); !reason.empty()) return failure(Status::not_applicable, reason);
        if (!tuner_) tuner_ = std::make_unique<Tuner>(*data_);
        fit_ = std::make_unique<Fit>(tuner_->fit(spec, extras));
        return score(spec.learner(), extras);
    } catch (const Diverged& error) {
        return failure(Status::diverged, error.what());
    } catch (const std::runtime_error& error) {
        tuner_.reset();
        return failure(Status::failed, error.what());
    } catch (const std::bad_alloc&) {
        tuner_.reset();
        return failure(Status::failed,
                       std::string(lack_of_memory) + ": free some, or use fewer threads, and run it again");
    }
}

}  // namespace descent
