#include "core/learning/models/linear/ridge_fitter.hpp"

#include <algorithm>
#include <cmath>

#include "core/learning/minimisers/exact/choice_of_ridge.hpp"
#include "core/learning/probes/curvature.hpp"
#include "core/settings/setting.hpp"

namespace descent {
namespace {

/// After one eigendecomposition, in O(n³), any number of steps costs the same. If the descent diverges, bisection finds
/// the step at which it does.
LinearSolution descend_exactly(const ExactDescent& descent, int steps) {
    const auto diverged = [&](int step) { return blown_up(descent.loss(step), descent.loss(0)); };
    if (!diverged(steps)) return descent.after(steps);
    for (int stable = 0; steps - stable > 1;) {
        const int middle = stable + (steps - stable) / 2;
        (diverged(middle) ? steps : stable) = middle;
    }
    throw Diverged(steps);
}

}  // namespace

SolveContext solve_context(const RunData& data) {
    return {data.stop(), data.sweep_context().has_many("ridge") ? data.sweep_context().points : 1};
}

RidgeFitter::RidgeFitter(const Features& features, const RunData& data)
    : RidgeFitter(std::make_shared<LeastSquares>(features, solve_context(data)), data) {
    features_ = &features;
}

Matrix duals_of(const Solutions& solutions) {
    return columns_from(solutions, [](const LinearSolution& one) { return one.dual; });
}

Matrix weights_of(const Solutions& solutions, const Features& features) {
    if (std::ranges::any_of(solutions, [](const LinearSolution& one) { return one.weights.size() == 0; }))
        return features.transposed_times_each(duals_of(solutions));
    return columns_from(solutions, [](const LinearSolution& one) { return one.weights; });
}

void note_solutions(const Solutions& solutions, Fit& fit) {
    fit.train = columns_from(solutions, [](const LinearSolution& one) { return one.fitted; }).reshaped();
    double norm = 0;
    for (const LinearSolution& solution : solutions) norm = std::hypot(norm, solution.norm);
    fit.metrics.set(metric::weight_norm, norm);
    fit.linear_in_weights = true;
    if (const auto rank = solutions.front().rank) fit.metrics.set(metric::rank, static_cast<double>(*rank));
}

ClassProblem RidgeFitter::class_problem(const RidgeModel& model, const Matrix& y) {
    if (!functions_) functions_ = LinearFunctions::of(*system_, model.loss->couples_outputs ? y.cols() : 1);
    return {*functions_, y, model.has_intercept(data_.problem()), data_.stop()};
}

// In centred data each row is minus the sum of the others. A linear fit that passes through those others then predicts
// the left-out row exactly, even if the labels are noise. So where the rank is close to n, the means are taken again
// without that row, which is the same as fitting a constant without a penalty.
GramModes RidgeFitter::modes_for_leaving_out() {
    GramModes modes = system_->modes().by_sample();
    const Index n = modes.vectors.rows();
    const Index rank = modes.values.size();
    const Vector constant = Vector::Constant(n, 1 / std::sqrt(static_cast<double>(n)));
    if (!data_.problem().centres_labels() || rank == 0 || rank < n - 5 ||
        (modes.vectors.transpose() * constant).norm() > 1e-6)
        return modes;
    modes.vectors = side_by_side({modes.vectors, constant});
    modes.values.conservativeResize(rank + 1);
    modes.values[rank] = INFINITY;
    return modes;
}

// Under the squared loss, one eigendecomposition, in O(n³), gives the exact leave-one-out error of every ridge. The
// best may be 0. At p ≈ n a rare run picks one that is far too small. Descent uses the exact fit's choice.
double RidgeFitter::best_ridge(const RidgeModel& model, const Matrix& y) {
    if (!best_ridge_) {
        best_ridge_ = model.loss->exact_path != nullptr
                          ? cross_validated_ridge(class_problem(model, y), *model.loss)
                          : best_penalty(modes_for_leaving_out(), y) / static_cast<double>(y.rows());
    }
    return *best_ridge_;
}

Solutions RidgeFitter::solve_exactly(const RidgeModel& model, const Matrix& y, Fit& fit) {
    Solutions solutions;
    if (model.loss->quadratic) {
        for (const auto labels : y.colwise()) {
            throw_if_stopped(data_.stop());
            solutions.push_back(system_->solve(labels, fit.ridge * data_.problem().n, model.cutoff));
        }
        return solutions;
    }
    const ClassProblem problem = class_problem(model, y);
    const Classifier found = fit_classifier(problem, *model.loss, fit.ridge);
    if (problem.intercept) fit.intercept = found.intercept;
    fit.support = found.support;
    return solutions_from(found.coefficients, found.linear, problem.functions.dual);
}

Solutions RidgeFitter::descend(const RidgeModel& model, const Matrix& y, Labels which, Fit& fit) {
    const double penalty = fit.ridge * data_.problem().n;
    // A sweep over ridge never returns to an earlier ridge, so old descents are dropped before they pile up.
    if (descents_.size() + exact_descents_.size() > 3 * longest_list * data_.problem().outputs()) {
        descents_.clear();
        exact_descents_.clear();
    }
    const Loss& loss = *model.loss;
    const bool closed_form = model.descends_exactly();
    if (!closed_form && !samples_) samples_.emplace(*system_);
    const bool intercept = model.has_intercept(data_.problem());
    const double step_size = model.step_size.value().value([&] {
        const double samples = model.stochastic ? 1 : data_.problem().n;
        const double share = model.stochastic ? penalty / data_.problem().n : penalty;
        const double largest = model.stochastic ? samples_->longest : system_->modes().largest();
        // Momentum adds up the noise of many steps.
        return (2 * loss.descent_factor * share +
                loss.descent_curvature(y.cols()) * (largest + (intercept ? samples : 0))) /
               (model.stochastic ? 1 - model.step_rule.momentum : 1);
    });
    fit.step_size = step_size;
    if (!closed_form) {
        LinearDescent& descent = descents_
                                     .try_emplace({{which, 0}, fit.ridge}, samples_.value(), y,
                                                  LinearDescent::Options{loss, penalty, step_size, model.stochastic,
                                                                         intercept, model.step_rule},
                                                  data_)
                                     .first->second;
        descent.advance_to(model.steps.value());
        if (intercept) fit.intercept = descent.intercept();
        return descent.solutions();
    }
    Solutions solutions;
    for (Index output = 0; output < y.cols(); ++output) {
        throw_if_stopped(data_.stop());
        solutions.push_back(descend_exactly(
            exact_descents_
                .try_emplace({{which, output}, fit.ridge}, system_->modes(), y.col(output), penalty, step_size)
                .first->second,
            model.steps.value()));
    }
    return solutions;
}

// Any features with the same Gram matrix give the same eigenvalues, so those of the modes are used. A step of SGD
// follows the mean loss, and one of gradient descent the sum.
double RidgeFitter::sharpness(const RidgeModel& model, double ridge, const Matrix& outputs) {
    const Loss& loss = *model.loss;
    const auto n = static_cast<double>(outputs.rows());
    const double unit = model.stochastic ? n : 1;
    const double penalty = 2 * loss.descent_factor * ridge * n;
    if (loss.quadratic) return (loss.descent_curvature(1) * system_->modes().largest() + penalty) / unit;
    const GramModes modes = system_->modes().by_sample();
    const Matrix features =
        side_by_side({modes.vectors * modes.values.cwiseSqrt().asDiagonal(),
                      Vector::Constant(outputs.rows(), model.has_intercept(data_.problem()) ? 1 : 0)});
    const auto times = [&](const Vector& direction) -> Vector {
        const Matrix move = direction.reshaped(features.cols(), outputs.cols());
        Matrix out = features.transpose() * curvature_times(loss, outputs, features * move);
        out.topRows(modes.values.size()) += penalty * move.topRows(modes.values.size());
        return out.reshaped();
    };
    return largest_curvature(features.cols() * outputs.cols(), times, data_.stop()) / unit;
}

Matrix RidgeFitter::kernel_on_first(Index count) {
    const Features* tall = system_->tall_features();
    if (tall == nullptr) return mirrored(system_->gram().topLeftCorner(count, count));
    Matrix lower = Matrix::Zero(count, count);
    for (Index first = 0; first < tall->columns(); first += simd::slice)
        add_outer_product(lower, tall->block(first, std::min(simd::slice, tall->columns() - first)).topRows(count),
                          data_.stop());
    return mirrored(lower);
}

Fit RidgeFitter::fit_lasso(const RidgeModel& model, const Sample& train, const Finish& finish) {
    if (!lasso_) lasso_.emplace(*features_, train.labels().reshaped(features_->rows(), Eigen::AutoSize), data_.stop());
    const RidgeRegression& given = model.regression.value();
    const Penalties penalties = lasso_->penalties_of(given);
    const Solutions solutions = lasso_->solve(penalties);
    Fit out{.ridge = penalties.ridge};
    note_solutions(solutions, out);
    finish(solutions, out);
    if (given.lassos.empty()) out.metrics.set(metric::chosen("lasso"), penalties.lasso);
    if (given.ridges.empty()) out.metrics.set(metric::chosen("ridge"), penalties.ridge);
    return out;
}

Fit RidgeFitter::fit(const RidgeModel& model, const Sample& train, const Vector& test_truth, const Extras& extras,
                     const Finish& finish) {
    if (model.regression->has_lasso()) {
        Fit out = fit_lasso(model, train, finish);
        add_conditioning(out, extras);
        return out;
    }
    const bool searches = model.regression->ridges.empty();
    const Index n = data_.problem().n;
    const double ridge = searches ? best_ridge(model, train.labels().reshaped(n, Eigen::AutoSize)) : model.ridge;
    const auto fit_to = [&](const Vector& labels, Labels which) {
        Fit out{.ridge = ridge};
        const Matrix y = labels.reshaped(n, Eigen::AutoSize);
        const Solutions solutions = model.steps ? descend(model, y, which, out) : solve_exactly(model, y, out);
        note_solutions(solutions, out);
        finish(solutions, out);
        if (out.intercept.size() > 0) out.add_intercept(out.intercept);
        if (extras.contains(work::error_parts) && out.test.size() == 0) out.test = out.predict(data_.test().x);
        return out;
    };
    Fit out = fit_to(train.labels(), Labels::noisy);
    // Only the squared loss makes the fit linear in the labels.
    if (extras.contains(work::error_parts) && model.loss->quadratic) {
        const bool noisy = !train.noise.isZero(0);
        // Centring the labels also subtracted the noise's mean. That shift counts as noise, and not as bias.
        const auto noise_mean = [&](Index rows) -> Vector {
            const bool centred = data_.problem().task->standardizes();
            const Matrix means = (centred ? 1.0 : 0.0) * train.noise.reshaped(n, Eigen::AutoSize).colwise().mean();
            return Matrix(means.replicate(rows, 1)).reshaped();
        };
        const Vector on_test = noise_mean(data_.test().x.rows());
        const Vector clean = noisy ? fit_to(train.truth + noise_mean(n), Labels::clean).test : out.test;
        out.metrics.set(metric::bias_mse, data_.test_error(clean - on_test - test_truth));
        out.metrics.set(
            metric::noise_mse,
            noisy ? data_.test_error(fit_to(train.noise - noise_mean(n), Labels::noise).test + on_test) : 0);
    }
    if (extras.contains(work::leave_one_out) && model.loss->quadratic && !model.steps) {
        out.leave_one_out = [this, y = Matrix(train.labels().reshaped(n, Eigen::AutoSize)),
                             penalty = ridge * static_cast<double>(n), rank = out.metrics[metric::rank]] {
            // The encoding and the penalty n·ridge stay as they are when a sample is left out.
            // A large cutoff drops directions that the features do have, and the fit is then no longer least squares.
            if (rank < static_cast<double>(system_->modes().values.size())) return double{NAN};
            return leave_one_out_error(modes_for_leaving_out(), y, penalty);
        };
    }
    if (searches) {
        out.metrics.set(metric::chosen("ridge"), ridge);
        out.metrics.set(metric::rank, NAN);  // Only the runs that happen to choose 0 would have one.
    }
    if (model.steps && extras.contains(work::sharpness)) {
        out.sharpness = [this, learner = model.shared_as<RidgeModel>(), ridge,
                         outputs = Matrix(out.train.reshaped(n, Eigen::AutoSize))] {
            return sharpness(*learner, ridge, outputs);
        };
    }
    out.tangent_kernel = [this, constant = out.intercept.size() > 0 ? 1 : 0](Index count, bool /*at_start*/) -> Matrix {
        return kernel_on_first(count).array() + constant;
    };
    add_conditioning(out, extras);
    return out;
}

void RidgeFitter::add_conditioning(Fit& fit, const Extras& extras) {
    if (extras.contains(work::least_eigenvalue)) fit.metrics.set(metric::min_eig, system_->least_eigenvalue());
    if (extras.contains(work::singular_values)) fit.singular_values = system_->singular_values();
}

}  // namespace descent
