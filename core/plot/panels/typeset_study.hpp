// A study whose titles and labels are marked for typesetting.
#pragma once

#include "core/study/study.hpp"

namespace descent {

struct TypesetStudy {
    Study study;
    /// A sentence for each text with TeX that stays text.
    std::vector<std::string> faults;
};
/// Unchanged, unless its view has `math` on.
TypesetStudy typeset_study(const Study& study);

}  // namespace descent
