#include "core/plot/figure/colours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace descent {
namespace {

Rgb parts_of(int code) {
    return {code / 65536, code / 256 % 256, code % 256};
}

/// The same hue, less saturated, and light enough to stand out on a dark page.
Rgb lightened(Rgb colour) {
    const auto [least, most] = std::ranges::minmax(colour);
    const double lightness = (least + most) / 510.0;
    const double raised = std::max(lightness, 0.64);
    const double stretch =
        least == most ? 0 : 0.85 * (1 - std::abs(2 * raised - 1)) / (1 - std::abs(2 * lightness - 1));
    for (int& part : colour) part = static_cast<int>(std::lround(255 * raised + stretch * (part - 255 * lightness)));
    return colour;
}

}  // namespace

Rgb colour_on(const std::string& colour, bool dark) {
    static const std::map<std::string, std::array<int, 2>> named = {
        {ink, {0x1f2328, 0xe6e8eb}},        {muted, {0x6b7280, 0x9aa3af}},           {paper, {0xffffff, 0x1b1e24}},
        {grid_lines, {0xdfe3e8, 0x343943}}, {fine_grid_lines, {0xf3f4f6, 0x24282f}}, {black, {0, 0}},
        {white, {0xffffff, 0xffffff}}};
    if (!colour.starts_with('#')) return parts_of(named.at(colour.empty() ? ink : colour)[dark ? 1 : 0]);
    const Rgb own = parts_of(std::stoi(colour.substr(1), nullptr, 16));
    return dark ? lightened(own) : own;
}

std::string hex_colour(const Rgb& colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

Rgb mixed(const Rgb& from, const Rgb& to, double share) {
    Rgb out{};
    for (std::size_t k = 0; k < 3; ++k) out[k] = static_cast<int>(std::lround(std::lerp(from[k], to[k], share)));
    return out;
}

Rgb heat_colour(double place) {
    constexpr std::array stops = {0x440154, 0x472c7a, 0x3b518b, 0x2c718e, 0x21908d,
                                  0x27ad81, 0x5cc863, 0xaadc32, 0xfde725};
    const double along = (place > 0 ? std::min(place, 1.0) : 0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return mixed(parts_of(stops[below]), parts_of(stops[below + 1]), along - static_cast<double>(below));
}

}  // namespace descent
