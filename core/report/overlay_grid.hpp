// An overlay's heights along one curve: at the curve's own points, and between them where it can afford that.
#pragma once

#include <functional>
#include <span>

#include "core/report/theory.hpp"

namespace descent {

/// The cells are one curve's. Heights that fail add their reason to the notes. `progress` gets the guide as it grows.
OverlayCurve overlay_along(const Overlay& overlay, const Study& study, const Plan& plan, std::span<const Cell> cells,
                           std::vector<std::string>& notes, const std::stop_token& stop,
                           const std::function<void(const OverlayCurve&)>& progress);

}  // namespace descent
