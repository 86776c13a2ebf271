// The values of the theory that a study's view asks for, at the study's own points.
#pragma once

#include "core/overlays/overlay.hpp"
#include "core/study/plan.hpp"

namespace descent {

struct Guide {
    const Overlay* overlay;
    int curve;
    std::vector<std::pair<int, double>> values;  ///< By cell; NaN where it does not apply.
};

struct CurveProfile {
    const Quantity* quantity;
    int curve;
    Profile::Values values;
};

struct Theory {
    std::shared_ptr<const Plan> plan;  ///< The one whose cells the guides refer to.
    std::vector<Guide> guides;
    std::vector<CurveProfile> profiles;
    std::vector<std::string> notes;
    /// The rates whose theorem does not cover that curve's truth.
    std::set<std::pair<const Overlay*, int>> uncovered;
};

}  // namespace descent
