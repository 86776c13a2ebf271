// A fit beside its truth and its samples.
#pragma once

#include "core/views/inspector/refit.hpp"

namespace descent {

/// Whether the legend names every mark, or only the learned function and the truth.
enum class Labelled { all, curves };

Panel fit_panel(const InspectedFit& run, Labelled labelled = Labelled::all);

/// 0 where it is rounding.
double training_error(const InspectedFit& run);

/// Of dots, only the first few hundred are kept.
Mark mark_of(Mark::Kind kind, const Stroke& stroke, const std::string& label, const Vector& x, const Vector& y);

}  // namespace descent
