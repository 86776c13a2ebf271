// The theory that a study's view asks for, worked out at the study's own points. It can take seconds.
#pragma once

#include <functional>

#include "core/study/plan.hpp"
#include "core/theory/risks.hpp"

namespace descent {

struct Guide {
    std::string overlay;
    int curve;
    std::vector<std::pair<int, double>> values;  ///< By cell; NaN where it does not apply.
};

struct CurveLandscape {
    int curve;
    std::vector<double> m;
    Landscape values;
};

struct Theory {
    std::shared_ptr<const Plan> plan;  ///< The one whose cells the guides refer to.
    std::vector<Guide> guides;
    std::vector<CurveLandscape> landscapes;
    std::vector<std::string> notes;
};

/// The null risk is always included, since the axes lean on it. `publish` gets what is ready before each slow part.
Theory study_theory(const Study& study, const std::shared_ptr<const Plan>& plan, const std::stop_token& stop = {},
                    const std::function<void(const Theory&)>& publish = {});

}  // namespace descent
