// Turns features or a kernel into a Fit, under any loss, for every model that is linear in its weights.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/learning/minimisers/exact/classifier.hpp"
#include "core/learning/models/linear/lasso_fitter.hpp"
#include "core/learning/models/linear/linear_descent.hpp"
#include "core/learning/models/linear/ridge_model.hpp"
#include "core/learning/solver.hpp"
#include "core/math/least_squares/least_squares.hpp"
#include "core/math/least_squares/spectral_fits.hpp"

namespace descent {

/// One for each output.
using Solutions = std::vector<LinearSolution>;

/// One fitter serves every ridge, solver, number of steps and output, and keeps the work that they share.
class RidgeFitter {
public:
    /// The model's part of a fit: it sets the predictor, and any metric that only the model knows.
    using Finish = std::function<void(const Solutions& solutions, Fit& fit)>;

    RidgeFitter(std::shared_ptr<LinearSystem> system, const RunData& data) : system_(std::move(system)), data_(data) {}
    /// The features must outlive it.
    RidgeFitter(const Features& features, const RunData& data);

    Fit fit(const RidgeModel& model, const Extras& extras, const Finish& finish) {
        return fit(model, data_.train(), data_.test_truth(), extras, finish);
    }
    /// Fits other labels than the run's own. They must be the same in every call.
    Fit fit(const RidgeModel& model, const Sample& train, const Vector& test_truth, const Extras& extras,
            const Finish& finish);
    /// Adds the extras that describe the feature matrix.
    void add_conditioning(Fit& fit, const Extras& extras);

private:
    /// The fit is linear in the labels, so its error splits into that from the clean labels and that from the noise (Ju
    /// et al., Eq. 18).
    enum class Labels { noisy, clean, noise };
    using LabelsAndRidge = std::pair<std::pair<Labels, Index>, double>;

    Fit fit_lasso(const RidgeModel& model, const Sample& train, const Finish& finish);
    [[nodiscard]] ClassProblem class_problem(const RidgeModel& model, const Matrix& y);
    /// The modes from which leave-one-out errors follow.
    [[nodiscard]] GramModes modes_for_leaving_out();
    [[nodiscard]] double best_ridge(const RidgeModel& model, const Matrix& y);
    // These two solve for the ridge `fit.ridge`. They leave the intercept in `fit`, not yet added to anything.
    Solutions solve_exactly(const RidgeModel& model, const Matrix& y, Fit& fit);
    Solutions descend(const RidgeModel& model, const Matrix& y, Labels which, Fit& fit);

    /// For the fit's outputs on the training samples.
    [[nodiscard]] double sharpness(const RidgeModel& model, double ridge, const Matrix& outputs);
    [[nodiscard]] Matrix kernel_on_first(Index count);

    std::shared_ptr<LinearSystem> system_;
    const RunData& data_;
    const Features* features_ = nullptr;  ///< Null for a kernel.
    std::optional<LassoFitter> lasso_;
    std::optional<double> best_ridge_;
    std::optional<LinearFunctions> functions_;
    std::optional<LinearDescent::Samples> samples_;
    std::map<LabelsAndRidge, LinearDescent> descents_;
    std::map<LabelsAndRidge, ExactDescent> exact_descents_;
};

SolveContext solve_context(const RunData& data);

/// A column for each output.
Matrix duals_of(const Solutions& solutions);
Matrix weights_of(const Solutions& solutions, const Features& features);

/// Sets the training predictions, the weight norm and the rank, which the solutions already contain.
void note_solutions(const Solutions& solutions, Fit& fit);

}  // namespace descent
