// What the rest of the program knows about a model, and the list of models.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/models/options.hpp"

namespace descent {

class RunData;
class Solver;

struct Model {
    std::string name;
    std::string label;
    std::string help;
    /// Settings along whose rising values one solver reuses its work.
    std::vector<std::string> shared_settings;
    /// Why these options make no sense for the model; empty if they do.
    std::string (*obstacle)(const FitOptions&);
    /// A rough number of seconds, to order the work and to guess the time left.
    double (*cost)(const FitOptions&);
    /// Bytes beyond the data.
    double (*memory)(const FitOptions&);
    /// How many numbers are fitted.
    double (*parameters)(const FitOptions&);
    std::unique_ptr<Solver> (*start)(const RunData&);
};

Model ntk_model();
Model ntk_infinite_model();
Model network_model();
Model fourier_model();
Model linear_model();
Model random_features_model();
Model single_index_model();

const std::vector<Model>& models();
/// The name must be one of the list's.
const Model& model_named(const std::string& name);

}  // namespace descent
