// Keeps a study computable when its dimension or its inputs change so that its formula no longer works.
#pragma once

#include "core/study/study.hpp"

namespace descent {

class TruthFallback {
public:
    /// Call this after an edit that did not change the truth. It replaces a truth that no longer works by the most
    /// similar one that does, or restores one that it replaced earlier. Returns a sentence on what it did, or nothing.
    std::string follow(Study& study, const Study& before);

private:
    /// The settings of the truth: the shared ones, and then each curve's.
    std::vector<Overrides> own_;
    std::vector<Overrides> stand_in_;
};

}  // namespace descent
