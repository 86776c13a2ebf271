// What one core can do at best: bare loops of the instructions and loads that the SIMD routines are made of.
#include <benchmark/benchmark.h>
#include <hwy/aligned_allocator.h>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/limits_bench.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace descent::limits::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t chains = 12;

/// Applies `step` to independent chains, and reports how many groups of `unit` lanes it handled.
template <typename T, typename Step>
HWY_INLINE void repeat(benchmark::State& state, const char* what, std::size_t rounds, double unit, Step step) {
    const hn::ScalableTag<T> tag;
    while (state.KeepRunning()) {
        hn::Vec<decltype(tag)> sums[chains];
#pragma GCC unroll 12
        for (std::size_t c = 0; c < chains; ++c) sums[c] = hn::Set(tag, static_cast<T>(c + rounds));
        for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
            for (std::size_t c = 0; c < chains; ++c) sums[c] = step(tag, sums[c], round * chains + c);
        }
#pragma GCC unroll 12
        for (const auto& sum : sums) benchmark::DoNotOptimize(hn::GetLane(sum));
    }
    state.counters[what] = {static_cast<double>(rounds * chains * hn::Lanes(tag)) / unit,
                            benchmark::Counter::kIsIterationInvariantRate};
}

void doubles(benchmark::State& state) {
    repeat<double>(state, "multiply-adds", 4096, 1, [](auto tag, auto sum, std::size_t) HWY_ATTR {
        return hn::MulAdd(sum, hn::Set(tag, 0.5), hn::Set(tag, 0.3));
    });
}

void shorts(benchmark::State& state) {
    repeat<std::int16_t>(state, "multiply-adds", 4096, 1, [](auto tag, auto sum, std::size_t) HWY_ATTR {
        return hn::Add(sum, hn::MulFixedPoint15(sum, hn::Set(tag, 77)));
    });
}

void shuffles(benchmark::State& state) {
    repeat<std::uint8_t>(state, "words", 4096, 16, [](auto tag, auto sum, std::size_t) HWY_ATTR {
        return hn::Add(sum, hn::TableLookupBytes(sum, hn::Zero(tag)));
    });
}

void loads(benchmark::State& state) {
    const auto count = static_cast<std::size_t>(state.range(0)) * 1000 / sizeof(float);
    const auto values = hwy::AllocateAligned<float>(count);
    std::fill_n(values.get(), count, 1.0F);
    repeat<float>(state, "bytes", count / chains / hn::Lanes(hn::ScalableTag<float>{}), 1.0 / sizeof(float),
                  [from = values.get()](auto tag, auto sum, std::size_t at)
                      HWY_ATTR { return hn::Add(sum, hn::Load(tag, from + at * hn::Lanes(tag))); });
}

}  // namespace descent::limits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace descent::limits {

HWY_EXPORT(doubles);
HWY_EXPORT(shorts);
HWY_EXPORT(shuffles);
HWY_EXPORT(loads);

void limit_of_doubles(benchmark::State& state) {
    HWY_DYNAMIC_DISPATCH(doubles)(state);
}
void limit_of_shorts(benchmark::State& state) {
    HWY_DYNAMIC_DISPATCH(shorts)(state);
}
void limit_of_shuffles(benchmark::State& state) {
    HWY_DYNAMIC_DISPATCH(shuffles)(state);
}
void limit_of_loads_by_kilobytes(benchmark::State& state) {
    HWY_DYNAMIC_DISPATCH(loads)(state);
}

BENCHMARK(limit_of_doubles);
BENCHMARK(limit_of_shorts);
BENCHMARK(limit_of_shuffles);
BENCHMARK(limit_of_loads_by_kilobytes)->Arg(24)->Arg(400)->Arg(2000);

}  // namespace descent::limits
#endif
