// The list of models. Their own settings follow this order in the keys of saved results, so add new ones at the end.
#include <algorithm>

#include "core/base/parts.hpp"
#include "core/learning/models/model.hpp"

namespace descent {

const std::vector<Model>& models() {
    // clang-format off
    static const std::vector<Model> list = {
        DESCENT_PART(Model, ntk_model),
        DESCENT_PART(Model, ntk_infinite_model),
        DESCENT_PART(Model, network_model),
        DESCENT_PART(Model, fourier_model),
        DESCENT_PART(Model, linear_model),
        DESCENT_PART(Model, random_features_model),
        DESCENT_PART(Model, single_index_model),
        DESCENT_PART(Model, polynomial_model),
        DESCENT_PART(Model, random_fourier_model),
        DESCENT_PART(Model, kernel_model),
        DESCENT_PART(Model, two_layer_model),
        DESCENT_PART(Model, mlp_model),
        DESCENT_PART(Model, diagonal_model),
        DESCENT_PART(Model, knn_model),
    };
    // clang-format on
    return list;
}

const Model& model_named(std::string_view key) {
    return part_named<Model>(models(), key, "model");
}

Overrides Model::needing_own_solver(Overrides values) const {
    for (const std::string& shared : shared_settings) values.erase(shared);
    return one_solver_tunes ? Overrides{} : values;
}

bool Model::reports_on(const Quantity& metric) const {
    return std::ranges::count(reports, &metric) > 0;
}

}  // namespace descent
