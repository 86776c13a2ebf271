#include "core/learning/models/linear/ridge_model.hpp"

#include <algorithm>

namespace descent {

RidgeModel::RidgeModel(const SettingReader& read, On on) {
    auto& [least_l1, ridges] = regression.emplace(RidgeRegression{});
    least_l1 = read.when(on == On::features_with_either_norm).word("norm") == "l1";
    const SettingReader least_l2 = read.when(!least_l1);
    ridges = least_l2.list("ridge");
    if (ridges.empty()) {
        chooses = {"ridge"};
    } else {
        ridge = ridges.front();
    }
    many_outputs = true;
    reads_tuning = ridges.size() > 1;
    if (const std::string solver = least_l2.word("solver"); solver != "exact") {
        stochastic = solver == "sgd";
        read_training(read);
        step_size.emplace(read);
    }
    cutoff = read.when(on != On::kernel && !steps && std::ranges::count(ridges, 0.0) > 0).real("cutoff");
}

double RidgeModel::fitting_cost(const Problem& problem, double columns, int steps_left) const {
    const double side = std::min<double>(problem.n, columns);
    const double decomposition = regression->ridges.empty() || (steps && !stochastic) ? 8 : 1;
    return decomposition * solve_cost(problem.n, columns) + (stochastic ? steps_left * (1e-7 + 8e-10 * side) : 0);
}

double RidgeModel::search_memory(const Problem& problem, double columns) const {
    return steps || regression->ridges.empty() ? 8.0 * problem.n * (6 * std::min<double>(problem.n, columns) + 400) : 0;
}

Model ridge_model(Model model) {
    for (const char* key : {"ridge", "steps"}) {
        if (std::ranges::count(model.shared_settings, key) == 0) model.shared_settings.emplace_back(key);
    }
    model.tunes = {"ridge"};
    model.one_solver_tunes = true;
    model.reports.insert(model.reports.begin(), {&metric::weight_norm, &metric::rank, &metric::min_eig,
                                                 &metric::bias_mse, &metric::noise_mse});
    model.when_trained = "any least-ℓ2 fit with solver gd or sgd";
    return model;
}

}  // namespace descent
