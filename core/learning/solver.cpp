#include "core/learning/solver.hpp"

namespace descent {

void extend_neurons(Points& neurons, Index count, Index d, const RunData& data) {
    const Index stride = std::max<Index>(1, (1 << 17) / d);
    const Index drawn = neurons.rows();
    neurons.conservativeResize(count, d);
    for (Index first = drawn; first < count; first += stride) {
        throw_if_stopped(data.stop());
        const Index rows = std::min(stride, count - first);
        neurons.middleRows(first, rows) = data.stream(Purpose::neurons).normal_rows(first, rows, d);
    }
}

std::vector<std::string> top_names(Index outputs, const std::string& stem) {
    std::vector<std::string> names;
    for (Index k = 1; k <= outputs; ++k) names.push_back(outputs == 1 ? stem : stem + std::to_string(k));
    return names;
}

FitInternals layer_internals(const Points& neurons, bool kinked) {
    FitInternals out{.neurons = kinked ? neurons : Points()};
    NamedArray& array = out.arrays["neurons"] = {{}, neurons};
    for (Index k = 1; k <= neurons.cols(); ++k) array.columns.push_back("v" + std::to_string(k));
    return out;
}

FitInternals trained_layer_internals(const Points& start, const Points& trained,
                                     const std::vector<std::string>& top_columns, const Matrix& start_top,
                                     const Matrix& top, bool kinked) {
    FitInternals out = layer_internals(trained, kinked);
    std::vector<std::string> columns = out.arrays.at("neurons").columns;
    columns.insert(columns.begin(), top_columns.begin(), top_columns.end());
    out.arrays = {{"neurons", {columns, side_by_side({start_top, start})}},
                  {"trained", {columns, side_by_side({top, trained})}}};
    out.trained = trained;
    out.top = top;
    return out;
}

}  // namespace descent
