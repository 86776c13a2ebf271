// What the tasks share whose inputs come with their own classes: the mixture, the shapes and modular arithmetic.
#pragma once

#include "core/tasks/run_data.hpp"

namespace descent {

/// The defaults describe two classes that are equally common.
class GeneratedClasses : public Task {
public:
    [[nodiscard]] int classes() const override { return 2; }
    [[nodiscard]] double null_risk() const override { return 1; }
    [[nodiscard]] double commonest_share() const override { return 0.5; }
    [[nodiscard]] bool takes_noise() const override { return false; }

protected:
    /// Two uniform numbers for one sample, independent of the normal numbers of `run.stream(purpose)`.
    static std::array<double, 2> uniforms(const RunId& run, Purpose purpose, Index sample) {
        const auto [first, second] =
            run.drawing(purpose).stream(Purpose::classes).bits(sample, static_cast<Index>(purpose));
        return {unit_interval(first), unit_interval(second)};
    }
};

}  // namespace descent
