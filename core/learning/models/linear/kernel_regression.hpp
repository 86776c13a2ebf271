// Regression with a kernel: the fit that infinitely many features give.
#pragma once

#include <cmath>

#include "core/learning/models/linear/ridge_model.hpp"

namespace descent {

/// A model that derives from it sets `kernel`.
struct KernelModel : RidgeModel {
    explicit KernelModel(const SettingReader& read) : RidgeModel(read, On::kernel) { bias = read.flag("bias"); }

    [[nodiscard]] std::unique_ptr<Solver> start(const RunData& data) const override;
    [[nodiscard]] double parameters(const Problem& /*problem*/) const override { return INFINITY; }
    [[nodiscard]] double cost(const Problem& problem, int steps_left) const override;
    [[nodiscard]] double memory(const Problem& problem) const override;
    [[nodiscard]] std::optional<Threshold> threshold(const Problem& problem, const std::string& over) const override {
        return where_parameters_equal_samples(problem, over);
    }
};

/// The settings of the exact fit with this network's kernel, without a ridge. It is in kernel_model.cpp.
Overrides exact_fit_of(const Kernel& kernel);

}  // namespace descent
