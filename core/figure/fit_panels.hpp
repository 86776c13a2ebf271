// Panels that show one finished fit.
#pragma once

#include "core/figure/figure.hpp"
#include "core/study/trial.hpp"

namespace descent {

/// Each needs a trial whose last fit was ok and was asked for its arrays.
Panel fit_panel(const Trial& trial, const FitOptions& options, const std::string& colour);
Figure spectrum_figure(const Trial& trial, const FitOptions& options, const std::string& colour);
Figure conditioning_figure(const Trial& trial, const FitOptions& options, const std::string& colour);

}  // namespace descent
