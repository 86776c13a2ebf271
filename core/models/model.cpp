#include "core/models/model.hpp"

#include <algorithm>

#include "core/numerics/errors.hpp"

namespace descent {

const std::vector<Model>& models() {
    static const std::vector<Model> list = {
        ntk_model(),    ntk_infinite_model(),    network_model(),      fourier_model(),
        linear_model(), random_features_model(), single_index_model(),
    };
    return list;
}

const Model& model_named(const std::string& name) {
    const auto found = std::ranges::find(models(), name, &Model::name);
    if (found == models().end()) throw InputError("unknown model " + name);
    return *found;
}

}  // namespace descent
