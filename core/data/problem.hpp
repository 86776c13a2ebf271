// What is to be learned, and from how much data.
#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "core/inputs/input_law.hpp"

namespace descent {

class GroundTruth;
class RandomStream;
struct Sample;

struct TruthOptions {
    InputSpace space;
    std::string formula;
    bool given_as_g = false;  ///< The formula is the g of paper A's Definition 1.
    int drop_below = 0;
    bool normalize = false;

    bool operator==(const TruthOptions&) const = default;
};

/// The norms of g in Definition 1.
struct SourceNorms {
    double sup = 0;
    double l1 = 0;
};

/// Where samples come from. Immutable, and safe to share between threads.
class DataSource {
public:
    enum class Use { training, testing };

    virtual ~DataSource() = default;

    /// As in "this does not apply to Gaussian inputs".
    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual int dimension() const = 0;
    /// E‖x‖², by which the models scale their inputs.
    [[nodiscard]] virtual double mean_square_length() const = 0;
    /// The error of predicting zero.
    [[nodiscard]] virtual double null_risk() const = 0;
    /// Inputs and their targets, without added noise. For training, a smaller count gives the first of the same.
    [[nodiscard]] virtual Sample draw(const RandomStream& stream, Use use, Index count,
                                      const std::stop_token& stop) const = 0;
    /// What saved results must be keyed by beyond the settings, such as a file's contents.
    [[nodiscard]] virtual std::string fingerprint() const { return {}; }
    /// Null unless the targets are a known function of inputs with a known law.
    [[nodiscard]] virtual const TruthOptions* truth() const { return nullptr; }
    /// Whether an earlier version of the numerics gave other targets.
    [[nodiscard]] virtual bool was_wrong(int /*numerics*/) const { return false; }
    /// Throws InputError if it cannot give samples.
    virtual void check() const {}
};

/// The formula is not read until it is needed.
std::shared_ptr<const DataSource> formula_source(TruthOptions truth);

/// How many points all runs share, for the bias and variance across runs.
constexpr int probe_points = 256;

enum class NoiseKind { sd, norm };

struct Problem {
    std::shared_ptr<const DataSource> source;
    int n = 0;
    double noise = 0;
    NoiseKind noise_kind = NoiseKind::sd;
    int test_points = 0;

    [[nodiscard]] int d() const { return source->dimension(); }
    /// Null if the source has none; so is the truth, which throws InputError if it is wrong.
    [[nodiscard]] const InputSpace* space() const {
        return source->truth() != nullptr ? &source->truth()->space : nullptr;
    }
    [[nodiscard]] std::shared_ptr<const GroundTruth> truth() const;

    // Each of these implies a space and a truth.
    [[nodiscard]] bool on_sphere() const { return space() != nullptr && space()->law->on_sphere; }
    [[nodiscard]] bool on_circle() const { return space() != nullptr && space()->circle(); }
    [[nodiscard]] bool standard_normal() const { return space() != nullptr && space()->standard_normal(); }
    /// Whether the truth is a function of u alone.
    [[nodiscard]] bool has_link() const;

    /// The variance of one label's noise.
    [[nodiscard]] double noise_variance() const { return noise * noise / (noise_kind == NoiseKind::norm ? n : 1); }
};

}  // namespace descent
