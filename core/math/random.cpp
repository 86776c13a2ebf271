#include "core/math/random.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <bit>
#include "core/math/simd/simd.hpp"

namespace descent {
namespace {

/// How many counters one call of simd::philox processes.
constexpr Index counters_at_once = 8 * simd::block;
using Counters = std::array<std::uint64_t, counters_at_once>;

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
        const std::uint64_t first = std::uint64_t{simd::philox_multipliers[0]} * x[0];
        const std::uint64_t second = std::uint64_t{simd::philox_multipliers[1]} * x[2];
        x = {high(second) ^ x[1] ^ first_key, low(second), high(first) ^ x[3] ^ second_key, low(first)};
        first_key += simd::philox_key_steps[0];
        second_key += simd::philox_key_steps[1];
    }
    return {(std::uint64_t{x[0]} << 32U) | x[1], (std::uint64_t{x[2]} << 32U) | x[3]};
}

double RandomStream::uniform(Index row) const {
    return unit_interval(bits(row)[0]);
}

Vector RandomStream::uniforms(Index count) const {
    Vector out(count);
    for (Index first = 0; first < count; first += counters_at_once) {
        Counters rows;
        Counters columns{};
        std::iota(rows.begin(), rows.end(), first);
        const Index size = std::min(counters_at_once, count - first);
        simd::philox(seed_, low(run_), static_cast<std::uint32_t>(purpose_), size, rows.data(), columns.data());
        for (Index k = 0; k < size; ++k) out[first + k] = unit_interval(rows[k]);
    }
    return out;
}

// Marsaglia's polar method, which needs no sine. A rejected pair tries again under a counter of its own, so that
// no entry depends on its neighbours.
Points RandomStream::normal_rows(Index first, Index count, Index columns) const {
    constexpr Index next_attempt = Index{1} << 24;
    struct Place {
        Index row;
        Index pair;
    };
    struct Accepted {
        Place place;
        double a;
        double b;
    };
    Points out(count, columns);
    std::array<Place, counters_at_once> open;
    std::array<Accepted, counters_at_once> accepted;
    Counters one{};
    Counters other{};
    Index waiting = 0;
    for (Place next{columns > 0 ? 0 : count, 0}; next.row < count || waiting > 0;) {
        for (; next.row < count && waiting < counters_at_once; ++waiting) {
            open[waiting] = next;
            if (2 * ++next.pair >= columns) next = {next.row + 1, 0};
        }
        for (Index k = 0; k < waiting; ++k) {
            one[k] = first + open[k].row;
            other[k] = open[k].pair;
        }
        simd::philox(seed_, low(run_), static_cast<std::uint32_t>(purpose_), waiting, one.data(), other.data());
        // Each pair is written to both lists and counted in only one. That avoids a branch, which would be
        // mispredicted.
        Index done = 0;
        Index again = 0;
        for (Index k = 0; k < waiting; ++k) {
            const Accepted pair{open[k], 2 * unit_interval(one[k]) - 1, 2 * unit_interval(other[k]) - 1};
            accepted[done] = pair;
            open[again] = {pair.place.row, pair.place.pair + next_attempt};
            done += static_cast<Index>(pair.a * pair.a + pair.b * pair.b < 1);
            again = k + 1 - done;
        }
        waiting = again;
        for (const auto& [place, a, b] : std::span(accepted).first(done)) {
            const double square = a * a + b * b;
            const double scale = std::sqrt(-2 * std::log(square) / square);
            const Index column = 2 * (place.pair & (next_attempt - 1));
            out(place.row, column) = a * scale;
            if (column + 1 < columns) out(place.row, column + 1) = b * scale;
        }
    }
    return out;
}

// A Feistel network permutes the numbers below a power of four. It is applied repeatedly until the result is below
// `count`.
Index RandomStream::shuffled(Index count, Index place) const {
    const unsigned half = std::max<unsigned>(4, (std::bit_width(static_cast<std::uint64_t>(count)) + 1) / 2);
    const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
    auto value = static_cast<std::uint64_t>(place);
    do {
        for (Index round = 0; round < 8; ++round) {
            const std::uint64_t low = value & mask;
            value = (low << half) | ((value >> half) ^ (bits(static_cast<Index>(low), round)[0] & mask));
        }
    } while (value >= static_cast<std::uint64_t>(count));
    return static_cast<Index>(value);
}

Vector RandomStream::signs(Index count) const {
    return uniforms(count).unaryExpr([](double value) { return value < 0.5 ? -1.0 : 1.0; });
}

}  // namespace descent
