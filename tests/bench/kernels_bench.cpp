// The SIMD routines at the sizes of the benchmark studies. Each reports its own kind of operation per second.
#include <benchmark/benchmark.h>

#include "core/learning/models/relu/activation_masks.hpp"
#include "core/learning/models/single_index/index_loss.hpp"

namespace descent {
namespace {

Points normals(Index rows, Index columns, Purpose purpose = Purpose::inputs) {
    return RandomStream(1, 0, purpose).normal_rows(0, rows, columns);
}

void report(benchmark::State& state, const char* what, double count) {
    state.counters[what] = {count, benchmark::Counter::kIsIterationInvariantRate};
}

void sign_bits(benchmark::State& state) {
    const Points neurons = normals(4096, 10, Purpose::neurons);
    ActivationMasks masks(normals(4096, 10));
    while (state.KeepRunning()) {
        masks.clear();
        masks.extend(neurons);
    }
    report(state, "multiply-adds", 4096.0 * 4096 * 10);
}

void masked_sums_kernel(benchmark::State& state) {
    const Points neurons = normals(4096, 10, Purpose::neurons);
    ActivationMasks masks(normals(4096, 10));
    masks.extend(neurons);
    while (state.KeepRunning()) benchmark::DoNotOptimize(masks.masked_sums(neurons));
    report(state, "table-bytes", 4096.0 * 1024 * 12 * 8);
}

void single_masked_sums(benchmark::State& state) {
    const Points neurons = normals(4096, 10, Purpose::neurons);
    ActivationMasks masks(normals(4096, 10));
    masks.extend(neurons);
    while (state.KeepRunning()) benchmark::DoNotOptimize(masks.masked_sums_f32(neurons));
    report(state, "table-bytes", 4096.0 * 64 * 13 * 16 * 4);
}

void shared_bits(benchmark::State& state) {
    ActivationMasks masks(normals(500, 10));
    masks.extend(normals(20000, 10, Purpose::neurons));
    Matrix counts = Matrix::Zero(500, 500);
    while (state.KeepRunning()) masks.add_shared_counts(0, counts);
    report(state, "words", 500.0 * 501 / 2 * 313);
}

void relu_sums_kernel(benchmark::State& state) {
    const Points points = normals(4096, 10);
    const Points neurons = normals(4096, 10, Purpose::neurons);
    while (state.KeepRunning()) benchmark::DoNotOptimize(relu_sums(points, neurons, neurons.col(0)));
    report(state, "multiply-adds", 4096.0 * 4096 * 11);
}

void index_step(benchmark::State& state) {
    const Index d = state.range(0);
    const Points x = normals(10000, d);
    const auto loss = piecewise_loss({x, 1, x.col(0)});
    const RandomStream random(1, 0, Purpose::biases);
    IndexState network;
    network.neurons.signs = random.signs(100);
    network.neurons.biases = 2 * random.normals(100);
    network.c = random.normals(100);
    network.direction = random.normals(d).normalized();
    IndexGradient gradient;
    while (state.KeepRunning()) loss->evaluate(network, gradient);
    report(state, "input-bytes", 10000.0 * 4 * static_cast<double>(d));
}

BENCHMARK(sign_bits)->Unit(benchmark::kMicrosecond);
BENCHMARK(masked_sums_kernel)->Unit(benchmark::kMicrosecond);
BENCHMARK(single_masked_sums)->Unit(benchmark::kMicrosecond);
BENCHMARK(shared_bits)->Unit(benchmark::kMicrosecond);
BENCHMARK(relu_sums_kernel)->Unit(benchmark::kMicrosecond);
BENCHMARK(index_step)->Arg(10)->Arg(50)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace descent

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
