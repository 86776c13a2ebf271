// The settings momentum and step_schedule, which every trained model has.
#pragma once

#include <cmath>
#include <numbers>
#include <optional>

namespace descent {

struct StepRule {
    /// β in v ← β·v + gradient, w ← w − η·v.
    double momentum = 0;
    /// The step at which a cosine schedule reaches 0. None for a constant step size.
    std::optional<int> schedule_end;
    /// Whether that is the fit's own last step. Fits with different steps then share no training.
    bool ends_with_steps = false;

    /// Closed forms and fused paths are used only for the plain rule.
    [[nodiscard]] bool plain() const { return momentum == 0 && !schedule_end; }
    /// What the step size is multiplied by, after that many steps.
    [[nodiscard]] double factor(int step) const {
        if (!schedule_end) return 1;
        return step < *schedule_end ? (1 + std::cos(std::numbers::pi * step / *schedule_end)) / 2 : 0;
    }
    bool operator==(const StepRule&) const = default;
};

}  // namespace descent
