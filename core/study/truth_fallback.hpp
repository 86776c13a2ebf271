// Keeps a study computable when its dimension or its inputs change under a truth that cannot follow.
#pragma once

#include "core/study/study.hpp"

namespace descent {

class TruthFallback {
public:
    /// After an edit that left the truth alone: puts the nearest truth that works in its place, or brings back the one
    /// that was replaced so. Returns a sentence on what it did; empty if nothing.
    std::string follow(Study& study, const Study& before);

private:
    /// The settings of the truth: the shared ones, and then each curve's.
    std::vector<Overrides> own_;
    std::vector<Overrides> stand_in_;
};

}  // namespace descent
