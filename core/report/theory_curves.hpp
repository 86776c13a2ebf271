// Computes a study's overlays and profiles. It can take seconds, but fits nothing: reference fits are part of the plan.
#pragma once

#include <functional>

#include "core/report/theory.hpp"

namespace descent {

/// Which heights to compute. Most overlays are not drawn on a heat map, and `all` computes those too.
enum class Heights { drawn, all };

/// `publish` is called with the theory so far before each slow part.
Theory study_theory(const Study& study, const std::shared_ptr<const Plan>& plan, const std::stop_token& stop = {},
                    const std::function<void(const Theory&)>& publish = {}, Heights which = Heights::drawn);

/// Whether two studies that ask for the same fits ask for the same theory too.
bool same_theory(const Study& a, const Study& b);

/// Whether the overlay could be drawn on one of the study's plots, as far as that is known without computing it.
bool overlay_applies(const Overlay& overlay, const Study& study, const Plan& plan);

}  // namespace descent
