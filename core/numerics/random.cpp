#include "core/numerics/random.hpp"

#include <cmath>

namespace descent {
namespace {

constexpr std::uint64_t first_multiplier = 0xD2511F53;
constexpr std::uint64_t second_multiplier = 0xCD9E8D57;
constexpr std::uint32_t first_key_step = 0x9E3779B9;
constexpr std::uint32_t second_key_step = 0xBB67AE85;

std::uint32_t low(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits);
}

std::uint32_t high(std::uint64_t bits) {
    return static_cast<std::uint32_t>(bits >> 32U);
}

}  // namespace

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). The seed is its key.
std::array<std::uint64_t, 2> RandomStream::bits(Index row, Index column) const {
    std::array<std::uint32_t, 4> x = {low(row), low(column), low(run_), static_cast<std::uint32_t>(purpose_)};
    std::uint32_t first_key = low(seed_);
    std::uint32_t second_key = high(seed_);
#pragma GCC unroll 10
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t first = first_multiplier * x[0];
        const std::uint64_t second = second_multiplier * x[2];
        x = {high(second) ^ x[1] ^ first_key, low(second), high(first) ^ x[3] ^ second_key, low(first)};
        first_key += first_key_step;
        second_key += second_key_step;
    }
    return {(std::uint64_t{x[0]} << 32U) | x[1], (std::uint64_t{x[2]} << 32U) | x[3]};
}

double RandomStream::uniform(Index row) const {
    return unit_interval(bits(row)[0]);
}

// Marsaglia's polar method, which needs no sine. A rejected pair tries again under a counter of its own, so that
// no entry depends on its neighbours.
Points RandomStream::normal_rows(Index first, Index count, Index columns) const {
    constexpr Index next_attempt = Index{1} << 24;
    Points out(count, columns);
    for (Index row = 0; row < count; ++row) {
        for (Index column = 0; column < columns; column += 2) {
            for (Index counter = column / 2;; counter += next_attempt) {
                const auto pair = bits(first + row, counter);
                const double a = 2 * unit_interval(pair[0]) - 1;
                const double b = 2 * unit_interval(pair[1]) - 1;
                const double square = a * a + b * b;
                if (square >= 1) continue;
                const double scale = std::sqrt(-2 * std::log(square) / square);
                out(row, column) = a * scale;
                if (column + 1 < columns) out(row, column + 1) = b * scale;
                break;
            }
        }
    }
    return out;
}

Vector RandomStream::normals(Index count) const {
    return normal_rows(0, count, 1);
}

Vector RandomStream::signs(Index count) const {
    Vector out(count);
    for (Index row = 0; row < count; ++row) out[row] = uniform(row) < 0.5 ? -1 : 1;
    return out;
}

}  // namespace descent
