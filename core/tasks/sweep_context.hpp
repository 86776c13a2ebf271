// What a solver is told about the sweep that it serves, so that it can reserve room and choose a method.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace descent {

/// It follows from the study, and not from which rows are still missing, so a resumed run uses the same method.
struct SweepContext {
    std::string setting;  ///< The setting that rises from fit to fit. Empty if there is none.
    std::ptrdiff_t points = 1;
    double last = 0;

    /// Whether so many values of that setting are to come that an expensive preparation pays. A solver's choice of
    /// method may depend on this and on `setting` alone, and `Learner::method` must name the choice.
    [[nodiscard]] bool has_many(std::string_view key) const { return key == setting && points > 8; }
    /// The last value of that setting, or 0 if another one is swept.
    [[nodiscard]] double last_of(std::string_view key) const { return key == setting ? last : 0; }
};

}  // namespace descent
