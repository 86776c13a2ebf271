#include "core/study/trial.hpp"

#include <algorithm>

namespace descent {

Vector Trial::truth_at(const Points& x) const {
    return fit_ && fit_->own_truth ? fit_->own_truth(x) : data_->truth()(x);
}

Row Trial::score(const Extras& extras) {
    Row row{.extras = extras, .metrics = fit_->metrics};
    const Sample& test = data_->test();
    row.metrics[Metric::test_mse] = mean_square(fit_->test - (fit_->own_truth ? truth_at(test.x) : test.truth));
    if (std::isnan(row.metrics[Metric::test_mse]) ||
        std::ranges::any_of(row.metrics.values, [](double value) { return std::isinf(value); })) {
        throw SolveError("the fit's predictions are not finite");
    }
    if (extras.probes) {
        const Points x = data_->probes().x;
        const Eigen::VectorXf errors = (fit_->predict(x) - truth_at(x)).cwiseMax(-1e38).cwiseMin(1e38).cast<float>();
        row.probe_errors.assign(errors.begin(), errors.end());
    }
    return row;
}

Row Trial::fit(const FitOptions& options, const Extras& extras) {
    fit_.reset();
    const auto failure = [&](Status status, const std::string& message) {
        fit_.reset();
        return Row{.status = status, .extras = extras, .message = message};
    };
    try {
        if (!data_) data_ = std::make_unique<RunData>(options.problem, seed_, run_, stop_);
        const Model& model = model_named(options.model);
        if (const std::string reason = model.obstacle(options); !reason.empty())
            return failure(Status::not_applicable, reason);
        if (!solver_) solver_ = model.start(*data_);
        fit_ = solver_->fit(options, extras);
        return score(extras);
    } catch (const Diverged& error) {
        return failure(Status::diverged, error.what());
    } catch (const std::runtime_error& error) {
        solver_.reset();
        return failure(Status::failed, error.what());
    } catch (const std::bad_alloc&) {
        solver_.reset();
        return failure(Status::failed, "the memory ran out");
    }
}

}  // namespace descent
