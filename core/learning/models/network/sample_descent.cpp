#include "core/learning/models/network/sample_descent.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/simd/aligned.hpp"

namespace descent {

template <typename T>
Index SampleDescent::descend(Layers& layers, const Batch& pool, std::span<const Index> rows,
                             const simd::SampleRule& rule) {
    constexpr Index lanes = simd::neuron_lanes;
    const Index p = layers.neurons.rows();
    const Index d = layers.neurons.cols();
    const Index width = (p + lanes - 1) / lanes * lanes;
    simd::Aligned<T> storage(width * (d + 3) + 2 * d);
    T* const neurons = storage.data();
    T* const top = neurons + width * d;
    simd::SampleDescent<T> descent{
        neurons, top, width, d, pool.x.data(), pool.y.data(), rule, top + width, top + 2 * width, top + 3 * width};
    const auto each_weight = [&](const auto& visit) {
        for (Index j = 0; j < p; ++j) {
            visit(layers.top(j, 0), top[j]);
            for (Index k = 0; k < d; ++k) visit(layers.neurons(j, k), neurons[(j / lanes * d + k) * lanes + j % lanes]);
        }
    };
    Matrix values(p, 1);
    Matrix slopes(p, 1);
    if (!activation_.rectifier) {
        descent.activate = [&] {
            std::copy_n(descent.values, p, values.data());
            slopes = values;
            activation_.values(values);
            activation_.slopes(slopes);
            Eigen::VectorX<T>::Map(descent.values, p) = values.cast<T>();
            Eigen::VectorX<T>::Map(descent.slopes, p) = slopes.cast<T>();
        };
    }
    each_weight([](double kept, T& packed) { packed = static_cast<T>(kept); });
    const Index taken = simd::sample_steps(descent, rows.data(), std::ssize(rows), squares_);
    each_weight([](double& kept, T packed) { kept = packed; });
    return taken;
}

int SampleDescent::advance(Layers& layers, Batches& batches, const simd::SampleRule& rule, int step, int until) {
    const Index stretch = std::clamp<Index>(16'000'000 / layers.neurons.size(), 16, 8192);
    const std::span<const Index> rows =
        batches.rows_from(step, std::min<Index>(until - step, stretch - step % stretch));
    const Index taken = single_precision_ ? descend<float>(layers, batches.pool(), rows, rule)
                                          : descend<double>(layers, batches.pool(), rows, rule);
    if ((step + taken) % stretch == 0) {
        const double move = rule.rate * std::sqrt(squares_ / static_cast<double>(stretch * layers.neurons.cols()));
        single_precision_ = activation_.rectifier && rule.kept == 1 && move > 3e-5 && move < 1;
        squares_ = 0;
    }
    return static_cast<int>(taken);
}

}  // namespace descent
