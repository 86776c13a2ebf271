// What is to be learned, and from how much data.
#pragma once

#include <string>

namespace descent {

enum class InputLaw { sphere, gaussian };
enum class NoiseKind { sd, norm };

struct InputSpace {
    InputLaw law = InputLaw::sphere;
    int d = 2;

    [[nodiscard]] bool circle() const { return law == InputLaw::sphere && d == 2; }
    bool operator==(const InputSpace&) const = default;
};

struct TruthOptions {
    InputSpace space;
    std::string formula = "u^2";
    bool given_as_g = false;  ///< The formula is the g of paper A's Definition 1.
    int drop_below = 0;
    bool normalize = false;

    bool operator==(const TruthOptions&) const = default;
};

struct Problem {
    TruthOptions truth;
    int n = 50;
    double noise = 0;
    NoiseKind noise_kind = NoiseKind::sd;
    int test_points = 4096;

    [[nodiscard]] const InputSpace& space() const { return truth.space; }
    /// The variance of one label's noise.
    [[nodiscard]] double noise_variance() const { return noise * noise / (noise_kind == NoiseKind::norm ? n : 1); }
};

}  // namespace descent
