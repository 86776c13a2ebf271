#include "core/numerics/random.hpp"

#include <Random123/philox.h>

#include <cmath>

namespace descent {
namespace {

using Counter = r123::Philox4x32::ctr_type;

std::array<std::uint64_t, 2> philox(const Counter& counter, std::uint64_t seed) {
    const r123::Philox4x32::key_type key = {
        {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)}};
    const Counter out = r123::Philox4x32{}(counter, key);
    return {(std::uint64_t{out[0]} << 32U) | out[1], (std::uint64_t{out[2]} << 32U) | out[3]};
}

}  // namespace

std::array<std::uint64_t, 2> RandomStream::bits(Index row, Index column) const {
    return philox({{static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(column),
                    static_cast<std::uint32_t>(run_), static_cast<std::uint32_t>(purpose_)}},
                  seed_);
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
