#include "core/learning/models/linear/ridge_model.hpp"

#include <algorithm>
#include "core/learning/losses/loss.hpp"

namespace descent {

RidgeModel::RidgeModel(const SettingReader& read, On on) {
    auto& [least_l1, ridges] = regression.emplace(RidgeRegression{});
    read_loss(read);
    read_intercept(read);
    least_l1 = read.when(on == On::features_with_either_norm && loss->quadratic).word("norm") == "l1";
    const SettingReader least_l2 = read.when(!least_l1);
    ridges = least_l2.list("ridge");
    if (ridges.empty()) {
        chooses = {"ridge"};
    } else {
        ridge = ridges.front();
    }
    many_outputs = true;
    if (const std::string solver = least_l2.word("solver"); solver != "exact") {
        stochastic = solver == "sgd";
        read_training(read);
        step_size.emplace(read);
    }
    if (!steps && !loss->quadratic && loss->exact_path == nullptr)
        read.refuse("there is no exact fit for loss = " + loss->key + ": set solver to gd or sgd");
    cutoff =
        read.when(on != On::kernel && !steps && loss->quadratic && std::ranges::count(ridges, 0.0) > 0).real("cutoff");
}

double RidgeModel::fitting_cost(const Problem& problem, double columns, int steps_left) const {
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
                       "where the classes can be separated, the weights would grow without end, so the fit is shown "
                       "scaled to a margin of 1: add a ridge to see them grow.",
                       size});
    }
    return out;
}

double RidgeModel::search_memory(const Problem& problem, double columns) const {
    if (!loss->quadratic) {
        const double side = std::min<double>(problem.n, columns * problem.outputs());
        const double folds = regression->ridges.empty() ? 4 : 0;
        return 8.0 * problem.n * ((4 + folds) * std::min<double>(problem.n, columns) + 40 * problem.outputs()) +
               (problem.outputs() > 1 ? 8 * (4.0 + problem.outputs()) * side * side : 0);
    }
    return steps || regression->ridges.empty() ? 8.0 * problem.n * (6 * std::min<double>(problem.n, columns) + 400) : 0;
}

Model ridge_model(Model model) {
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

}  // namespace descent
