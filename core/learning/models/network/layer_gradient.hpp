// The two-layer network's gradient on a batch, by the quickest way.
#pragma once

#include "core/learning/models/network/layers.hpp"
#include "core/learning/models/relu/activation_masks.hpp"

namespace descent {

/// A large batch is split into parts that cores can share, by its size alone.
class BatchGradient {
public:
    /// With `same_batch`, the inputs must be the same in every call.
    BatchGradient(const Activation& activation, bool same_batch, std::stop_token stop)
        : activation_(activation), same_batch_(same_batch), stop_(std::move(stop)) {}

    static Index parts_for(double samples, double parameters);

    /// With residuals r = scale·sums − y: returns the mean of ‖r‖², and sets `out` to the mean of r·∂sums.
    double operator()(const Layers& layers, const Batch& batch, double scale, Layers& out);

private:
    struct Part {
        Index first;
        Index count;
        LayerPass pass;
        std::optional<ActivationMasks> masks;
        Layers gradient;
        double squares = 0;
        /// Until single precision has once been too coarse.
        bool single_precision = false;
    };

    void split(const Layers& layers, const Batch& batch);
    static void by_products(const Layers& layers, const Batch& batch, double scale, Part& part);
    void by_masks(const Layers& layers, const Batch& batch, double scale, Part& part) const;

    const Activation& activation_;
    bool same_batch_;
    std::stop_token stop_;
    std::vector<Part> parts_;
    Points weighted_;
};

}  // namespace descent
