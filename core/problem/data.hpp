// The random samples of one run.
#pragma once

#include <stop_token>

#include "core/numerics/random.hpp"
#include "core/problem/ground_truth.hpp"

namespace descent {

struct Sample {
    Points x;
    Vector truth;
    Vector noise;

    [[nodiscard]] Vector labels() const { return truth + noise; }
};

/// One run of one problem. Every model sees the same samples, and a smaller n sees the first of them.
class RunData {
public:
    RunData(const Problem& problem, std::uint64_t seed, int run, std::stop_token stop = {});

    [[nodiscard]] const Problem& problem() const { return problem_; }
    [[nodiscard]] const InputSpace& space() const { return problem_.space(); }
    [[nodiscard]] const GroundTruth& truth() const { return *truth_; }
    [[nodiscard]] const std::stop_token& stop() const { return stop_; }
    [[nodiscard]] RandomStream stream(Purpose purpose) const { return {seed_, run_, purpose}; }

    [[nodiscard]] const Sample& train() const { return train_; }
    /// Free of noise.
    [[nodiscard]] const Sample& test() const { return test_; }
    /// For a refit on new data.
    [[nodiscard]] Sample fresh(Index count) const;
    /// For tuning: as large as the test set, and as noisy as the training set.
    [[nodiscard]] Sample validation() const;
    /// Noise-free points that all runs share, for the bias and variance across runs.
    [[nodiscard]] Sample probes() const;

private:
    [[nodiscard]] Sample draw(const RandomStream& inputs, Index count, bool stratified) const;
    [[nodiscard]] Sample noisy(Purpose inputs, Purpose noise, Index count) const;

    Problem problem_;
    std::shared_ptr<const GroundTruth> truth_;
    std::uint64_t seed_;
    int run_;
    std::stop_token stop_;
    Sample train_;
    Sample test_;
};

}  // namespace descent
