// Counter-based random numbers: an entry depends on its seed, run, purpose and position, and on nothing else.
#pragma once

#include <array>
#include <cstdint>

#include "core/math/matrix.hpp"

namespace descent {

/// What a stream of random numbers is used for. The enumerators' values are part of the file format: changing one
/// changes every saved result.
enum class Purpose : std::uint32_t {
    inputs = 0,
    noise = 1,
    test_inputs = 2,
    neurons = 3,
    signs = 4,
    biases = 5,
    top_weights = 6,
    direction = 7,
    fresh_inputs = 8,
    fresh_noise = 9,
    validation_inputs = 10,
    validation_noise = 11,
    sample_order = 12,
    shared_inputs = 13,
    integration = 14,
    label_noise = 15,
    online = 16,
    tail_points = 17,
    classes = 18,
    middle_weights = 19,
    members = 20,
    subsample = 21,
};

/// An endless, fixed table of random numbers. Asking for fewer rows or columns gives the top left block of the same
/// table.
class RandomStream {
public:
    RandomStream(std::uint64_t seed, int run, Purpose purpose) : seed_(seed), run_(run), purpose_(purpose) {}

    /// Returns the 128 random bits of one entry.
    [[nodiscard]] std::array<std::uint64_t, 2> bits(Index row, Index column = 0) const;
    /// Uniform on the open interval (0, 1).
    [[nodiscard]] double uniform(Index row) const;
    [[nodiscard]] Vector uniforms(Index count) const;
    /// Returns `count` rows of standard normals, from row `first` on.
    [[nodiscard]] Points normal_rows(Index first, Index count, Index columns) const;
    [[nodiscard]] Vector normals(Index count) const { return normal_rows(0, count, 1); }
    /// Returns −1 or 1 with equal probability in each entry.
    [[nodiscard]] Vector signs(Index count) const;
    /// Returns the item at position `place` of a random permutation of 0 … count − 1, without computing the rest.
    [[nodiscard]] Index shuffled(Index count, Index place) const;

private:
    std::uint64_t seed_;
    int run_;
    Purpose purpose_;
};

/// Maps 64 random bits into the open interval (0, 1).
inline double unit_interval(std::uint64_t bits) {
    return (static_cast<double>(static_cast<std::int64_t>(bits >> 12U)) + 0.5) * 0x1p-52;
}

}  // namespace descent
