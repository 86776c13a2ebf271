#include "core/models/solver.hpp"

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

Anatomy layer_anatomy(const Points& neurons, bool kinked) {
    Anatomy out{.neurons = kinked ? neurons : Points()};
    NamedArray& array = out.arrays["neurons"] = {{}, neurons};
    for (Index k = 1; k <= neurons.cols(); ++k) array.columns.push_back("v" + std::to_string(k));
    return out;
}

}  // namespace descent
