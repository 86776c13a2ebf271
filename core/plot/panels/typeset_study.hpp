// A study whose titles and labels are marked for typesetting.
#pragma once

#include "core/study/study.hpp"

namespace descent {

struct TypesetStudy {
    Study study;
    /// A sentence for each text whose TeX could not be read, and is shown as typed.
    std::vector<std::string> faults;
};
/// Marks the TeX in the study's texts. The study is returned unchanged unless its view has `math` on.
TypesetStudy typeset_study(const Study& study);

}  // namespace descent
