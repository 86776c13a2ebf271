// Computes an overlay's heights for one curve: at the curve's own points, and between them if that is cheap enough.
#pragma once

#include <functional>
#include <span>

#include "core/report/theory.hpp"

namespace descent {

/// The overlay's shape must be a Height, and the cells those of one curve. If a height cannot be computed, the reason
/// is added to `notes`. `progress` is called with the heights so far.
OverlayCurve overlay_along(const Overlay& overlay, const Study& study, const Plan& plan, std::span<const Cell> cells,
                           std::vector<std::string>& notes, const std::stop_token& stop,
                           const std::function<void(const OverlayCurve&)>& progress);

}  // namespace descent
