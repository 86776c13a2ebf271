#include "core/learning/models/linear/ridge_model.hpp"

#include <algorithm>
#include "core/learning/losses/loss.hpp"
#include "core/learning/models/linear/lasso_fitter.hpp"

namespace descent {

RidgeModel::RidgeModel(const SettingReader& read, On on) {
    auto& [least_l1, ridges, lassos] = regression.emplace(RidgeRegression{});
    read_loss(read);
    read_intercept(read);
    lassos = read.when(on != On::kernel && loss->quadratic).list("lasso");
    if (lassos.empty()) chooses = {"lasso"};
    // The lasso is always solved exactly.
    const SettingReader no_lasso = read.when(!regression->has_lasso());
    least_l1 = no_lasso.when(on == On::features_with_either_norm && loss->quadratic).word("norm") == "l1";
    const SettingReader least_l2 = read.when(!least_l1);
    ridges = least_l2.list("ridge");
    if (ridges.empty()) {
        chooses.emplace_back("ridge");
    } else {
        ridge = ridges.front();
    }
    many_outputs = true;
    if (const std::string solver = no_lasso.when(!least_l1).word("solver"); solver != "exact") {
        stochastic = solver == "sgd";
        read_training(read);
        step_size.emplace(read);
    }
    draws_weights = stochastic;
    if (!steps && !loss->quadratic && loss->exact_path == nullptr)
        read.refuse("there is no exact fit for loss = " + loss->key + ": set solver to gd or sgd");
    // With a ridge the cutoff keeps its default, so that the fit tends to the one without ridge as the ridge falls.
    cutoff = no_lasso.when(on != On::kernel && !steps && loss->quadratic && std::ranges::count(ridges, 0.0) > 0)
                 .real("cutoff");
}

double RidgeModel::fitting_cost(const Problem& problem, double columns, int steps_left) const {
    if (regression->has_lasso()) return LassoFitter::cost(*regression, problem.n, columns, problem.outputs());
    const double side = std::min<double>(problem.n, columns);
    const bool searches = regression->ridges.empty();
    const double descent = steps_left * (1e-7 + 8e-10 * side * (stochastic ? 1 : problem.n));
    if (loss->quadratic)
        return (searches || (steps && !stochastic) ? 8 : 1) * solve_cost(problem.n, columns) +
               (descends_exactly() ? 0 : descent);
    const double newton_steps = (searches ? 100 : 0) + (steps ? 1 : 10);
    return problem.outputs() * (newton_steps * solve_cost(problem.n, side) + descent);
}

std::vector<FitWarning> RidgeModel::warnings(const Problem& /*problem*/) const {
    if (steps || !loss->never_reaches_zero || !regression->ridgeless()) return {};
    std::vector<FitWarning> out;
    for (const Quantity* size : {&metric::test_loss, &metric::train_loss, &metric::weight_norm}) {
        out.push_back({"endless weights " + size->key,
                       "without a ridge the weights would be infinite on separable classes, so they are rescaled to "
                       "make the smallest y·f(x) equal to 1: add a ridge to see their true size.",
                       size});
    }
    return out;
}

double RidgeModel::search_memory(const Problem& problem, double columns) const {
    if (regression->has_lasso()) return LassoFitter::memory(problem.n, columns, problem.outputs());
    if (!loss->quadratic) {
        const double side = std::min<double>(problem.n, columns * problem.outputs());
        const double folds = regression->ridges.empty() ? 4 : 0;
        return 8.0 * problem.n * ((4 + folds) * std::min<double>(problem.n, columns) + 40 * problem.outputs()) +
               (problem.outputs() > 1 ? 8 * (4.0 + problem.outputs()) * side * side : 0);
    }
    return steps || regression->ridges.empty() ? 8.0 * problem.n * (6 * std::min<double>(problem.n, columns) + 400) : 0;
}

Model kernel_ridge_model(Model model) {
    for (const char* key : {"ridge", "steps"}) {
        if (std::ranges::count(model.shared_settings, key) == 0) model.shared_settings.emplace_back(key);
    }
    model.tunes = {"steps", "ridge"};
    model.one_solver_tunes = true;
    model.reports.insert(model.reports.begin(), {&metric::weight_norm, &metric::rank, &metric::min_eig,
                                                 &metric::bias_mse, &metric::noise_mse});
    model.when_trained = "any least-ℓ2 fit with solver gd or sgd";
    return model;
}

Model ridge_model(Model model) {
    model = kernel_ridge_model(std::move(model));
    model.shared_settings.emplace_back("lasso");
    model.tunes.emplace_back("lasso");
    return model;
}

}  // namespace descent
