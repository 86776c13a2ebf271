#include "core/learning/solver.hpp"

namespace descent {

void extend_normal_rows(Points& rows, Index count, Index d, const RandomStream& stream, const std::stop_token& stop) {
    const Index stride = std::max<Index>(1, (1 << 17) / d);
    const Index drawn = rows.rows();
    rows.conservativeResize(count, d);
    for (Index first = drawn; first < count; first += stride) {
        throw_if_stopped(stop);
        const Index size = std::min(stride, count - first);
        rows.middleRows(first, size) = stream.normal_rows(first, size, d);
    }
}

void extend_neurons(Points& neurons, Index count, Index d, const RunData& data) {
    extend_normal_rows(neurons, count, d, data.stream(Purpose::neurons), data.stop());
}

std::vector<std::string> top_names(Index outputs, const std::string& stem) {
    return outputs == 1 ? std::vector{stem} : numbered_columns(stem, outputs);
}

FitInternals layer_internals(const Points& neurons, bool kinked) {
    FitInternals out{.neurons = kinked ? neurons : Points()};
    out.arrays["neurons"] = {numbered_columns("v", neurons.cols()), neurons};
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
